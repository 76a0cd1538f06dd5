// What the adapters for Node share: the default store, the client's address, the socket and the script.
import { hash } from "node:crypto";
import { existsSync } from "node:fs";
import type { IncomingMessage, Server } from "node:http";
import type { HttpBindings } from "@hono/node-server";
import proxyAddr from "proxy-addr";
import { invalidOptions, type Store, useNativeSha256 } from "../../engine/index.js";
import { DEFAULT_DATA_FOLDER } from "../../stores/data-folder.js";
import { type Apc, type ApcControls, openApc } from "../apc.js";
import { isWithin } from "../http.js";
import type { ApcOptions } from "../options.js";
import { appRole, type RoleFactory } from "../role.js";
import type { Router } from "../router.js";
import type { Services } from "../services.js";
import { nodeFastPath } from "./fast-path.js";
import { POLICY_FILE, readPolicyFile } from "./policy-file.js";
import { pathOf } from "./requests.js";
import { type Middleware, scriptServer } from "./script.js";
import { NodeSockets } from "./sockets.js";

export interface NodeHostOptions<Context> extends Omit<ApcOptions<Context>, "store"> {
  /** In place of SQLite. Whoever passes it closes it. */
  store?: Store;
  /** The folder of the SQLite store; `.apc` by default. */
  data?: string;
  /** The proxies whose `X-Forwarded-For` is believed, as addresses or ranges; `["loopback"]` by default. */
  proxies?: string[];
}

export interface NodeHost<Context> extends ApcControls {
  readonly server: Apc<Context>;
  /** Takes the page's WebSocket on this server. */
  attach(server: Pick<Server, "listenerCount"> & NodeJS.EventEmitter): void;
  /** Refuses new requests, ends calls and sockets, and closes the store if it opened it. */
  close(): Promise<void>;
}

interface NodeParts<Context> {
  host: NodeHost<Context>;
  services: Services;
  router: Router;
  /** `lean` allows the fast path, which writes to `outgoing` itself. */
  serve(request: Request, bindings: HttpBindings, context: Context, lean?: boolean): Promise<Response>;
  serveScript: Middleware;
}

async function openSqlite(directory = DEFAULT_DATA_FOLDER): Promise<Store> {
  const { sqliteStore } = await import("../../stores/sqlite.js");
  return sqliteStore({ directory });
}

function trusting(proxies = ["loopback"]): ReturnType<typeof proxyAddr.compile> {
  try {
    return proxyAddr.compile(proxies);
  } catch (error) {
    throw invalidOptions(
      `The proxies are not valid (${(error as Error).message}): write them like 10.0.0.0/8.`,
    );
  }
}

export async function createNodeHost<Context>(
  options: NodeHostOptions<Context>,
  incomingOf: (context: Context) => IncomingMessage,
  makeRole: RoleFactory = appRole,
): Promise<NodeParts<Context>> {
  useNativeSha256((text) => hash("sha256", text));
  const trusted = trusting(options.proxies);
  const address = (_request: Request, context: Context): string => proxyAddr(incomingOf(context), trusted);
  const policy = options.policy ?? (existsSync(POLICY_FILE) ? await readPolicyFile(POLICY_FILE) : {});
  const store = options.store ?? (await openSqlite(options.data));
  const closeOwnStore = async (): Promise<void> => (options.store ? undefined : store.close());
  const opening = openApc({ address, ...options, store, policy }, makeRole);
  const { apc, services, router } = await opening.catch(async (error: unknown) => {
    await closeOwnStore();
    throw error;
  });
  const sockets = new NodeSockets(apc, router);
  let closing = false;
  const { signOut, revokeAll, issueToken, pruneAudit, attachMcp } = apc;

  const host: NodeHost<Context> = {
    server: apc,
    signOut,
    revokeAll,
    issueToken,
    pruneAudit,
    attachMcp,

    attach(server) {
      server.on("upgrade", (incoming, socket, head) => {
        if (pathOf(incoming) === `${apc.basePath}/socket`) void sockets.upgrade(incoming, socket, head);
        // Node closes an upgrade itself only while nobody listens for one.
        else if (server.listenerCount("upgrade") === 1) socket.destroy();
      });
    },

    async close() {
      closing = true;
      await apc.close();
      sockets.close();
      await closeOwnStore();
    },
  };
  const serve: NodeParts<Context>["serve"] = async (request, { incoming, outgoing }, context, lean) => {
    // The adapter's own signal misses a hang-up that came while the app's middleware held the request.
    if (outgoing.destroyed) Object.defineProperty(request, "signal", { value: AbortSignal.abort() });
    // A body that was refused unread would stall the next request on this connection, and a kept one a shutdown.
    const beforeHeaders = (): void => {
      if (!incoming.complete || closing) outgoing.setHeader("connection", "close");
    };
    const isFast = lean && isWithin(services.mcpPath, pathOf(incoming));
    const fastPath = isFast ? nodeFastPath(incoming, outgoing, beforeHeaders) : undefined;
    const response = await router.fetch(request, { context, fastPath });
    if (!outgoing.headersSent) beforeHeaders();
    return response;
  };
  return { host, services, router, serve, serveScript: scriptServer(apc.basePath) };
}
