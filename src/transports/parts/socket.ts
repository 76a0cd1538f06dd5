// The `direct` transport's socket. It loads only for a person who has an agent.
import ReconnectingWebSocket from "partysocket/ws";
import { SOCKET_PROTOCOL } from "../../protocol/constants.js";
import type { Failure } from "../../protocol/errors.js";
import type { BackendMessage, PageMessage } from "../../protocol/messages.js";

const NO_SOCKET: Failure = {
  error: "socket_blocked",
  message: "The server answers, but its WebSocket does not open. A proxy may not be passing it on.",
};

export interface SocketOptions<Down = BackendMessage> {
  url: string;
  WebSocket?: unknown;
  firstTicket?: string;
  /** Gives null only after closing this socket. */
  nextTicket(): Promise<string | null>;
  status(status: "online" | "offline", reason?: Failure): void;
  message(message: Down): void;
}

export interface Socket<Up = PageMessage> {
  send(message: Up): void;
  close(): void;
}

export function openSocket<Down = BackendMessage, Up = PageMessage>(
  options: SocketOptions<Down>,
): Socket<Up> {
  let unusedTicket = options.firstTicket;
  /** The tickets in a row that have opened no socket. */
  let inVain = 0;
  const protocols = async (): Promise<string[]> => {
    const before = inVain;
    inVain = 0;
    const ticket = unusedTicket ?? (await options.nextTicket());
    unusedTicket = undefined;
    inVain = before + 1;
    return [SOCKET_PROTOCOL, ticket ?? ""];
  };
  const socket = new ReconnectingWebSocket(options.url, protocols, {
    WebSocket: options.WebSocket,
    // Spread out, so that pages do not all come back at once after a restart.
    minReconnectionDelay: 200 + Math.random() * 300,
    reconnectionDelayGrowFactor: 1.5,
    maxReconnectionDelay: 8_000 + Math.random() * 2_000,
    connectionTimeout: 10_000,
    maxEnqueuedMessages: 0,
  });
  socket.onopen = () => ((inVain = 0), options.status("online"));
  socket.onclose = socket.onerror = () => options.status("offline", inVain > 2 ? NO_SOCKET : undefined);
  socket.onmessage = ({ data }) => options.message(JSON.parse(data as string) as Down);

  return {
    send: (message) => void socket.send(JSON.stringify(message)),
    close() {
      socket.onopen = socket.onclose = socket.onerror = socket.onmessage = null;
      socket.close();
    },
  };
}
