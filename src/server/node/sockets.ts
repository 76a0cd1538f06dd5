import { type IncomingMessage, STATUS_CODES } from "node:http";
import type { Duplex } from "node:stream";
import { type WebSocket, WebSocketServer } from "ws";
import { MAX_MESSAGE_BYTES, SOCKET_PROTOCOL } from "../../protocol/constants.js";
import type { Apc } from "../apc.js";
import { KEEP_ALIVE_MS, type PageSocket, type PageSocketListener } from "../page-sockets.js";
import type { Router } from "../router.js";
import { requestOf } from "./requests.js";

/** A page that has left this much unread is stuck, and is cut off. */
const MAX_UNSENT_BYTES = 4 * 1024 * 1024;
/** A message somewhat over the limit is refused in words. One over this ends the socket unread. */
const MAX_FRAME_BYTES = 4 * MAX_MESSAGE_BYTES;

async function refuse(socket: Duplex, response: Response): Promise<void> {
  const body = await response.text();
  const head = [
    `HTTP/1.1 ${response.status} ${STATUS_CODES[response.status]}`,
    "Connection: close",
    "Content-Type: application/json",
    `Content-Length: ${Buffer.byteLength(body)}`,
  ];
  socket.end(`${head.join("\r\n")}\r\n\r\n${body}`, () => socket.destroy());
}

export class NodeSockets<Context> {
  readonly #server = new WebSocketServer({
    noServer: true,
    maxPayload: MAX_FRAME_BYTES,
    handleProtocols: () => SOCKET_PROTOCOL,
  });
  readonly #awaitingPong = new WeakSet<WebSocket>();
  readonly #pinging = setInterval(() => this.#pingAll(), KEEP_ALIVE_MS).unref();

  constructor(
    private readonly apc: Apc<Context>,
    private readonly router: Router,
  ) {}

  async upgrade(incoming: IncomingMessage, socket: Duplex, head: Buffer): Promise<void> {
    socket.on("error", () => socket.destroy());
    try {
      const accepted = await this.apc.acceptSocket(requestOf(incoming));
      if (accepted instanceof Response) return await refuse(socket, accepted);
      this.#server.handleUpgrade(incoming, socket, head, (webSocket) =>
        this.#join(webSocket, socket, accepted),
      );
    } catch (error) {
      await refuse(socket, this.router.refusal(error));
    }
  }

  close(): void {
    clearInterval(this.#pinging);
    this.#server.close();
    // After what is corked has left.
    setImmediate(() => this.#server.clients.forEach((client) => client.terminate()));
  }

  #join(webSocket: WebSocket, stream: Duplex, connect: (socket: PageSocket) => PageSocketListener): void {
    const page = connect({
      send(text) {
        if (webSocket.bufferedAmount > MAX_UNSENT_BYTES) return webSocket.terminate();
        // All that one turn of the event loop has for a page leaves in one write, after the agents' answers.
        if (stream.writableCorked === 0) {
          stream.cork();
          setImmediate(() => stream.uncork());
        }
        webSocket.send(text);
      },
      close: (code, reason) => webSocket.close(code, reason),
      isBackedUp: () => stream.writableNeedDrain,
    });
    stream.on("drain", page.drained);
    webSocket
      .on("message", (data: Buffer, isBinary) => page.message(isBinary ? data : data.toString()))
      .on("pong", () => this.#awaitingPong.delete(webSocket))
      // `ws` has already begun to close it, with a code that names the cause.
      .on("error", () => page.closed())
      .on("close", () => page.closed());
  }

  /** Browsers answer pings even in a throttled tab. */
  #pingAll(): void {
    for (const client of this.#server.clients) {
      if (this.#awaitingPong.has(client)) {
        client.terminate();
      } else {
        this.#awaitingPong.add(client);
        client.ping();
      }
    }
  }
}
