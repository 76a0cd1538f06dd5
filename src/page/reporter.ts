import type { PageReport } from "../protocol/messages.js";
import type { ViewReport } from "../protocol/payloads.js";
import { type PinState, thingsOf } from "../protocol/pins.js";
import type { ScreenDigests } from "./address.js";
import type { Drops } from "./drops.js";
import type { Link } from "./link.js";
import { randomId } from "./random.js";
import type { PageSession } from "./session.js";

/** The most drops that a report may list. */
const MAX_DROPS = 100;

/** Where the page is now. */
export interface PageLocation
  extends Pick<PageReport, "visible" | "view" | "reads" | "groupKind">, ScreenDigests {
  /** The whole address, which is neither stored nor sent. */
  href: string;
  /** The address as agents may see it, known even when `view` is withheld. */
  appUrl: ViewReport["app_url"];
}

export type Locate = () => PageLocation;

const idsOf = (pin: PinState | null): string[] => [
  ...thingsOf(pin).map(({ drop }) => drop),
  ...(pin?.note ? [pin.note] : []),
];

/** Keeps every backend told of where the page is, and of which drops it holds. */
export class Reporter {
  readonly #pageId = randomId();
  #reported = "";
  #seenView: ViewReport | null = null;

  constructor(
    private readonly session: PageSession,
    private readonly drops: Drops,
    readonly locate: Locate,
  ) {
    const lastPins = new WeakMap<Link, string[]>();
    session.statusWatchers.add((link) => link.status === "online" && this.report(true));
    session.messageWatchers.add((message, link) => {
      if (message.type !== "state") return;
      const pins = message.state.agents.flatMap(({ grants }) => grants.flatMap(({ pin }) => idsOf(pin)));
      drops.prune(link.transport.name, lastPins.get(link) ?? [], pins);
      lastPins.set(link, pins);
      this.report();
    });
  }

  /** Sends nothing that the backends know already, unless `again`. */
  report(again = false): void {
    if (!this.session.links.some((link) => link.status === "online")) return;
    const { visible, view, reads, groupKind, address } = this.locate();
    // A hidden page keeps the view that the person last saw.
    if (visible || !view) this.#seenView = view;
    const report: PageReport = {
      type: "report",
      pageId: this.#pageId,
      visible,
      view: this.#seenView,
      reads,
      groupKind,
      holds: this.drops.held().slice(0, MAX_DROPS),
      shows: this.drops.madeAt(address).slice(0, MAX_DROPS),
    };
    const text = JSON.stringify(report);
    if (again || text !== this.#reported) for (const link of this.session.links) link.send(report);
    this.#reported = text;
  }
}
