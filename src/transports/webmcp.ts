import { Lazy } from "../page/lazy.js";
import type { Connection, Transport, TransportListener } from "../page/transport.js";
import type { Failure } from "../protocol/errors.js";
import type { PageMessage } from "../protocol/messages.js";
import type { ModelContext, WebMcpOptions } from "./parts/webmcp/types.js";

export type { WebMcpOptions };

/** An extension or a polyfill may add it after our script has run, and no event says so. These are the pauses between looks. */
const LOOK_AFTER_MS = [50, 150, 300, 500, 1_000, 1_000];

const NO_WEBMCP: Failure = { error: "no_webmcp", message: "This browser has no agent of its own (WebMCP)." };
const NOT_STARTED: Failure = {
  error: "webmcp_failed",
  message: "The browser's agent needs this site's storage and scripts. Allow them, then reload.",
};

const hostCode = new Lazy(() => import("./parts/webmcp/host.js"));

const modelContext = (): ModelContext | undefined =>
  (globalThis.document as { modelContext?: ModelContext } | undefined)?.modelContext;

async function awaitModelContext(signal: AbortSignal): Promise<ModelContext | undefined> {
  for (const ms of LOOK_AFTER_MS) {
    if (modelContext() || signal.aborted) break;
    await new Promise((resolve) => setTimeout(resolve, ms));
  }
  return modelContext();
}

/** Serves the browser's own agent from an engine in the page, which loads only where there is such an agent. */
export function webmcpTransport(options: WebMcpOptions = {}): Transport {
  return {
    name: "webmcp",
    capabilities: ["admit-browser"],
    connect: (listener) => connect(options, listener),
  };
}

function connect(options: WebMcpOptions, listener: TransportListener): Connection {
  const lifetime = new AbortController();
  const { signal } = lifetime;
  let hosted: Pick<Connection, "send"> | undefined;
  let isStarting = false;
  /** The engine says that it is online a moment before it is handed over, and the page answers at once. */
  const early: PageMessage[] = [];

  async function start(): Promise<void> {
    if (isStarting || hosted) return;
    isStarting = true;
    let failure = NO_WEBMCP;
    try {
      const context = await awaitModelContext(signal);
      const module = context && (await hostCode.load());
      const started =
        module && !signal.aborted ? await module.host(context, options, listener, signal) : failure;
      if ("send" in started) hosted = started;
      else failure = started;
    } catch (error) {
      console.warn("apc: WebMCP could not start.", error);
      failure = NOT_STARTED;
    }
    isStarting = false;
    for (const message of early.splice(0)) hosted?.send(message);
    if (hosted || signal.aborted) return;
    listener.status("unavailable", failure);
    if (hostCode.hasFailed) void hostCode.whenLoaded().then(start);
  }

  void start();
  return {
    wake: () => void start(),
    send: (message) => (hosted ? hosted.send(message) : void early.push(message)),
    close: () => lifetime.abort(),
  };
}
