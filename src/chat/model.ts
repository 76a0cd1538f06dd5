// One step of the model. Its errors quote the endpoint, its answer and at times the key, so none leaves this file.
import type { AssistantModelMessage, LanguageModel, ModelMessage, ToolSet } from "ai";
import type { Clock } from "../engine/index.js";
import { ApcError } from "../protocol/errors.js";
import { isJsonObject } from "../protocol/json.js";
import { adaptingFetch } from "./dialect.js";
import type { ChatSettings } from "./options.js";
import type { ChatTool } from "./screen.js";
import type { Sdk } from "./sdk.js";

/** Far more than any token has, so this stops only an endpoint that ignores the limit. */
const CHARS_PER_TOKEN = 12;

const TOO_SLOW = new ApcError("model_timeout", "The model took too long. Try again.");
const TOO_LONG = new ApcError(
  "answer_too_long",
  "The answer reached its limit. Ask for the rest, or for less.",
);
const FILTERED = new ApcError(
  "answer_filtered",
  "The model's provider stopped this answer. Ask in another way.",
);

/** Providers have many words for how an answer ended. Only these mean that it is whole. */
const WHOLE = /^(stop|end|eos|complete|tool_?(calls?|use)$|function_call$|$)/i;
const FILTER = /filter|safety|recitation|prohibited|blocklist|refusal|sensitive|guardrail/i;

export interface StepInput {
  system: string;
  messages: ModelMessage[];
  tools: ChatTool[];
  signal: AbortSignal;
  onText(text: string): void;
}

export interface ModelCall {
  id: string;
  name: string;
  /** A string, if the model wrote no JSON. */
  args: unknown;
}

export interface Step {
  /** What the model said, as it needs to get it back. */
  said: AssistantModelMessage[];
  calls: ModelCall[];
}

/** Hears what may be logged of a failure. */
export type OnModelFailure = (cause: { error: string; status?: number }) => void;

function failureFor(status?: number): ApcError {
  if (status === 429) return new ApcError("model_busy", "The model is busy. Try again shortly.");
  if (status === 401 || status === 403 || status === 404) {
    return new ApcError("model_refused", "The model's settings are wrong. Tell whoever runs this app.");
  }
  return new ApcError("model_failed", "The model failed to answer. Try again.");
}

function requireWhole(reason = ""): void {
  if (WHOLE.test(reason)) return;
  throw /length|tokens/i.test(reason) ? TOO_LONG : FILTER.test(reason) ? FILTERED : failureFor();
}

export class Model {
  readonly #model: LanguageModel;

  constructor(
    private readonly sdk: Sdk,
    private readonly settings: ChatSettings,
    private readonly clock: Clock,
    private readonly onFailure: OnModelFailure,
  ) {
    const url = new URL(settings.baseUrl);
    this.#model = sdk
      .createOpenAICompatible({
        // The SDK files Gemini's thought signatures under this name, and sends back only those under "google".
        name: "google",
        fetch: adaptingFetch(),
        baseURL: url.origin + url.pathname,
        queryParams: Object.fromEntries(url.searchParams),
        apiKey: settings.key,
      })
      .chatModel(settings.model);
  }

  async step(input: StepInput): Promise<Step> {
    const request = new AbortController();
    const cancelTimer = this.clock.after(this.settings.limits.stepMs, () => request.abort(TOO_SLOW));
    try {
      input.signal.throwIfAborted();
      return await this.#stream(input, AbortSignal.any([input.signal, request.signal]));
    } catch (error) {
      input.signal.throwIfAborted();
      throw this.#explain(request.signal.aborted ? request.signal.reason : error);
    } finally {
      cancelTimer();
      request.abort();
    }
  }

  async #stream({ system, messages, tools, onText }: StepInput, abortSignal: AbortSignal): Promise<Step> {
    const { streamText, jsonSchema } = this.sdk;
    const { outputTokens } = this.settings.limits;
    const result = streamText({
      model: this.#model,
      system,
      messages,
      // With no `execute` and no validator: the engine checks and runs each call.
      tools: Object.fromEntries(
        tools.map(({ name, description, schema }) => [
          name,
          { description, inputSchema: jsonSchema(schema) },
        ]),
      ) as ToolSet,
      maxOutputTokens: outputTokens,
      maxRetries: 1,
      abortSignal,
      // The default prints the error.
      onError: () => {},
    });

    const calls: ModelCall[] = [];
    let room = outputTokens * CHARS_PER_TOKEN;
    for await (const part of result.fullStream) {
      if (part.type === "text-delta" || part.type === "reasoning-delta") room -= part.text.length;
      else if (part.type === "tool-input-delta") room -= part.delta.length;
      else if (part.type === "tool-input-start") room -= part.toolName.length + CHARS_PER_TOKEN;
      if (room < 0) throw TOO_LONG;
      if (part.type === "error") throw part.error;
      if (part.type === "finish" && part.finishReason === "error") throw failureFor();
      if (part.type === "finish") requireWhole(part.rawFinishReason);
      if (part.type === "text-delta") onText(part.text);
      if (part.type === "tool-call")
        calls.push({ id: part.toolCallId, name: part.toolName, args: part.input });
    }
    abortSignal.throwIfAborted();
    const said = (await result.response).messages.filter((message) => message.role === "assistant");
    // Endpoints refuse to be given back arguments that are no object, even their own.
    for (const part of said.flatMap(({ content }) => (typeof content === "string" ? [] : content))) {
      if (part.type === "tool-call" && !isJsonObject(part.input)) part.input = {};
    }
    return { said, calls };
  }

  #explain(error: unknown): ApcError {
    const last = this.sdk.RetryError.isInstance(error) ? error.lastError : error;
    const { statusCode: status, responseBody = "" } = this.sdk.APICallError.isInstance(last) ? last : {};
    const isFiltered = status === 400 && responseBody.includes('"content_filter"');
    const failure = error instanceof ApcError ? error : isFiltered ? FILTERED : failureFor(status);
    if (failure !== TOO_LONG) this.onFailure({ error: failure.code, status });
    return failure;
  }
}
