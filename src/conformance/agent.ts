// An MCP client that hides nothing. The SDK's would retry, follow redirects and cancel in two ways at once.
import { WAIT_DEFAULT_S } from "../protocol/constants.js";
import { isJsonObject, type JsonObject, parseJson } from "../protocol/json.js";
import { ensure, ensureEqual, show } from "./expect.js";
import type { Answer, Send } from "./http.js";

/** How an agent proves its grant: a URL that ends in a secret, or a shared URL and a bearer token. */
export interface Access {
  mcpUrl: string;
  token?: string;
}

export interface ToolResult {
  /** A tool error, or a JSON-RPC error. */
  failed: boolean;
  /** The JSON of the first text block, else the structured content, else nothing. */
  data: JsonObject;
}

export interface StartedCall {
  result: Promise<ToolResult>;
  notifyCancelled(): Promise<unknown>;
  abort(): void;
}

export const CLIENT_NAME = "apc-check";
export const INITIALIZE = {
  protocolVersion: "2025-11-25",
  capabilities: {},
  clientInfo: { name: CLIENT_NAME, version: "1" },
};

function toolResult(name: string, { status, json }: Answer): ToolResult {
  ensure(status === 200 && isJsonObject(json), `${name} got HTTP ${status} ${show(json)}.`);
  if (!isJsonObject(json.result)) return { failed: true, data: {} };
  const { content, structuredContent, isError } = json.result;
  const block: unknown = Array.isArray(content) && content.find((item) => item?.type === "text");
  const text = isJsonObject(block) ? parseJson(String(block.text)) : undefined;
  const [written, structured] = [text, structuredContent].map((part) => (isJsonObject(part) ? part : null));
  for (const key of isError ? [] : ["attention", "then", "focus", "view"]) {
    ensureEqual(
      written?.[key],
      structured?.[key],
      `"${key}" in ${name}'s text, against its structuredContent`,
    );
  }
  return { failed: isError === true, data: written ?? structured ?? {} };
}

export class Agent {
  /** The result of `initialize`. */
  greeting: JsonObject = {};
  readonly #headers: Record<string, string>;
  readonly #running = new Set<() => void>();
  // Not from 0 or 1, in case the grant's own agent has calls under way.
  #lastId = Math.floor(Math.random() * 1e9);

  constructor(
    private readonly send: Send,
    readonly access: Access,
  ) {
    this.#headers = {
      "content-type": "application/json",
      accept: "application/json, text/event-stream",
      ...(access.token && { authorization: `Bearer ${access.token}` }),
    };
  }

  http(method: string, body?: string, init?: Parameters<Send>[1]): Promise<Answer> {
    return this.send(this.access.mcpUrl, { method, body, headers: this.#headers, ...init });
  }

  post(message: JsonObject, init?: Parameters<Send>[1]): Promise<Answer> {
    return this.http("POST", JSON.stringify({ jsonrpc: "2.0", ...message }), init);
  }

  async request(method: string, params: JsonObject = {}): Promise<JsonObject> {
    const { status, headers, json } = await this.post({ id: ++this.#lastId, method, params });
    ensure(isJsonObject(json) && isJsonObject(json.result), `${method} got HTTP ${status} ${show(json)}.`);
    const session = headers.get("mcp-session-id");
    if (session) this.#headers["mcp-session-id"] = session;
    return json.result;
  }

  async connect(): Promise<this> {
    this.greeting = await this.request("initialize", INITIALIZE);
    this.#headers["mcp-protocol-version"] = String(this.greeting.protocolVersion);
    await this.post({ method: "notifications/initialized" });
    return this;
  }

  start(name: string, args: JsonObject = {}): StartedCall {
    const id = ++this.#lastId;
    const aborter = new AbortController();
    const abort = (): void => aborter.abort();
    const { timeout_s = WAIT_DEFAULT_S } = args;
    const holdMs = name === "wait_for_focus" ? Math.min(Math.abs(Number(timeout_s)), 60) * 1000 : 0;
    this.#running.add(abort);
    const message = { id, method: "tools/call", params: { name, arguments: args } };
    const result = this.post(message, { signal: aborter.signal, holdMs })
      .then((answer) => toolResult(name, answer))
      .finally(() => this.#running.delete(abort));
    // A check may leave a call behind.
    result.catch(() => {});
    const notifyCancelled = (): Promise<Answer> =>
      this.post({ method: "notifications/cancelled", params: { requestId: id } });
    return { result, abort, notifyCancelled };
  }

  /** Gives the data of a call that must succeed. */
  call(name: string, args: JsonObject = {}): Promise<JsonObject> {
    return succeeded(name, this.start(name, args));
  }

  async close(): Promise<void> {
    for (const abort of this.#running) abort();
    if (this.#headers["mcp-session-id"]) await this.http("DELETE").catch(() => {});
    delete this.#headers["mcp-session-id"];
  }
}

export async function succeeded(name: string, call: StartedCall): Promise<JsonObject> {
  const result = await call.result;
  ensure(!result.failed, `${name} failed: ${show(result.data)}.`);
  return result.data;
}
