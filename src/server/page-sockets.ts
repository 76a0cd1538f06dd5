import type { Core } from "../engine/index.js";
import { MAX_MESSAGE_BYTES } from "../protocol/constants.js";
import { field, outweighs, parseJson } from "../protocol/json.js";

/** A WebSocket, as the runtime's adapter lends it. */
export interface PageSocket {
  send(text: string): void;
  close(code: number, reason: string): void;
  /** Whether much is still unsent. The adapter then calls `drained` once it has left. */
  isBackedUp?(): boolean;
}

/** What the adapter calls as things happen to the socket. */
export interface PageSocketListener {
  message(data: string | ArrayBuffer | Uint8Array): void;
  drained(): void;
  closed(): void;
}

/** How often an adapter pings: within the idle limits of common proxies. */
export const KEEP_ALIVE_MS = 25_000;

/** The server's end of a socket's conversation. */
export interface Peer {
  receive(input: unknown): void;
  close(): Promise<void>;
}

export interface PeerHost {
  send(message: object): void;
  drop(): void;
  /** Says that the other end may stay. Sending a page its state does so too. */
  ready(): void;
}

const SERVICE_RESTART = 1012;
const TRY_AGAIN_LATER = 1013;
const REPORT_DEADLINE_MS = 30_000;

const carriesArguments = (message: object): boolean =>
  "args" in message || "approval" in message || "card" in message;

/** The pages connected to this node. */
export class PageSockets {
  readonly #open = new Map<PageSocket, () => Promise<void>>();

  constructor(private readonly core: Core) {}

  join(socket: PageSocket, connect: (host: PeerHost) => Peer): PageSocketListener {
    const { clock, limits } = this.core;
    // Until it has reported, a page counts against no limit.
    const cancelDeadline = clock.after(REPORT_DEADLINE_MS, () => drop());
    const cancelLogin = clock.after(limits.pageLoginMs, () => drop());
    // Open calls may together hold more than a page may leave unread, so each waits here for room, or for its end.
    const backlog = new Map<unknown, object>();
    const flush = (): void => {
      for (const [call, message] of backlog) {
        if (socket.isBackedUp?.()) return;
        backlog.delete(call);
        socket.send(JSON.stringify(message));
      }
    };
    const send = (message: object): void => {
      if (field(message, "type") === "state") cancelDeadline();
      const call = field(message, "call") ?? field(message, "approval", "call");
      backlog.delete(call);
      if (!carriesArguments(message)) return socket.send(JSON.stringify(message));
      backlog.set(call, message);
      flush();
    };
    const refuse = (error: string, message: string): void =>
      send({ type: "refused", failure: { error, message } });
    // A page need not answer the closing handshake, so it is not waited for.
    const drop = (): void => {
      socket.close(TRY_AGAIN_LATER, "Connect again.");
      void leave();
    };
    const page = connect({ send, drop, ready: cancelDeadline });
    const leave = (): Promise<void> => {
      cancelDeadline();
      cancelLogin();
      return page.close().finally(() => this.#open.delete(socket));
    };
    this.#open.set(socket, leave);

    return {
      message(data) {
        if (typeof data !== "string")
          return refuse("invalid_message", "A message is JSON text, never binary.");
        if (outweighs(data, MAX_MESSAGE_BYTES))
          return refuse("too_large", `A message may have at most ${MAX_MESSAGE_BYTES} bytes.`);
        const input = parseJson(data);
        if (input === undefined) return refuse("invalid_message", "The message is not JSON.");
        page.receive(input);
      },
      drained: flush,
      closed: () => void leave(),
    };
  }

  async closeAll(): Promise<void> {
    await Promise.all(
      [...this.#open].map(([socket, leave]) => {
        socket.close(SERVICE_RESTART, "The server is restarting.");
        return leave();
      }),
    );
  }
}
