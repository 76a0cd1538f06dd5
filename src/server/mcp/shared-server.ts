// Nearly every request is one well-formed `tools/call`, and making a server and its streams for each costs
// more than the call. So those go to a long-lived server of the SDK, one for each era. All the rest, and
// whatever these refuse, goes the SDK's whole way, which words every refusal.
import {
  classifyInboundRequest,
  type JSONRPCMessage,
  type JSONRPCRequest,
  type Server,
  SUPPORTED_PROTOCOL_VERSIONS,
  type Transport,
} from "@modelcontextprotocol/server";
import { serveStdio, type StdioServerHandle } from "@modelcontextprotocol/server/stdio";
import { field } from "../../protocol/json.js";
import type { Admission } from "../admission.js";
import type { Sender } from "./own-server.js";

const MODERN_REVISION = "2026-07-28";

interface PendingCall extends Sender {
  /** Once the tool has been called, the request may not be sent another way. */
  called: boolean;
  answer(message: JSONRPCMessage): void;
}

/** Many agents share it, so each request gets an id of the server's own for the way there and back. */
export class SharedServer {
  readonly #pending = new Map<unknown, PendingCall>();
  readonly #handle: StdioServerHandle;
  readonly #transport: Transport = {
    start: async () => {},
    close: async () => {},
    send: async (message) => this.#pending.get(field(message, "id"))?.answer(message),
  };
  #lastId = 0;

  constructor(newServer: (senderOf: (id: unknown) => Sender) => Server) {
    const senderOf = (id: unknown): Sender => Object.assign(this.#pending.get(id)!, { called: true });
    // Despite its name it serves any lasting transport, in the era of the first message.
    this.#handle = serveStdio(() => newServer(senderOf), { transport: this.#transport });
  }

  /** Gives nothing, and has run nothing, for a request that must go the whole way. */
  ask(request: JSONRPCRequest, admission: Admission): Promise<JSONRPCMessage | undefined> {
    const id = ++this.#lastId;
    return new Promise((resolve) => {
      const call: PendingCall = {
        admission,
        requestId: request.id,
        called: false,
        answer: (message) => {
          this.#pending.delete(id);
          resolve(call.called ? { ...message, id: request.id } : undefined);
        },
      };
      this.#pending.set(id, call);
      this.#transport.onmessage?.({ ...request, id });
    });
  }

  close(): Promise<void> {
    return this.#handle.close();
  }
}

/** The era of a request that is a plain `tools/call`, with every header as it should be. */
export function eraOfPlainCall({ headers }: Request, body: unknown): "legacy" | "modern" | undefined {
  const accept = headers.get("accept") ?? "";
  const version = headers.get("mcp-protocol-version") ?? "";
  const isCall = field(body, "method") === "tools/call";
  if (!isCall || !accept.includes("application/json") || !accept.includes("text/event-stream"))
    return undefined;
  const route = classifyInboundRequest({ httpMethod: "POST", protocolVersionHeader: version, body });
  if (route.kind === "legacy") {
    return route.reason === "no-claim" && SUPPORTED_PROTOCOL_VERSIONS.includes(version)
      ? "legacy"
      : undefined;
  }
  const headersAgree =
    headers.get("mcp-method") === "tools/call" && headers.get("mcp-name") === field(body, "params", "name");
  const isModern = route.kind === "modern" && route.messageKind === "request" && version === MODERN_REVISION;
  return isModern && headersAgree ? "modern" : undefined;
}
