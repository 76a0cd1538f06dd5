import { type App, type CallOutcome, type Clock, Engine } from "../engine/index.js";
import type { Transport } from "../page/transport.js";
import { copyOf, type JsonObject } from "../protocol/json.js";
import { memoryStore } from "../stores/memory.js";
import { connectInPage } from "./parts/in-page.js";

export interface MemoryOptions {
  app?: App;
  /** The page's origin, outside a browser. */
  origin?: string;
  clock?: Clock;
}

export interface MemoryTransport extends Transport {
  /** Plays the agent that holds a grant. */
  call(
    grantId: string,
    tool: string,
    args?: JsonObject,
    options?: { signal?: AbortSignal },
  ): Promise<CallOutcome>;
  /** Plays a client that connects, and names itself. */
  introduce(grantId: string, clientName: string): Promise<void>;
}

const OWNER_ID = "memory";

/** Runs the engine in the page and keeps nothing: for tests, stories and galleries. */
export function memoryTransport({
  app = { name: "This page" },
  origin = globalThis.location?.origin ?? "http://localhost",
  clock,
}: MemoryOptions = {}): MemoryTransport {
  const engine = new Engine({
    app,
    clock,
    store: memoryStore(clock),
    onFault: (error, where) => console.error(`apc-elements: a fault in ${where}`, error),
  });
  const secrets = new Map<string, string>();
  const host = origin.replace(/^.*\/\//, "");

  function mcpUrl(secret: string, grantId: string): string {
    secrets.set(grantId, secret);
    return `https://memory.invalid/apc/mcp/${secret}`;
  }

  return {
    name: "memory",
    connect: (listener) => connectInPage(engine, { ownerId: OWNER_ID, origin, mcpUrl }, listener),

    async introduce(grantId, clientName) {
      const known = await engine.authenticate(secrets.get(grantId) ?? "", host);
      if (known.status === "valid") await engine.noteClient(known, clientName);
    },

    async call(grantId, tool, args = {}, { signal } = {}) {
      const known = await engine.authenticate(secrets.get(grantId) ?? "", host);
      if (known.status === "revoked") return { ok: false, failure: known.answer };
      if (known.status === "unknown")
        return { ok: false, failure: { error: "not_found", message: "No agent has that grant." } };
      await engine.noteClient(known);
      return copyOf(await engine.call(known.caller, { tool, args: copyOf(args), signal }));
    },
  };
}
