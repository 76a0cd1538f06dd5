import { once } from "node:events";
import { createServer, type RequestListener, type Server } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { hostname, networkInterfaces } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { INSTALLATION, type Store } from "../engine/index.js";
import { consoleLog, type LogEntry } from "../server/log.js";
import type { NodeApc } from "../server/node/handler.js";
import type { NodeApcOptions } from "../server/node/index.js";
import { type JwtFlags, ownerFromFlags } from "./jwt-flags.js";
import { describeStore, openStore, type StoreFlags } from "./open-store.js";
import { onStop } from "./terminal.js";

/** What `apc serve` and `apc dock` both take. */
export interface ServerFlags extends StoreFlags, JwtFlags {
  port: number;
  host: string;
  origin?: string;
  name?: string;
  replaces?: string;
  policy?: string;
  proxy?: string[];
  callsPerMinute: number;
  log: LogEntry["level"];
}

const DRAIN_LIMIT_MS = 3_000;
const EVERY_ADDRESS = ["0.0.0.0", "::"];

const inUrl = (host: string): string => (isIPv6(host) ? `[${host}]` : host);

/** The names by which a server that listens on `host` is reached. */
function hostNames(host: string): string[] {
  if (!EVERY_ADDRESS.includes(host)) return [inUrl(host)];
  const addresses = Object.values(networkInterfaces()).flatMap((entries) => entries ?? []);
  return [hostname(), ...addresses.map(({ address }) => inUrl(address))];
}

/** Gives the origin at which this machine reaches the server. */
async function listen(server: Server, { port, host }: ServerFlags): Promise<string> {
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === "EADDRINUSE")
      throw new Error(`Port ${port} is in use. Stop what uses it, or choose another with --port.`);
    throw new Error(`Cannot listen on ${inUrl(host)}:${port} (${code ?? message}). Check --host and --port.`);
  }
  return `http://${EVERY_ADDRESS.includes(host) ? "127.0.0.1" : inUrl(host)}:${(server.address() as AddressInfo).port}`;
}

/** The options that an app's server and a dock share. */
export async function serverOptions(flags: ServerFlags): Promise<Omit<NodeApcOptions, "name">> {
  return {
    origin: flags.origin,
    replaces: flags.replaces,
    hosts: hostNames(flags.host),
    owner: await ownerFromFlags(flags),
    proxies: flags.proxy,
    limits: { callsPerMinute: flags.callsPerMinute },
    log: consoleLog(flags.log),
  };
}

export type Served = Pick<NodeApc, "attach" | "close"> & { handle: RequestListener };

/** Serves what `open` makes of the store until the process is told to stop. `origin` is the one to announce. */
export async function runServer(
  flags: ServerFlags,
  isDock: boolean,
  open: (store: Store) => Promise<Served>,
): Promise<{ origin: string; storeLine: string }> {
  // Nobody may be reading by the time that there is something to print.
  process.stdout.on("error", () => {});
  // The port comes first, so that a busy one leaves no store behind.
  const server = createServer((_incoming, outgoing) => outgoing.writeHead(503, { "retry-after": "1" }).end());
  const origin = await listen(server, flags);
  const store = await openStore(flags, { isDock });
  const isNew = (await store.records.get(INSTALLATION)) === null;
  const served = await open(store).catch(async (error: unknown) => {
    await store.close();
    throw error;
  });
  served.attach(server);
  server.removeAllListeners("request").on("request", served.handle);
  onStop(async () => {
    // Once the work under way has ended, the last answers may still go out.
    const ending = served.close();
    const closed = new Promise((resolve) => server.close(resolve));
    await Promise.race([ending.then(() => closed), sleep(DRAIN_LIMIT_MS, undefined, { ref: false })]);
    server.closeAllConnections();
    await store.close();
  });
  const storeLine = `Store: ${describeStore(flags, isDock)}${isNew ? " (new, with no agents)" : ""}`;
  return { origin: flags.origin ?? origin, storeLine };
}
