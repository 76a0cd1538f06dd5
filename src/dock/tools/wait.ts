// One wait over all of an agent's apps. Whatever they deliver is stored first, and the wait reads it there,
// so a pin that this wait does not hand over is kept for the next.
import {
  type CallContext,
  currentWaitId,
  GRANT_GONE,
  type NextChange,
  noFocus,
  REPLACED,
  TIMED_OUT,
  type ToolAnswer,
  waitForFocus as inOneApp,
  withWaitSlot,
} from "../../engine/index.js";
import { WAIT_DEFAULT_S } from "../../protocol/constants.js";
import { findAgent } from "../agents.js";
import { focusForAgent } from "../apps/reports.js";
import { type Pairing, readDock } from "../record.js";
import { AppWatch } from "./app-watch.js";
import { NO_APPS } from "./current-view.js";
import { hubTool, isLive, pinnedAmong, type Turn } from "./turn.js";

/** A pin that the hub holds may since have been moved. Its app has this long to say so. */
const LOOK_MS = 800;
/** A page with no server connects only once it is paired, and is not taken for closed before it has had this long. */
const CONNECT_MS = 10_000;

const connectedBy = (apps: Pairing[]): number =>
  Math.max(
    ...apps.map(({ kind, pairedAt = 0, pin }) => (kind === "page" && !pin ? pairedAt + CONNECT_MS : 0)),
  );

const ALL_ASLEEP = noFocus(
  "The apps are asleep, and wake when the person opens them. Go back to the person.",
  {
    page_open: false,
    idle: true,
  },
);
const ALL_CLOSED = noFocus("No page of any app is open. Go back to the person.", { page_open: false });
const NOTHING_PAIRED = noFocus(NO_APPS, { page_open: false });

class Wait {
  readonly #watches = new Map<string, AppWatch>();
  readonly #lookedBy: number;

  constructor(
    private readonly turn: Turn,
    private readonly context: CallContext,
    private readonly deadline: number,
    private readonly wake: () => void,
  ) {
    this.#lookedBy = context.core.clock.now() + LOOK_MS;
  }

  async run(waitId: string, nextChange: NextChange): Promise<ToolAnswer> {
    const { hub, agent } = this.turn;
    const { core, signal } = this.context;
    try {
      for (;;) {
        signal.throwIfAborted();
        const [current, holder, dock] = await Promise.all([
          findAgent(hub, agent.ownerId, agent.id),
          currentWaitId(core, agent.grant.id),
          readDock(hub, agent.ownerId),
        ]);
        if (current?.grant.credential !== agent.grant.credential) throw GRANT_GONE;
        if (holder !== waitId) return REPLACED;
        const pairings = dock.pairings.filter((pairing) => pairing.agent === agent.id);
        const isPairing =
          pairings.some(({ until }) => until) ||
          [...dock.requests, ...dock.tickets].some((errand) => errand.agent === agent.id);
        const apps = pairings.filter((pairing) => isLive(hub, pairing));
        const now = core.clock.now();
        const answer = this.#answer(apps, isPairing || now < connectedBy(apps));
        if (answer) return answer;
        const moments = [this.#lookedBy, connectedBy(apps)].filter((moment) => moment > now);
        await nextChange(Math.min(this.deadline, ...moments));
      }
    } finally {
      this.#watch([]);
    }
  }

  #answer(apps: Pairing[], isPairing: boolean): ToolAnswer | undefined {
    const now = this.context.core.clock.now();
    const standings = this.#watch(apps).map(({ standing }) => standing);
    const unread = pinnedAmong(apps).filter(({ pin, idle }) => !pin.read && !idle);
    const pinned = unread.find(({ id }) => now >= this.#lookedBy || this.#watches.get(id)?.looked);
    if (pinned) {
      this.turn.delivers = [pinned];
      return { value: { focus: focusForAgent(this.turn.hub, pinned, pinned.pin.focus), timed_out: false } };
    }
    if (now >= this.deadline) {
      const asleep = apps.filter(({ idle }) => idle).map(({ appId }) => appId);
      return { ...TIMED_OUT, value: { ...TIMED_OUT.value, ...(asleep.length > 0 && { asleep }) } };
    }
    // An app that is being paired brings a pin with it.
    if (isPairing || unread.length > 0) return undefined;
    if (apps.length === 0) return NOTHING_PAIRED;
    if (standings.every((standing) => standing === "idle")) return ALL_ASLEEP;
    return standings.every((standing) => standing === "closed") ? ALL_CLOSED : undefined;
  }

  /** Watches just these apps from now on. */
  #watch(apps: Pairing[]): AppWatch[] {
    for (const [pairingId, watch] of this.#watches) {
      if (apps.some(({ id }) => id === pairingId)) continue;
      watch.stop();
      this.#watches.delete(pairingId);
    }
    return apps.map((pairing) => {
      const watch =
        this.#watches.get(pairing.id) ?? new AppWatch(this.turn, pairing, this.deadline, this.wake);
      this.#watches.set(pairing.id, watch);
      watch.update(pairing);
      return watch;
    });
  }
}

export const waitForFocus = hubTool({
  ...inOneApp,

  async run({ timeout_s = WAIT_DEFAULT_S }, turn, context) {
    const deadline = context.core.clock.now() + timeout_s * 1000;
    const { value, bare } = await withWaitSlot(context, (waitId, nextChange, wake) =>
      new Wait(turn, context, deadline, wake).run(waitId, nextChange),
    );
    // It may have lost its place at the last moment.
    if (bare) Object.assign(turn, { bare, delivers: [] });
    return value;
  },
});
