import { Engine } from "../../src/engine/index.js";
import { memoryStore } from "../../src/stores/memory.js";
import { manualClock } from "./manual-clock.js";
import { scriptedPage } from "./scripted-page.js";

export const ORIGIN = "https://ledger.example";

/** An engine on a manual clock. Give two the same `store` and `clock` to have two nodes. */
export function startEngine(
  app = {},
  { clock = manualClock(), store = memoryStore(clock), ...options } = {},
) {
  const faults = [];
  const engine = new Engine({
    app: { name: "Ledger", ...app },
    store,
    clock,
    onFault: (error) => faults.push(error),
    ...options,
  });

  async function openPage(report = {}, { ownerId = "owner", tools = {} } = {}) {
    const page = scriptedPage(ORIGIN, (message) => connection.receive(message), tools);
    const connection = engine.connectPage({
      ownerId,
      origin: ORIGIN,
      mcpUrl: (secret) => secret,
      send: page.hear,
      drop: () => ((page.dropped = true), connection.close()),
    });
    page.report(report);
    await Promise.race([page.settled(), new Promise(setImmediate)]);
    return Object.assign(page, { close: () => connection.close() });
  }

  /** `call` gives a result's JSON, with `isError: true` added to a failure's. */
  async function addAgent({ ownerId = "owner", ...agent } = {}) {
    const { grantId, secret } = await engine.createAgent(ownerId, agent);
    const { caller } = await engine.authenticate(secret, "ledger.example");
    return { grantId, secret, caller, call: callsOf(engine, caller) };
  }

  return { engine, clock, store, faults, openPage, addAgent };
}

export const callsOf =
  (engine, caller) =>
  async (tool, args = {}, more = {}) => {
    const outcome = await engine.call(caller, { tool, args, ...more });
    return outcome.ok ? outcome.value : { ...outcome.failure, isError: true };
  };

/** An engine with one open page and one agent. */
export async function startWithAgent(app = {}, agentInit = {}, options = {}) {
  const started = startEngine(app, options);
  return { ...started, page: await started.openPage(), agent: await started.addAgent(agentInit) };
}
