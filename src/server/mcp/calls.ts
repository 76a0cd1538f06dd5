// What every MCP front end does with an agent's messages, whichever server object carries them.
import { CLIENT_INFO_META_KEY, type Tool } from "@modelcontextprotocol/server";
import {
  type CallOutcome,
  CANCELLED,
  type Engine,
  type EngineTool,
  noteDirectArrival,
} from "../../engine/index.js";
import { isJsonObject, type JsonObject } from "../../protocol/json.js";
import type { Admission } from "../admission.js";
import type { Services } from "../services.js";
import type { ToolRules } from "./attached-tool.js";
import { mcpTool } from "./results.js";

export interface McpCall {
  tool: string;
  args: unknown;
  requestId: unknown;
  /** In place of the request's own. */
  signal?: AbortSignal;
}

export function field(value: unknown, ...path: string[]): unknown {
  return path.reduce((holder, key) => (isJsonObject(holder) ? holder[key] : undefined), value);
}

export const messagesIn = (body: unknown): JsonObject[] =>
  (Array.isArray(body) ? body : [body]).filter(isJsonObject);

/** Two clients of one grant both count their requests from zero, and the session id tells them apart. */
const requestKey = ({ sessionId }: Admission, requestId: unknown): string =>
  JSON.stringify([sessionId, requestId]);

export class AgentCalls {
  readonly engine: Engine;
  /** The engine's tools, as MCP lists them. */
  readonly tools: Tool[];
  readonly toolRules: Record<string, ToolRules> | undefined;
  readonly #names: Set<string>;
  readonly #log: Services<never>["log"];

  constructor({ engine, log, options }: Services<never>) {
    this.engine = engine;
    this.tools = engine.tools.map(mcpTool);
    this.toolRules = options.mcpTools;
    this.#names = new Set(this.tools.map(({ name }) => name));
    this.#log = log;
  }

  has(tool: string): boolean {
    return this.#names.has(tool);
  }

  /** Calls one of the engine's tools, or `hosted` in its place. */
  async call(
    admission: Admission,
    { tool, args, requestId, signal = admission.signal }: McpCall,
    hosted?: EngineTool,
  ): Promise<CallOutcome> {
    const { caller } = admission.known;
    const { clock } = this.engine.core;
    const startedAt = clock.now();
    const request = {
      tool,
      args,
      signal,
      requestKey: requestKey(admission, requestId),
      approvalsUrl: admission.approvalsUrl,
    };
    const outcome = await (hosted
      ? this.engine.run(caller, hosted, request)
      : this.engine.call(caller, request));
    const error = outcome.ok ? undefined : outcome.failure.error;
    admission.cancelled = error === CANCELLED.code;
    this.#log({
      level: "info",
      event: "call",
      grant: caller.grantId,
      // A name that we do not know is the agent's own text.
      tool: hosted || this.has(tool) ? tool : undefined,
      error,
      ms: clock.now() - startedAt,
    });
    return outcome;
  }

  /** Notes that a client has connected, by the name that its message gives. */
  async noteClient({ known }: Admission, method: unknown, params: unknown): Promise<void> {
    const name = field(
      params,
      ...(method === "initialize" ? ["clientInfo"] : ["_meta", CLIENT_INFO_META_KEY]),
      "name",
    );
    const client = typeof name === "string" ? name : undefined;
    await this.engine.noteClient(known, client);
    if (client) await noteDirectArrival(this.engine.core, known, client, method === "initialize");
  }

  /** A cancellation comes in a request of its own, so the server that runs the call never sees it. */
  async passOnCancellations(admission: Admission, body: unknown): Promise<void> {
    for (const { method, params } of messagesIn(body)) {
      if (method !== "notifications/cancelled") continue;
      await this.engine.cancel(admission.known.caller, requestKey(admission, field(params, "requestId")));
    }
  }
}
