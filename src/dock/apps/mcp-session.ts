// One MCP session with an app, by the SDK's client, over the hub's guarded fetch.
import {
  Client,
  isJSONRPCRequest,
  type JSONRPCMessage,
  type ResultTypeMap,
  StreamableHTTPClientTransport,
} from "@modelcontextprotocol/client";
import type { JsonObject } from "../../protocol/json.js";
import { VERSION } from "../../protocol/version.js";
import { type Outbound, Unreachable } from "../outbound.js";

type SendOptions = Parameters<StreamableHTTPClientTransport["send"]>[1];

/** Over an app's longest wait, and under the minute after which some clients give up. */
export const CALL_DEADLINE_MS = 55_000;
const SHORT_DEADLINE_MS = 10_000;

export interface SessionOptions {
  url: string;
  hubName: string;
  /** Goes with `initialize`. */
  meta: JsonObject;
  maxBytes: number;
}

/** Adds what the SDK's client has no option for. */
class AppTransport extends StreamableHTTPClientTransport {
  /** By each request's `headers`, the one option that the client passes on as it is. */
  readonly stoppers = new WeakMap<object, AbortController>();
  readonly #meta: JsonObject;

  constructor(outbound: Outbound, { url, meta, maxBytes }: SessionOptions) {
    super(new URL(url), {
      requestInit: { redirect: "manual" },
      // The hub keeps no stream open to an app: all that it needs comes as an answer.
      fetch: async (target, init) =>
        init?.method === "GET"
          ? new Response(null, { status: 405 })
          : outbound.fetch(target, { ...init, deadlineMs: CALL_DEADLINE_MS, maxBytes }),
    });
    this.#meta = meta;
  }

  override send(message: JSONRPCMessage | JSONRPCMessage[], options?: SendOptions): Promise<void> {
    if (isJSONRPCRequest(message) && message.method === "initialize")
      return super.send({ ...message, params: { ...message.params, _meta: this.#meta } }, options);
    const stopper = options?.headers && this.stoppers.get(options.headers);
    if (!stopper) return super.send(message, options);
    // An app that keeps no sessions learns of a cancellation only when the request is hung up.
    return super.send(message, {
      ...options,
      requestSignal: stopper.signal,
      // A turn later, when an answer in the stream has been taken.
      onRequestStreamEnd: () =>
        setImmediate(() => stopper.abort(new Unreachable("its answer was cut off or too large"))),
    });
  }
}

export class McpSession {
  readonly ready: Promise<void>;
  readonly #client: Client;
  readonly #transport: AppTransport;

  constructor(outbound: Outbound, options: SessionOptions) {
    this.#client = new Client({ name: options.hubName, version: VERSION });
    this.#transport = new AppTransport(outbound, options);
    this.ready = this.#client.connect(this.#transport, { timeout: SHORT_DEADLINE_MS });
  }

  /** The app keeps state for it, and may forget it. */
  get isStateful(): boolean {
    return this.#transport.sessionId !== undefined;
  }

  async request<Method extends "tools/call" | "tools/list" | "ping">(
    method: Method,
    params: JsonObject,
    signal?: AbortSignal,
  ): Promise<ResultTypeMap[Method]> {
    signal?.throwIfAborted();
    const stopper = new AbortController();
    const stop = (): void => stopper.abort(signal?.reason);
    const headers = {};
    this.#transport.stoppers.set(headers, stopper);
    signal?.addEventListener("abort", stop);
    const timeout = method === "tools/call" ? CALL_DEADLINE_MS : SHORT_DEADLINE_MS;
    try {
      return await this.#client.request({ method, params }, { headers, timeout, signal: stopper.signal });
    } catch (error) {
      if (stopper.signal.aborted) throw stopper.signal.reason;
      stop();
      throw error;
    } finally {
      signal?.removeEventListener("abort", stop);
    }
  }

  close(): void {
    void this.#client.close();
  }
}
