import type { ControlledCall } from "../protocol/control.js";
import { ApcError } from "../protocol/errors.js";
import { copyOf } from "../protocol/json.js";
import type { PageCall, PinState, Reading } from "../protocol/messages.js";
import { parseTarget, type Target, type TargetInit } from "../protocol/target.js";
import type { Asker } from "./access.js";
import { linkBackTo } from "./address.js";
import type { Drops } from "./drops.js";
import { randomId } from "./random.js";
import type { Reporter } from "./reporter.js";
import type { PageSession } from "./session.js";

/** A slow resolver delays a pin by no more than this; its answer is kept when it comes. */
const RESOLVER_PATIENCE_MS = 500;

export interface ResolverContext extends Pick<ControlledCall, "sees"> {
  grantId: string;
  /** What the agent is limited to, or null. Give nothing outside it. */
  scope: string | null;
}

/** Gives the data behind a key, as JSON. Throw an `ApcError` to refuse in your own words. */
export type Resolver = (target: Target, context: ResolverContext) => unknown;

/** What is on screen. A `Place` is whatever shows a target there. */
export interface Surface<Place> {
  /** Gives `preferred` if that still shows the target. */
  find(target: Target, preferred?: Place): Place | undefined;
  /** Leaves out the kinds that are off for this agent. */
  read(place: Place, asker: Asker): Pick<Reading, "data" | "truncated">;
  resolver(kind: string): Resolver | undefined;
  sees(asker: Asker): ResolverContext["sees"];
}

/** What is on screen may show more than a scope or a pack holds. */
const isShielded = ({ scope, narrowing }: Asker): boolean => scope !== null || !!narrowing?.pack;

/** Makes pins, and answers `read_target` from the page that each was dropped on. */
export class Pins<Place> {
  #session: PageSession;
  #drops: Drops;
  #reporter: Reporter;
  #surface: Surface<Place>;
  #dropped = new Map<string, { drop: string; place?: Place }>();

  constructor(session: PageSession, drops: Drops, reporter: Reporter, surface: Surface<Place>) {
    this.#session = session;
    this.#drops = drops;
    this.#reporter = reporter;
    this.#surface = surface;
  }

  /** `preferred` is the place that was dropped on. */
  async pin(grantId: string, init: TargetInit, preferred?: Place): Promise<void> {
    const session = this.#session;
    const target = parseTarget(init);
    const place = this.#surface.find(target, preferred);
    const { address, route, href, appUrl, view } = this.#reporter.locate();
    const grant = session.grant(grantId);
    const { scope = null, narrowing } = grant ?? {};
    const drop = randomId();
    const record = { via: (grant?.link ?? session.home)?.transport.name ?? "", at: Date.now() };
    this.#dropped.set(grantId, { drop, place });
    this.#drops.places.set(drop, { ...record, address, route, appUrl });
    this.#drops.links.set(drop, { ...record, url: linkBackTo(href) });

    const holding = this.#readLive(target, place, { grantId, scope, narrowing }).then(
      (reading) => {
        if (!reading || !this.#drops.places.get(drop)) return;
        this.#drops.readings.set(drop, { ...record, scope, revision: narrowing?.revision, reading });
        this.#reporter.report();
      },
      // The agent hears of a failing resolver when it reads.
      () => {},
    );
    await atMost(RESOLVER_PATIENCE_MS, holding);
    // A later drop overtook this one while its resolver ran, and must stay the pin.
    if (this.#dropped.get(grantId)?.drop !== drop) return this.#drops.forget(drop);

    this.#reporter.report();
    try {
      await session.request("pin", { grantId, target, drop, view });
    } catch (error) {
      // With no answer it may have been pinned all the same.
      if ((error as ApcError).code !== "offline") this.#drops.forget(drop);
      this.#reporter.report();
      throw error;
    }
  }

  /** Whether the pin's key means that pin on the screen that is showing. */
  appliesHere(pin: PinState): boolean {
    const here = this.#reporter.locate();
    const place = this.#drops.places.get(pin.drop);
    // Two screens may be masked alike, which only the browser that made the drop can tell.
    return (
      pin.appWide ||
      (place ? place.route === here.route && place.appUrl === here.appUrl : pin.appUrl === here.appUrl)
    );
  }

  /** The very place that a drop was made on, if it was made in this document. */
  placeOf(grantId: string, drop: string | null): Place | undefined {
    const dropped = this.#dropped.get(grantId);
    return dropped?.drop === drop ? dropped.place : undefined;
  }

  async read(call: PageCall<"read_target">): Promise<Reading> {
    const { target, drop } = call.args;
    const drops = this.#drops;
    const { address, reads } = this.#reporter.locate();
    if (drop === null && reads !== "marked") {
      throw new ApcError("permission_denied", "Only your pin can be read. Ask the person to point at this.");
    }
    const held = drop === null ? undefined : drops.readings.get(drop);
    const hasResolver = !!this.#surface.resolver(target.kind);
    // A resolver that is not registered yet, as just after a reload, does not hand its kind to the DOM.
    const needsResolver = hasResolver || isShielded(call) || held?.reading.source === "resolver";

    if ((drop === null || drops.places.get(drop)?.address === address) && hasResolver === needsResolver) {
      const place = this.#surface.find(target, this.placeOf(call.grantId, drop));
      const reading = place && (await this.#readLive(target, place, call));
      if (reading) return reading;
    }
    if (
      held?.scope === call.scope &&
      held.revision === call.narrowing?.revision &&
      (held.reading.source === "resolver") === needsResolver
    ) {
      return { ...held.reading, held: true };
    }
    throw isShielded(call) && (held || !hasResolver)
      ? new ApcError("permission_denied", "Your access is limited, and this page cannot read that within it.")
      : new ApcError("target_gone", "That is not on the page now. Ask the person to point at it again.");
  }

  async #readLive(target: Target, place: Place | undefined, asker: Asker): Promise<Reading | undefined> {
    const { grantId, scope } = asker;
    const resolver = this.#surface.resolver(target.kind);
    if (resolver) {
      const data = await resolver(target, { grantId, scope, sees: this.#surface.sees(asker) });
      // A copy, so that what is held stays as it was at the drop.
      return { data: copyOf(data), source: "resolver" };
    }
    return place && !isShielded(asker)
      ? { ...this.#surface.read(place, asker), source: "element" }
      : undefined;
  }
}

function atMost(limitMs: number, work: Promise<void>): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, limitMs);
    void work.finally(() => {
      clearTimeout(timer);
      resolve();
    });
  });
}
