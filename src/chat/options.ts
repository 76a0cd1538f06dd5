import { completeLimits, invalidOptions, LONGEST_TIMER_MS } from "../engine/index.js";

export interface ChatLimits {
  /** How often the model is asked for one message of the person's. */
  steps: number;
  /** The most tools that run for one step. */
  callsPerStep: number;
  /** The most that the model may write in one step. */
  outputTokens: number;
  /** How long the model may take over one step. */
  stepMs: number;
  /** How many characters of the conversation the model gets. Older messages are left out. */
  historyChars: number;
  /** The same, for each of: the screen, its actions, and all of a turn's tool results. */
  dataChars: number;
  /** Turns under way on one node. */
  concurrentTurns: number;
  turnsPerOwnerPerHour: number;
  turnsPerAddressPerHour: number;
  /** For everyone together, on all nodes. */
  turnsPerDay: number;
}

export const DEFAULT_CHAT_LIMITS: ChatLimits = {
  steps: 8,
  callsPerStep: 10,
  outputTokens: 2_048,
  stepMs: 2 * 60_000,
  historyChars: 16_000,
  dataChars: 32_000,
  concurrentTurns: 32,
  turnsPerOwnerPerHour: 60,
  turnsPerAddressPerHour: 120,
  turnsPerDay: 2_000,
};

export interface ChatOptions {
  /** An OpenAI-compatible API, up to but without `/chat/completions`. */
  baseUrl: string;
  model: string;
  /** Sent as a bearer token. A local model may need none. */
  key?: string;
  /** What the model should know of the app, added to the system prompt. */
  instructions?: string;
  limits?: Partial<ChatLimits>;
}

export interface ChatSettings extends ChatOptions {
  limits: ChatLimits;
}

const OPTION_NAMES = { baseUrl: "chat.baseUrl", model: "chat.model", key: "chat.key" };
const VARIABLES = { baseUrl: "LLM_BASE_URL", model: "LLM_MODEL", key: "LLM_KEY" };

/** An env file may leave a carriage return or quotes in a value. */
const clean = (value: unknown): string =>
  typeof value === "string" ? value.trim().replace(/^(["'])(.*)\1$/, "$2") : "";

/** Its errors name a setting and never quote one, since the address may be as secret as the key. */
export function chatSettings(options: Partial<ChatOptions>, names = OPTION_NAMES): ChatSettings {
  const [address, model, key] = [clean(options.baseUrl), clean(options.model), clean(options.key)];
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw invalidOptions(
      `Set ${names.baseUrl} to an address like http://localhost:11434/v1, with no password in it.`,
    );
  }
  if (!model) throw invalidOptions(`Set ${names.model} to the name of the model.`);
  if (/[^!-~]/.test(key)) throw invalidOptions(`${names.key} has a space or a character that no key has.`);
  url.pathname = url.pathname.replace(/(\/chat\/completions)?\/*$/, "");
  return {
    baseUrl: url.href,
    model,
    key: key || undefined,
    instructions: options.instructions,
    limits: completeLimits("chat.limits", DEFAULT_CHAT_LIMITS, { stepMs: LONGEST_TIMER_MS }, options.limits),
  };
}

/** The `chat` option from `LLM_BASE_URL`, `LLM_MODEL` and `LLM_KEY`; nothing if neither of the first two is set. */
export function chatFromEnv(env: Record<string, string | undefined>): ChatOptions | undefined {
  const { LLM_BASE_URL: baseUrl, LLM_MODEL: model, LLM_KEY: key } = env;
  return clean(baseUrl) || clean(model) ? chatSettings({ baseUrl, model, key }, VARIABLES) : undefined;
}
