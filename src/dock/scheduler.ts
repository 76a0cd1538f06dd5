// Work that outlives a request: giving grants back, ending what has expired, and introducing again.
// It is written in each dock's record, so any node can do it, after a restart too.
import { releaseOrphans } from "./agents.js";
import { forgetTools } from "./apps/tool-lists.js";
import type { Hub } from "./hub.js";
import { connectToApp } from "./pairing/decide.js";
import type { Dock, GiveBack, Retry } from "./record.js";

const CHANNEL = "dock-chores";
/** The pause after each try at a give-back: most of a day in all. The first outlasts the try's own deadline. */
const GIVE_BACK_PAUSES_S = [15, 60, 300, 1_800, 7_200, 14_400, 43_200];
const INTRODUCTION_PAUSE_MS = 30_000;
const STORE_PAUSE_MS = 5_000;

function nextDue({ pairings, giveBacks, requests, tickets, drops, endings }: Dock): number {
  const expiries = [...pairings, ...requests, ...tickets, ...endings, ...Object.values(drops)].map(
    ({ until }) => until,
  );
  const retries = [...pairings, ...giveBacks].map(({ retry }) => retry?.dueAt);
  const readings = pairings.map(({ reading }) => reading?.until);
  return Math.min(...[...expiries, ...retries, ...readings].map((time) => time ?? Infinity));
}

/** Moving its time on is what keeps other nodes from it, and what brings it back if this node dies. */
function claim(retry: Retry | undefined, now: number, pauseMs: number): boolean {
  if (!retry || retry.dueAt > now) return false;
  Object.assign(retry, { tries: retry.tries + 1, dueAt: now + pauseMs });
  return true;
}

export class DockScheduler {
  readonly #timers = new Map<string, { dueAt: number; cancel(): void }>();
  readonly #running = new Set<Promise<void>>();
  #unsubscribe?: () => void;

  constructor(
    private readonly hub: Pick<
      Hub,
      "services" | "core" | "docks" | "keys" | "trust" | "apps" | "closed" | "background"
    >,
  ) {}

  async start(): Promise<void> {
    this.hub.docks.onChange = (dock) => this.#plan(dock);
    this.#unsubscribe = await this.hub.core.store.channels.subscribe(CHANNEL, (message) => {
      if (message === null) this.#track(this.#sweep());
      else this.#schedule(...(JSON.parse(message) as [string, number]));
    });
    this.#track(this.#sweep());
  }

  /** Has every node look at this dock when its next job is due. */
  async #plan(dock: Dock): Promise<void> {
    const dueAt = nextDue(dock);
    if (!this.#schedule(dock.ownerId, dueAt)) return;
    // A node that misses this hears of the gap, and sweeps.
    await this.hub.core.store.channels
      .publish(CHANNEL, JSON.stringify([dock.ownerId, dueAt]))
      .catch(() => {});
  }

  /** Call it once the hub has closed. */
  async stop(): Promise<void> {
    this.#unsubscribe?.();
    for (const { cancel } of this.#timers.values()) cancel();
    await Promise.allSettled(this.#running);
  }

  #schedule(ownerId: string, dueAt: number): boolean {
    const planned = this.#timers.get(ownerId);
    if (this.hub.closed.aborted || dueAt >= (planned?.dueAt ?? Infinity)) return false;
    planned?.cancel();
    const { clock } = this.hub.docks;
    const cancel = clock.after(Math.max(0, dueAt - clock.now()), () => {
      this.#timers.delete(ownerId);
      this.#track(this.#attend(ownerId));
    });
    this.#timers.set(ownerId, { dueAt, cancel });
    return true;
  }

  #track(work: Promise<void>): void {
    this.#running.add(work);
    this.hub.background(
      work.finally(() => this.#running.delete(work)),
      "the dock's scheduled work",
    );
  }

  async #sweep(): Promise<void> {
    for (const dockId of await this.hub.docks.ids()) {
      if (this.hub.closed.aborted) return;
      const ownerId = await this.hub.docks.ownerOf(dockId);
      if (ownerId === undefined) continue;
      await releaseOrphans(this.hub.docks, ownerId);
      this.#schedule(ownerId, this.hub.docks.clock.now());
    }
  }

  async #attend(ownerId: string): Promise<void> {
    const { hub } = this;
    const { dock, returns, introductions } = await hub.docks
      .edit(ownerId, (dock, now) => ({
        dock,
        returns: dock.giveBacks.filter(({ retry }) =>
          claim(retry, now, 1000 * (GIVE_BACK_PAUSES_S[retry.tries] ?? 60)),
        ),
        introductions: dock.pairings.filter(({ retry }) => claim(retry, now, INTRODUCTION_PAUSE_MS)),
      }))
      .catch((error: unknown) => {
        this.#schedule(ownerId, hub.docks.clock.now() + STORE_PAUSE_MS);
        throw error;
      });
    this.#schedule(ownerId, nextDue(dock));
    // What fails is due again.
    await Promise.allSettled([
      ...returns.map((given) => this.#giveBack(dock, given)),
      ...introductions.map((pairing) => connectToApp(hub, ownerId, pairing)),
    ]);
  }

  async #giveBack({ ownerId, pairings }: Dock, given: GiveBack): Promise<void> {
    const { hub } = this;
    hub.apps.close(given.id);
    await forgetTools(hub.core, given.id);
    // An app may hand the same grant to a newer pairing.
    const isOurs = !pairings.some(({ signature }) => signature === given.signature);
    try {
      if (isOurs && hub.trust.objectionTo(given.origin) !== "app_blocked")
        await hub.apps.kinds[given.kind].end?.(given);
    } catch (error) {
      if (this.hub.closed.aborted || given.retry.tries <= GIVE_BACK_PAUSES_S.length) throw error;
      hub.services.log({ level: "warn", event: "give_back_abandoned", app: given.origin });
    }
    await hub.docks.edit(ownerId, (dock) => {
      dock.giveBacks = dock.giveBacks.filter(({ id }) => id !== given.id);
    });
  }
}
