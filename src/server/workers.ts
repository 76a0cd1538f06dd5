// APC on Cloudflare Workers. One Durable Object is the store, and holds the pages' sockets.
import { readRequestBody } from "@modelcontextprotocol/server";
import { DEFAULT_BASE_PATH, MAX_MESSAGE_BYTES, SOCKET_PROTOCOL } from "../protocol/constants.js";
import { APP_REVOKE_PATH } from "../protocol/dock.js";
import { MANIFEST_PATH } from "../protocol/manifest.js";
import { durableObjectStore, type DurableStorage } from "../stores/durable-object.js";
import { RESOURCE_METADATA_PATH } from "./admission.js";
import { type Apc, type ApcControls, createApc } from "./apc.js";
import { withKeepAlive } from "./keep-alive.js";
import type { ApcOptions } from "./options.js";
import { KEEP_ALIVE_MS, type PageSocket, type PageSocketListener } from "./page-sockets.js";

type WorkerSocket = WebSocket & { accept(): void };
declare const WebSocketPair: new () => { 0: WorkerSocket; 1: WorkerSocket };

export type WorkerApcOptions = Omit<ApcOptions, "store" | "mcpPath">;

export interface WorkerApc extends Omit<ApcControls, "attachMcp"> {
  fetch(request: Request): Promise<Response>;
}

/** Whether a Worker should hand this request to the Durable Object. The script is left to its static assets. */
export function isApcRequest(request: Request, basePath = DEFAULT_BASE_PATH): boolean {
  const { pathname } = new URL(request.url);
  const base = `${basePath.replace(/\/$/, "")}/`;
  if (
    pathname === MANIFEST_PATH ||
    pathname === APP_REVOKE_PATH ||
    pathname.startsWith(RESOURCE_METADATA_PATH + base)
  )
    return true;
  return pathname.startsWith(base) && !/\.js(\.map)?$/.test(pathname);
}

function upgrade(connect: (socket: PageSocket) => PageSocketListener): Response {
  const { 0: client, 1: server } = new WebSocketPair();
  server.accept();
  // Sending on a closed socket throws here.
  const send = (text: string): void => void (server.readyState === server.OPEN && server.send(text));
  const close = (code?: number, reason?: string): void =>
    void (server.readyState !== server.CLOSED && server.close(code, reason));
  const page = connect({ send, close });
  // This runtime cannot send a ping frame. Pages skip a message that they do not know.
  const keepingAlive = setInterval(() => send('{"type":"ping"}'), KEEP_ALIVE_MS);
  const end = (): void => {
    clearInterval(keepingAlive);
    page.closed();
    close();
  };
  server.addEventListener("message", ({ data }) => page.message(data as string | ArrayBuffer));
  server.addEventListener("close", end);
  server.addEventListener("error", end);
  const init = { status: 101, webSocket: client, headers: { "sec-websocket-protocol": SOCKET_PROTOCOL } };
  return new Response(null, init);
}

async function serve(apc: Apc, request: Request): Promise<Response> {
  const wantsSocket = request.headers.get("upgrade")?.toLowerCase() === "websocket";
  if (wantsSocket && new URL(request.url).pathname === `${apc.basePath}/socket`) {
    const accepted = await apc.acceptSocket(request);
    return accepted instanceof Response ? accepted : upgrade(accepted);
  }
  const response = await withKeepAlive(request, apc.fetch);
  // The runtime drops a connection whose body was left unread, and with it the client's next request.
  if (!request.bodyUsed) await readRequestBody(request, MAX_MESSAGE_BYTES).catch(() => {});
  return response;
}

/** Call it once in a Durable Object with SQLite storage, with the object's `ctx`. */
export function createWorkerApc(
  { storage }: { storage: DurableStorage },
  options: WorkerApcOptions,
): WorkerApc {
  const address = (request: Request): string | undefined =>
    request.headers.get("cf-connecting-ip") ?? undefined;
  const ready = createApc({ address, ...options, store: durableObjectStore(storage) });
  return {
    fetch: async (request) => serve(await ready, request),
    signOut: async (ownerId) => (await ready).signOut(ownerId),
    revokeAll: async (ownerId) => (await ready).revokeAll(ownerId),
    issueToken: async (ownerId, agent) => (await ready).issueToken(ownerId, agent),
    pruneAudit: async (before) => (await ready).pruneAudit(before),
  };
}
