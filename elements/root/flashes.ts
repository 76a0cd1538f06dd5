import type { Finder } from "../../src/dom/finder.js";
import type { Spot } from "../../src/dom/marking.js";
import { RootList } from "../../src/dom/roots.js";
import type { Pins } from "../../src/page/pins.js";
import type { PageSession } from "../../src/page/session.js";
import type { CallPresence } from "../../src/protocol/payloads.js";
import { type PinnedThing, thingsOf } from "../../src/protocol/pins.js";
import { presenceIn } from "../../src/protocol/presence.js";
import { isSameThing } from "../../src/protocol/target.js";
import type { Outlines } from "./outlines.js";

interface Needs {
  session: PageSession;
  finder: Finder;
  pins: Pins<Spot>;
  outlines: Outlines;
}

/** The eye follows nothing faster, and each drawing costs the page a frame. */
const GAP_MS = 100;

/** Shows what agents do: at once after a pause, and in steps while calls come in a burst. */
export class Flashes {
  readonly #host: Element;
  readonly #needs: Needs;
  /** Each grant's latest call of each tool, until it is drawn. */
  #undrawn = new Map<string, CallPresence>();
  #isDue = false;
  #drawnAt = -Infinity;

  constructor(host: Element, needs: Needs) {
    this.#host = host;
    this.#needs = needs;
    needs.session.messageWatchers.add((message) => {
      if (message.type !== "presence" || document.hidden) return;
      for (const event of presenceIn(message)) {
        if (!("targets" in event)) continue;
        const targets = (event === message.event && message.named) || event.targets;
        this.#undrawn.set(event.grant_id + event.tool, { ...event, targets });
      }
    });
  }

  readonly drawSoon = (): void => {
    if (this.#isDue) return;
    this.#isDue = true;
    setTimeout(() => this.#draw(), Math.max(0, this.#drawnAt + GAP_MS - performance.now()));
  };

  #draw(): void {
    const events = [...this.#undrawn.values()];
    this.#undrawn.clear();
    this.#isDue = false;
    this.#drawnAt = performance.now();
    this.#needs.session.notify();
    if (this.#host.isConnected) for (const event of events) this.#flash(event);
  }

  /** Outlines what an agent has just read or changed. */
  #flash(event: CallPresence): void {
    const grant = this.#needs.session.grant(event.grant_id);
    if (!grant || event.tool === "point_at") return;
    const { pins, finder, outlines } = this.#needs;
    const { agent, pin } = grant;
    const things = thingsOf<PinnedThing>(pin);
    const roots = new RootList();
    // Presence names no part, so what is pinned is looked for by its pin, which has it.
    const wasRead = (thing: PinnedThing): boolean =>
      (event.tool === "read_target" || thing.appWide) &&
      (thing.target.id === null
        ? event.tool === "read_target" && (things.length > 1 || event.count === 0)
        : event.targets.some((ref) => isSameThing(ref, thing.target)));
    const read = things.filter(wasRead);
    const unpinned = event.targets.filter((ref) => !read.some((thing) => isSameThing(ref, thing.target)));
    const spots = [
      ...read.map((thing) => pins.find(thing)),
      ...unpinned.map((ref) => finder.find({ part: null, params: {}, ...ref }, roots, true)),
    ].flatMap((spot) => spot ?? []);
    if (spots.length > 0) outlines.set(`flash ${agent.id}`, agent, spots, "flash");
  }
}
