// Stands between an MCP server and its transport. No request reaches the server unless it is passed on here.
import {
  CLIENT_CAPABILITIES_META_KEY,
  CLIENT_INFO_META_KEY,
  type JSONRPCMessage,
  type JSONRPCRequest,
  type JSONRPCResponse,
  type MessageExtraInfo,
  PROTOCOL_VERSION_META_KEY,
  ProtocolError,
  ProtocolErrorCode,
  type RequestId,
  SERVER_INFO_META_KEY,
  type Transport,
  type TransportSendOptions,
} from "@modelcontextprotocol/server";
import { newId } from "../../engine/index.js";
import { field, type JsonObject } from "../../protocol/json.js";
import { onAbort } from "../../protocol/lifetime.js";

/** These hold none of the app's data. */
const PLAIN_METHODS = new Set(["ping", "logging/setLevel"]);
/** What each request of the 2026 era must carry. */
const ERA_KEYS = [PROTOCOL_VERSION_META_KEY, CLIENT_INFO_META_KEY, CLIENT_CAPABILITIES_META_KEY];
const REMOVED_IN_2026 = new Set(["initialize", "resources/subscribe", "resources/unsubscribe"]);
const NO_SUCH_METHOD = { code: ProtocolErrorCode.MethodNotFound, message: "Method not found" };

/** A client's request that the server has not seen. */
export interface Intercepted {
  request: JSONRPCRequest;
  authInfo: MessageExtraInfo["authInfo"];
  /** Aborts when the client cancels the request, or the transport closes. */
  signal: AbortSignal;
  /** Has the server answer the request. Its handler is cancelled when `until` aborts. */
  forward(until?: AbortSignal): Promise<JsonObject>;
  /** Asks the server something else, as the same client. */
  ask(method: string, params?: JsonObject): Promise<JsonObject>;
  /** Keeps the server connected, though its transport may close, so that `forward` still works. */
  retain(until: AbortSignal): void;
}

/** Gives nothing for a method that does not exist. */
export type HandlerFor = (method: string) => ((intercepted: Intercepted) => Promise<JsonObject>) | undefined;

export class Interceptor {
  /** For the server: the real transport, but for its messages and its closing. */
  readonly transport: Transport;
  readonly #serverSide: Pick<Transport, "send" | "onmessage" | "onclose"> = {
    send: (message, options) => this.#fromServer(message, options),
    onmessage: undefined,
    onclose: undefined,
  };
  /** The client's requests that have no answer yet. */
  readonly #unanswered = new Map<AbortController, RequestId>();
  /** The requests that the server has, by the id that it knows them by. */
  readonly #dispatched = new Map<unknown, { clientId: RequestId; take(response: JSONRPCResponse): void }>();
  #lastAuth: MessageExtraInfo["authInfo"];
  #retained = 0;
  #closed = false;

  constructor(
    private readonly real: Transport,
    private readonly handlerFor: HandlerFor,
    /** Whether the client that sent this may still hear from the server. */
    private readonly isAdmitted: (authInfo: MessageExtraInfo["authInfo"]) => Promise<boolean>,
  ) {
    const { onmessage, onclose } = real;
    real.onmessage = (message, extra) => {
      onmessage?.(message, extra);
      this.#fromClient(message, extra);
    };
    real.onclose = () => {
      this.#closed = true;
      for (const request of this.#unanswered.keys()) request.abort();
      this.#closeIfFree();
      onclose?.();
    };
    // A proxy, so that optional members, and any that the SDK adds, reach the real transport.
    const holderOf = (key: PropertyKey): object =>
      Object.hasOwn(this.#serverSide, key) ? this.#serverSide : real;
    this.transport = new Proxy(real, {
      set: (_, key, value) => Reflect.set(holderOf(key), key, value),
      get(_, key) {
        const value: unknown = Reflect.get(holderOf(key), key);
        return typeof value === "function" ? value.bind(real) : value;
      },
    });
  }

  #fromClient(message: JSONRPCMessage, extra?: MessageExtraInfo): void {
    if ("method" in message && "id" in message) return this.#takeRequest(message, extra);
    if (field(message, "method") !== "notifications/cancelled")
      return this.#serverSide.onmessage?.(message, extra);
    for (const [request, id] of this.#unanswered)
      if (id === field(message, "params", "requestId")) request.abort();
  }

  async #fromServer(message: JSONRPCMessage, options?: TransportSendOptions): Promise<void> {
    if (!("method" in message)) {
      const dispatched = this.#dispatched.get(message.id);
      this.#dispatched.delete(message.id);
      return dispatched?.take(message);
    }
    const related = this.#dispatched.get(options?.relatedRequestId);
    if (related) return this.real.send(message, { ...options, relatedRequestId: related.clientId });
    // A session's stream stays open long after the guard let it in. While the store is away, nothing is sent.
    const isAdmitted = await this.isAdmitted(this.#lastAuth).catch(() => undefined);
    if (isAdmitted) await this.real.send(message, options);
    else if (isAdmitted === false) await this.real.close();
  }

  #takeRequest(request: JSONRPCRequest, extra?: MessageExtraInfo): void {
    const { id, method } = request;
    this.#lastAuth = extra?.authInfo;
    const respond = (answer: object): void =>
      void this.real
        .send({ jsonrpc: "2.0", ...answer, id } as JSONRPCResponse)
        .catch((error: Error) => this.real.onerror?.(error));
    // Both at once, since only then does the SDK give an unknown method its HTTP 404.
    if (PLAIN_METHODS.has(method)) return void this.#dispatch(request, extra, respond);
    const isRemoved = extra?.classification?.era === "modern" && REMOVED_IN_2026.has(method);
    const handler = !isRemoved && this.handlerFor(method);
    if (!handler) return respond({ error: NO_SUCH_METHOD });

    const controller = new AbortController();
    const { signal } = controller;
    const _meta = Object.fromEntries(
      Object.entries(request.params?._meta ?? {}).filter(([key]) => ERA_KEYS.includes(key)),
    );
    const intercepted: Intercepted = {
      request,
      authInfo: extra?.authInfo,
      signal,
      forward: (until = signal) => this.#request(request, extra, until),
      ask: (method, params) =>
        this.#request({ ...request, method, params: { ...params, _meta } }, extra, signal),
      retain: (until) => {
        this.#retained++;
        onAbort(until, () => (this.#retained--, this.#closeIfFree()));
      },
    };
    this.#unanswered.set(controller, id);
    void handler(intercepted)
      .then(async (result) => ({ result: await inItsEra(intercepted, result) }))
      .catch((error: Error) => ({ error: rpcError(error) }))
      .then((answer) => {
        this.#unanswered.delete(controller);
        if (!signal.aborted) respond(answer);
      });
  }

  /** Gives the id that the server knows the request by. A cancelled request gets no response, so its id stays taken. */
  #dispatch(
    request: JSONRPCRequest,
    extra: MessageExtraInfo | undefined,
    take: (response: JSONRPCResponse) => void,
  ): RequestId {
    // Two requests with one id would get each other's responses, and SDK 1.x cannot cancel the id 0.
    const id = request.id && !this.#dispatched.has(request.id) ? request.id : newId("request");
    this.#dispatched.set(id, { clientId: request.id, take });
    this.#serverSide.onmessage?.({ ...request, id }, extra);
    return id;
  }

  #request(
    request: JSONRPCRequest,
    extra: MessageExtraInfo | undefined,
    signal: AbortSignal,
  ): Promise<JsonObject> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const cancel = (): void => {
        this.#serverSide.onmessage?.(
          { jsonrpc: "2.0", method: "notifications/cancelled", params: { requestId } },
          extra,
        );
        reject(signal.reason as Error);
      };
      signal.addEventListener("abort", cancel);
      const requestId = this.#dispatch(request, extra, (response) => {
        signal.removeEventListener("abort", cancel);
        if ("result" in response) resolve(response.result);
        else reject(new ProtocolError(response.error.code, response.error.message, response.error.data));
      });
    });
  }

  #closeIfFree(): void {
    if (this.#closed && this.#retained === 0) this.#serverSide.onclose?.();
  }
}

function rpcError(error: Error): JsonObject {
  const { code = ProtocolErrorCode.InternalError, data } = error instanceof ProtocolError ? error : {};
  return { code, message: error.message, data };
}

/** In the 2026 era the server stamps each result. One that did not come from it needs the same. */
async function inItsEra({ request, ask }: Intercepted, result: JsonObject): Promise<JsonObject> {
  if (result.resultType || !field(request.params, "_meta", PROTOCOL_VERSION_META_KEY)) return result;
  const discovered = await ask("server/discover").catch(() => {});
  if (!discovered) return result;
  return {
    ...result,
    resultType: "complete",
    ...(request.method.endsWith("/list") && { ttlMs: 0, cacheScope: "private" }),
    _meta: { [SERVER_INFO_META_KEY]: field(discovered, "_meta", SERVER_INFO_META_KEY) },
  };
}
