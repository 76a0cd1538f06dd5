import { ApcError } from "../protocol/errors.js";
import { MAX_IMAGE_LENGTH } from "../protocol/images.js";
import type { Reading } from "../protocol/messages.js";
import {
  type DroppedThing,
  MAX_PIN_NOTE_LENGTH,
  MAX_PINNED_THINGS,
  type PinnedThing,
  TOO_MANY_THINGS,
} from "../protocol/pins.js";
import type { Target, TargetInit } from "../protocol/target.js";
import { type Asker, isShielded } from "./access.js";
import { linkBackTo } from "./address.js";
import type { DropRecord, Drops } from "./drops.js";
import { keyOf } from "./keys.js";
import { randomId } from "./random.js";
import type { Reporter } from "./reporter.js";
import type { PageSession } from "./session.js";
import type { Picture, Surface } from "./surface.js";

/** A slow resolver delays a pin by no more than this; its answer is kept when it comes. */
const RESOLVER_PATIENCE_MS = 500;

export interface PinOptions {
  /** The person's words about what they pin. They stay in the tab until the agent reads the pin. */
  note?: string;
  /** Adds to the pin, where the default is to replace it. */
  add?: boolean;
}

/** Something to pin, and the place that was dropped on, if there is one. */
export interface Pointed<Place> {
  target: TargetInit;
  place?: Place;
}

/** What a drop leaves in the memory of its document. */
interface Dropped<Place> {
  place?: Place;
  picture?: Picture;
  /** The whole address, which is never stored. */
  href: string;
}

interface Held {
  thing: DroppedThing;
  seen: Promise<unknown>;
  resolved: unknown;
}

/** Makes pins, and finds their things on screen again. */
export class Pins<Place> {
  readonly #dropped = new Map<string, Dropped<Place>>();
  /** Each grant's last change of its pin, which the next one follows. */
  readonly #changes = new Map<string, { ready: Promise<unknown>; overtake(): void }>();

  constructor(
    private readonly session: PageSession,
    private readonly drops: Drops,
    private readonly reporter: Reporter,
    private readonly surface: Surface<Place>,
  ) {
    session.messageWatchers.add(({ type }) => {
      if (type === "state")
        for (const drop of this.#dropped.keys()) if (!drops.trails.get(drop)) this.#dropped.delete(drop);
    });
  }

  /** `replaces` is the drop of a thing in the pin, whose place these take. */
  async pin(
    grantId: string,
    pointed: Pointed<Place>[],
    options: PinOptions & { replaces?: string } = {},
  ): Promise<void> {
    const { session, drops, reporter } = this;
    const { replaces, add = !!replaces } = options;
    if (pointed.length === 0) throw new ApcError("invalid_target", "Give at least one target to pin.");
    if (pointed.length > MAX_PINNED_THINGS)
      throw new ApcError(TOO_MANY_THINGS.error, TOO_MANY_THINGS.message);
    const targets = pointed.map(({ target }) => keyOf(target));
    const note = this.#keepNote(grantId, options.note);
    const { view } = reporter.locate();
    const held = targets.map((target, at) => this.#hold(grantId, target, pointed[at]!.place));
    const [first, ...others] = held.map(({ thing }) => thing);
    const forget = (): void => {
      for (const id of [note, ...held.map(({ thing }) => thing.drop)]) if (id) drops.forget(id);
    };

    // A slow resolver must not let an earlier drop win over a later one.
    const before = this.#changes.get(grantId);
    let isOvertaken = false;
    if (!add) before?.overtake();
    const ready = Promise.all([
      add && before?.ready,
      ...held.map(({ seen }) => seen),
      atMost(
        RESOLVER_PATIENCE_MS,
        held.map(({ resolved }) => resolved),
      ),
    ]);
    const overtake = (): void => {
      isOvertaken = true;
      before?.overtake();
    };
    this.#changes.set(grantId, { ready, overtake });
    await ready;
    if (this.#changes.get(grantId)?.ready === ready) this.#changes.delete(grantId);
    if (isOvertaken) return forget();

    reporter.report();
    try {
      await session.request("pin", {
        grantId,
        ...first!,
        ...(others.length > 0 && { others }),
        view,
        add,
        replaces,
        note,
      });
    } catch (error) {
      // With no answer it may have been pinned all the same.
      if ((error as ApcError).code !== "offline") forget();
      reporter.report();
      throw error;
    }
  }

  /** Keeps what things show now, under `record`, for an agent that has no grant yet. */
  async hold(pointed: Pointed<Place>[], record: DropRecord): Promise<DroppedThing[]> {
    const held = pointed.map(({ target, place }) => this.#hold("", keyOf(target), place, record));
    await Promise.all(held.map(({ seen }) => seen));
    return held.map(({ thing }) => thing);
  }

  /** Gives the pin a note in place of any that it has. Blank text takes it away. */
  async setNote(grantId: string, text: string): Promise<void> {
    const note = this.#keepNote(grantId, text) ?? null;
    this.reporter.report();
    await this.session.request("note-pin", { grantId, note });
  }

  /** What is left of a drop that was made in this document. */
  dropped(drop: string): Dropped<Place> | undefined {
    return this.#dropped.get(drop);
  }

  /** Whether the screen that is showing may have this thing on it. */
  appliesHere(thing: PinnedThing): boolean {
    const here = this.reporter.locate();
    const place = this.drops.places.get(thing.drop);
    // Two screens may be masked alike, which only the browser that made the drop can tell.
    return thing.appWide || (place ? place.route === here.route : thing.appUrl === here.appUrl);
  }

  /** Where a pinned thing is on screen now. Badges, readings and pointing back all go by this. */
  find(thing: PinnedThing, preferred = this.dropped(thing.drop)?.place): Place | undefined {
    if (!this.appliesHere(thing)) return undefined;
    const meansTheSame = thing.appWide || !this.drops.places.get(thing.drop);
    return meansTheSame ? this.surface.find(thing.target, preferred) : this.findDropped(thing, preferred);
  }

  /** Where the very thing that was dropped on is. Under another query a key may mean something else, unless it looks the same. */
  findDropped({ target, drop }: DroppedThing, preferred = this.dropped(drop)?.place): Place | undefined {
    const { address, route } = this.reporter.locate();
    const then = this.drops.places.get(drop);
    const place = then?.route === route ? this.surface.find(target, preferred) : undefined;
    const look = this.drops.trails.get(drop)?.look;
    // A slide or a tab that was left may keep its box, and only be faded out.
    if (!place || (look && this.surface.isHidden(place))) return undefined;
    if (then!.address === address) return place;
    return look && look === this.surface.look(place) ? place : undefined;
  }

  async readNow(target: Target, place: Place, asker: Asker, imageLength: number): Promise<Reading> {
    return this.surface.hasResolver(target.kind)
      ? { data: await this.surface.resolve(target, place, asker, imageLength), source: "resolver" }
      : { ...(await this.surface.read(place, asker)), source: "element" };
  }

  #recordFor(grantId: string): DropRecord {
    const link = this.session.grant(grantId)?.link ?? this.session.home;
    return { via: link?.transport.name ?? "", at: Date.now() };
  }

  #keepNote(grantId: string, written = ""): string | undefined {
    const text = String(written).trim();
    if (text.length > MAX_PIN_NOTE_LENGTH)
      throw new ApcError("note_too_long", `A note holds at most ${MAX_PIN_NOTE_LENGTH} characters.`);
    const id = text ? randomId() : undefined;
    if (id) this.drops.notes.set(id, { ...this.#recordFor(grantId), text });
    return id;
  }

  /** Keeps what a thing shows at this moment, for when it is gone. `thing` is complete once `seen` settles. */
  #hold(grantId: string, target: Target, preferred?: Place, record = this.#recordFor(grantId)): Held {
    const { drops, surface } = this;
    const { address, route, href, appUrl } = this.reporter.locate();
    const { scope = null, narrowing } = this.session.grant(grantId) ?? {};
    const asker = { grantId, scope, narrowing };
    const drop = randomId();
    const place = surface.find(target, preferred);
    const hasResolver = surface.hasResolver(target.kind);
    const shown = isShielded(asker) ? undefined : place;
    const picture = shown && surface.picture(shown, asker);
    const thing: DroppedThing = { target, drop, ...(picture && { extras: true }) };

    this.#dropped.set(drop, { place, picture, href });
    drops.places.set(drop, { ...record, address, route, appUrl });
    const trail = place && { look: surface.look(place), anchor: surface.anchor(place) };
    drops.trails.set(drop, { ...record, url: linkBackTo(href), ...trail });

    const keep = (reading: Reading, selection?: string): void => {
      if (!drops.places.get(drop)) return;
      const revision = narrowing?.revision;
      drops.readings.set(drop, { ...record, scope, revision, reading: { ...reading, selection } });
    };
    const readScreen = async (): Promise<string | undefined> => {
      if (!shown || (hasResolver && !surface.sharesAnyWords())) return undefined;
      const { selection, ...reading } = await surface.read(shown, asker, true);
      // A large thing takes a moment to read, in which a list may have given its node to another.
      if (surface.find(target, shown) !== shown) return undefined;
      if (selection && surface.sharesAnyWords()) thing.extras = true;
      if (!hasResolver) keep({ ...reading, source: "element" }, selection || undefined);
      return selection || undefined;
    };
    const seen = readScreen();
    const resolve = async (): Promise<void> => {
      const data = await surface.resolve(target, place, asker, MAX_IMAGE_LENGTH / 2);
      keep({ data, source: "resolver" }, await seen);
      this.reporter.report();
    };
    // The agent hears of a failing resolver when it reads.
    return { thing, seen, resolved: hasResolver && resolve().catch(() => {}) };
  }
}

function atMost(limitMs: number, work: unknown[]): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, limitMs);
    void Promise.all(work).then(() => {
      clearTimeout(timer);
      resolve();
    });
  });
}
