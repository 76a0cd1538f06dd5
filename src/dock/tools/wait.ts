// One wait over all of an agent's apps. Whatever they deliver is stored first, and the wait reads it there,
// so a pin that this wait does not hand over is kept for the next.
import {
  type EngineTool,
  hasLapsed,
  isUnread,
  noFocus,
  type PinWatch,
  TIMED_OUT,
  type ToolAnswer,
  waitForFocusBy,
} from "../../engine/index.js";
import type { DockAgent } from "../agents.js";
import { focusForAgent } from "../apps/next-call.js";
import type { Hub } from "../hub.js";
import type { Dock, Pairing } from "../record.js";
import { AppWatch } from "./app-watch.js";
import { NO_APPS } from "./current-view.js";
import { agentOf, isLive, pinnedAmong } from "./pins.js";

type Parts = Pick<Hub, "core" | "docks" | "trust" | "apps">;

/** A pin that the hub holds may since have been moved. Its app has this long to say so. */
const LOOK_MS = 800;
/** A page with no server connects only once it is paired, and is not taken for closed before it has had this long. */
const CONNECT_MS = 10_000;

function connectingForMs(apps: Pairing[], now: number): number {
  const ends = apps.map(({ kind, pairedAt = 0, pin }) =>
    kind === "page" && !pin ? pairedAt + CONNECT_MS : 0,
  );
  return Math.max(0, ...ends.filter((end) => !hasLapsed(end, CONNECT_MS, now)).map((end) => end - now));
}

const ALL_ASLEEP = noFocus(
  "The apps are asleep, and wake when the person opens them. Go back to the person.",
  {
    page_open: false,
    idle: true,
  },
);
const ALL_CLOSED = noFocus("No page of any app is open. Go back to the person.", { page_open: false });
const NOTHING_PAIRED = noFocus(NO_APPS, { page_open: false });

class AllAppsWatch implements PinWatch<Dock> {
  readonly #watches = new Map<string, AppWatch>();
  readonly #lookedBy: number;

  constructor(
    private readonly hub: Parts,
    private readonly agent: DockAgent,
    private readonly deadline: number,
    private readonly wake: () => void,
  ) {
    this.#lookedBy = hub.core.clock.steady() + LOOK_MS;
  }

  read(): Promise<Dock> {
    return this.hub.docks.read(this.agent.ownerId);
  }

  async judge(dock: Dock, { isOver }: { isOver: boolean }): Promise<ToolAnswer | number> {
    const { core, docks, trust } = this.hub;
    const now = core.clock.steady();
    const isMine = ({ agent }: { agent: string }): boolean => agent === this.agent.id;
    const apps = dock.pairings.filter((pairing) => isMine(pairing) && isLive(trust, pairing));
    const watches = this.#watch(apps);
    const unread = pinnedAmong(apps, docks.clock.now()).filter((app) => isUnread(app) && !app.idle);
    const pinned = unread.find(({ id }) => now >= this.#lookedBy || this.#watches.get(id)?.looked);
    if (pinned) {
      const value = { focus: await focusForAgent(this.hub, pinned, pinned.pin.focus), timed_out: false };
      return { value, delivers: [pinned], suggestsWaiting: watches.some((watch) => watch.suggestsWaiting) };
    }
    if (isOver) {
      const asleep = apps.filter(({ idle }) => idle).map(({ appId }) => appId);
      return { ...TIMED_OUT, value: { ...TIMED_OUT.value, ...(asleep.length > 0 && { asleep }) } };
    }
    const connectedBy = now + connectingForMs(apps, core.clock.now());
    const nextLook = Math.min(...[this.#lookedBy, connectedBy].filter((moment) => moment > now));
    // An app that is being paired brings a pin with it.
    const isPairing = [...dock.pairings, ...dock.requests, ...dock.tickets].some(
      (each) => isMine(each) && each.until,
    );
    if (isPairing || now < connectedBy || unread.length > 0) return nextLook;
    if (apps.length === 0) return NOTHING_PAIRED;
    if (watches.every(({ status }) => status === "idle")) return ALL_ASLEEP;
    return watches.every(({ status }) => status === "closed") ? ALL_CLOSED : nextLook;
  }

  stop(): void {
    this.#watch([]);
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
        this.#watches.get(pairing.id) ??
        new AppWatch(this.hub, this.agent, pairing, this.deadline, this.wake);
      this.#watches.set(pairing.id, watch);
      watch.update(pairing);
      return watch;
    });
  }
}

export const waitInAllApps = (hub: Parts): EngineTool =>
  waitForFocusBy((context, deadline, wake) => new AllAppsWatch(hub, agentOf(context), deadline, wake));
