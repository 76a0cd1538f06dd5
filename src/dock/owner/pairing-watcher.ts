// While a dock's page is open, this follows each of its pairings, so that the page shows what the person does in the apps.
import { setTimeout as sleep } from "node:timers/promises";
import type { GrantReport } from "../../protocol/dock-watch.js";
import { agentsOf, type NamedAgent } from "../agents.js";
import { refusalFor } from "../apps/clients.js";
import type { Hub } from "../hub.js";
import { type Dock, endPending, findPairing, hasEnded, markEnded, type Pairing } from "../record.js";

type Parts = Pick<Hub, "core" | "docks" | "trust" | "apps" | "closed">;

/** Between two reports of one app, however fast it answers. */
const SHORTEST_PAUSE_MS = 200;
const LONGEST_PAUSE_MS = 8_000;

/** With no report, the app is out of reach. */
function note(dock: Dock, now: number, pairingId: string, report?: GrantReport): void {
  const pairing = findPairing(dock, pairingId);
  if (!pairing || hasEnded(pairing)) return;
  pairing.reportedPin = report?.pin;
  if (!report) return;
  if (report.status === "open" || report.status === "idle") pairing.idle = report.status === "idle";
  else if (pairing.status === "pending") endPending(dock, now, pairing, "cancelled");
  else markEnded(pairing, report.status);
}

async function follow(hub: Parts, agent: NamedAgent, pairing: Pairing, signal: AbortSignal): Promise<void> {
  const keep = (report?: GrantReport): Promise<void> =>
    hub.docks.edit(
      agent.ownerId,
      (dock, now) => (signal.aborted ? undefined : note(dock, now, pairing.id, report)),
      { flush: false },
    );
  for (let pauseMs = SHORTEST_PAUSE_MS; ; pauseMs = Math.min(2 * pauseMs, LONGEST_PAUSE_MS)) {
    try {
      for await (const report of hub.apps.kinds[pairing.kind].watch?.(pairing, agent, signal) ?? []) {
        await keep(report);
        await sleep((pauseMs = SHORTEST_PAUSE_MS), null, { signal });
      }
      break;
    } catch {
      signal.throwIfAborted();
      await keep();
      await sleep(pauseMs, null, { signal });
    }
  }
  // Any app tells this much.
  if (pairing.status === "paired") await hub.apps.use(agent, pairing, async (client) => client.ping?.());
}

/** Each pairing that may be called, with its agent. */
async function pairingsOf(hub: Parts, ownerId: string): Promise<{ agent: NamedAgent; pairing: Pairing }[]> {
  const [agents, { pairings }] = await Promise.all([agentsOf(hub.core, ownerId), hub.docks.read(ownerId)]);
  return pairings.flatMap((pairing) => {
    const agent = agents.find(({ id }) => id === pairing.agent);
    return agent && !refusalFor(hub.trust, pairing) ? { agent, pairing } : [];
  });
}

/** Tells every app that can hear it what its agent is called now. One that is down hears when it is next watched. */
export async function tellNames(hub: Parts, ownerId: string): Promise<void> {
  await Promise.allSettled(
    (await pairingsOf(hub, ownerId)).map(async ({ agent, pairing }) => {
      const reports = hub.apps.kinds[pairing.kind].watch?.(pairing, agent, hub.closed);
      await reports?.next();
      await reports?.return();
    }),
  );
}

export class PairingWatcher {
  /** By all that a watch is started with. */
  readonly #watches = new Map<string, { stopper: AbortController; hasEnded?: boolean }>();
  #isStopped = false;

  constructor(
    private readonly hub: Parts,
    private readonly ownerId: string,
  ) {}

  /** Watches the pairings that the dock has now. With `again`, it also asks once more the apps that cannot be watched. */
  async update(again: boolean): Promise<void> {
    const current = await pairingsOf(this.hub, this.ownerId);
    if (this.#isStopped) return;
    const wanted = new Map(
      current.map((each) => [`${each.pairing.id} ${each.pairing.status} ${each.agent.name}`, each]),
    );
    for (const [key, { stopper, hasEnded }] of this.#watches) {
      if (wanted.has(key) && !(again && hasEnded)) continue;
      stopper.abort();
      this.#watches.delete(key);
    }
    for (const [key, { agent, pairing }] of wanted) {
      if (this.#watches.has(key)) continue;
      const watch = { stopper: new AbortController(), hasEnded: false };
      this.#watches.set(key, watch);
      void follow(this.hub, agent, pairing, watch.stopper.signal)
        .catch(() => {})
        .then(() => (watch.hasEnded = true));
    }
  }

  stop(): void {
    this.#isStopped = true;
    for (const { stopper } of this.#watches.values()) stopper.abort();
  }
}
