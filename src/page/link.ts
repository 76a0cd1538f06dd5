import { ApcError, type Failure } from "../protocol/errors.js";
import type {
  BackendMessage,
  OwnerState,
  PageMessage,
  PageRequest,
  PageRequests,
  RequestType,
} from "../protocol/messages.js";
import type { Capability, Connection, Transport, TransportStatus } from "./transport.js";

const REQUEST_LIMIT_MS = 15_000;

export const UNAVAILABLE: Failure = { error: "unavailable", message: "This page has no server for agents." };
const OFFLINE: Failure = { error: "offline", message: "The server did not answer. Try again." };

interface Pending {
  request: PageRequest;
  sent?: boolean;
  settle(failure?: Failure, value?: unknown): void;
}

export interface LinkListener {
  /** Gives what must finish before a link may count as online, if anything. */
  prepare(): Promise<unknown> | undefined;
  /** Called before waiting requests go out, so that the page's report can go first. */
  status(link: Link): void;
  message(link: Link, message: BackendMessage): void;
}

/** One transport as a page uses it: its status, the state that it confirmed, and requests under way. */
export class Link {
  status: TransportStatus = "connecting";
  /** Why the backend cannot be used, if that is known. */
  reason?: Failure;
  state?: OwnerState;

  #connection?: Connection;
  #pending = new Map<number, Pending>();
  #lastId = 0;
  #statusChanges = 0;
  #listener: LinkListener;

  constructor(
    readonly transport: Transport,
    listener: LinkListener,
  ) {
    this.#listener = listener;
  }

  can(capability: Capability): boolean {
    return (this.transport.capabilities ?? ["create-agent"]).includes(capability);
  }

  open(): void {
    this.#connection ??= this.transport.connect({
      status: (status, reason) => {
        const change = ++this.#statusChanges;
        const preparing = status === "online" && this.#listener.prepare();
        if (preparing) void preparing.then(() => change === this.#statusChanges && this.#setStatus(status));
        else this.#setStatus(status, reason);
      },
      message: (message) => {
        if (message.type === "state") this.state = message.state;
        if (message.type === "reply") this.#pending.get(message.id)?.settle(message.failure, message.value);
        else this.#listener.message(this, message);
      },
    });
  }

  close(): void {
    this.#connection?.close();
    this.#connection = undefined;
    this.#statusChanges++;
    this.#setStatus("connecting");
    for (const pending of this.#pending.values()) pending.settle(OFFLINE);
  }

  wake(): void {
    this.#connection?.wake();
  }

  signOut(): Promise<void> | undefined {
    return this.#connection?.signOut?.();
  }

  post(route: string, body: object, signal: AbortSignal): Promise<Response> | undefined {
    return this.#connection?.post?.(route, body, signal);
  }

  send(message: PageMessage): void {
    if (this.status === "online") this.#connection?.send(message);
  }

  /** Settles once the backend has answered. It waits a bounded time for a connection. */
  request<Type extends RequestType>(
    type: Type,
    fields: PageRequests[Type][0],
  ): Promise<PageRequests[Type][1]> {
    return new Promise((resolve, reject) => {
      const id = ++this.#lastId;
      const settle: Pending["settle"] = (failure, value) => {
        clearTimeout(timer);
        this.#pending.delete(id);
        if (failure) reject(new ApcError(failure.error, failure.message));
        else resolve(value as PageRequests[Type][1]);
      };
      const timer = setTimeout(settle, REQUEST_LIMIT_MS, OFFLINE);
      this.#pending.set(id, { request: { ...fields, type, id } as PageRequest, settle });
      if (!this.#connection) settle(UNAVAILABLE);
      else if (this.status === "online") this.#flush();
      else this.wake();
    });
  }

  #setStatus(status: TransportStatus, reason?: Failure): void {
    this.status = status;
    this.reason = reason;
    this.#listener.status(this);
    for (const pending of this.#pending.values()) {
      if (reason || status === "unavailable") pending.settle(reason ?? UNAVAILABLE);
      // It may have been carried out, and a second one would make a second agent.
      else if (pending.sent && pending.request.type === "create-agent") pending.settle(OFFLINE);
      pending.sent = false;
    }
    if (status === "online") this.#flush();
    else if (status === "idle" && this.#pending.size > 0) this.wake();
  }

  #flush(): void {
    for (const pending of this.#pending.values()) {
      if (pending.sent) continue;
      pending.sent = true;
      this.send(pending.request);
    }
  }
}
