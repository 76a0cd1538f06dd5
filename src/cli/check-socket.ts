// The one check that `fetch` cannot make: whether a page's WebSocket gets through to the server.
import { once } from "node:events";
import type { IncomingMessage } from "node:http";
import { WebSocket } from "ws";
import { type Check, toChecks } from "../conformance/check.js";
import { ensure, PATIENCE_MS } from "../conformance/expect.js";
import { sender } from "../conformance/http.js";
import { SOCKET_HEADER, SOCKET_PROTOCOL } from "../protocol/constants.js";
import { field, parseJson } from "../protocol/json.js";
import { MANIFEST_PATH } from "../protocol/manifest.js";

async function answerToHandshake(origin: string, path: string): Promise<{ status?: number; body: unknown }> {
  const socket = new WebSocket(origin + path, [SOCKET_PROTOCOL, "none"], { origin });
  const signal = AbortSignal.timeout(PATIENCE_MS);
  try {
    const [, answer] = (await once(socket, "unexpected-response", { signal })) as [unknown, IncomingMessage];
    const chunks = (await answer.setEncoding("utf8").take(4, { signal }).toArray()) as string[];
    return { status: answer.statusCode, body: parseJson(chunks.join("")) };
  } catch (error) {
    throw new Error(`The handshake at ${path} got no answer (${(error as Error).message}).`);
  } finally {
    socket.on("error", () => {}).terminate();
  }
}

/** The socket is this library's own, so only its servers have this check. */
export async function socketChecks(origin: string): Promise<Check[]> {
  const path = (await sender(origin)(origin + MANIFEST_PATH).catch(() => {}))?.headers.get(SOCKET_HEADER);
  if (!path?.startsWith("/")) return [];
  async function rule(path: string): Promise<void> {
    const { status, body } = await answerToHandshake(origin, path);
    const cause =
      (field(body, "message") as string | undefined) ?? "A proxy must pass it on, with its path unchanged.";
    ensure(field(body, "error") === "invalid_ticket", `The handshake at ${path} got ${status}. ${cause}`);
  }
  return toChecks({ "proxy.socket: a page's WebSocket reaches the server": rule }, () => path);
}
