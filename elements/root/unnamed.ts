// Loads for a page on which what has no id may be pointed at.
import type { Finder } from "../../src/dom/finder.js";
import type { Spot, UnnamedThings } from "../../src/dom/marking.js";
import { Anchor, type StoredAnchor } from "../../src/dom/picking/anchors.js";
import { stepFrom } from "../../src/dom/picking/order.js";
import { pick } from "../../src/dom/picking/picker.js";
import { resize } from "../../src/dom/picking/resizing.js";
import { sortOf } from "../../src/dom/picking/shapes.js";
import { FlatTree } from "../../src/dom/rendering/flat-tree.js";
import { allRoots, type Root } from "../../src/dom/roots.js";
import { Censor } from "../../src/dom/secrets/censor.js";
import { findNumbers } from "../../src/dom/secrets/numbers.js";
import { digestOf } from "../../src/page/digest.js";
import type { Drops } from "../../src/page/drops.js";
import { randomId } from "../../src/page/random.js";
import { OPAQUE, type Target, UNMARKED_KIND } from "../../src/protocol/target.js";
import type { RootHost } from "../shared/declarations.js";

/** More than all of a person's agents can have pinned that are still worth following. */
const MAX_ANCHORS = 400;
/** A search that found nothing is not repeated until this many times its own length has passed. */
const SEARCH_PAUSE = 10;

/** Gives opaque keys to what has no id, and finds each again by an anchor that is set when it is pinned. */
export class Unnamed implements UnnamedThings {
  readonly resize = resize;
  readonly step: UnnamedThings["step"] = (from, step) => stepFrom(this.finder, from, step);

  readonly #anchors = new Map<string, { anchor: Anchor; target: Target; searchAfter: number }>();
  /** The keys of what has only been aimed at. */
  readonly #loose = new WeakMap<Element, Spot>();
  #lastPick?: { hit: Element; at: number; thing?: Element };

  constructor(
    private readonly root: Pick<RootHost, "pointing">,
    private readonly drops: Drops,
    private readonly finder: Finder,
  ) {}

  get anyContent(): boolean {
    return this.root.pointing === "any";
  }

  /** No author chose this content, so account and identity numbers stay out of it too. */
  censor(): Censor {
    return new Censor(findNumbers);
  }

  pick(hit: Element): Element | undefined {
    const at = performance.now();
    // A drag asks about the same element on many frames in a row.
    if (this.#lastPick?.hit !== hit || at - this.#lastPick.at > 250)
      this.#lastPick = { hit, at, thing: pick(hit) };
    return this.#lastPick.thing;
  }

  spotOf(element: Element, kind = UNMARKED_KIND): Spot {
    for (const { anchor, target } of this.#anchors.values())
      if (anchor.element === element && target.kind === kind && anchor.holds())
        return { element, target, isUnnamed: true };
    let spot = this.#loose.get(element);
    if (spot?.target.kind !== kind) {
      const part = kind === UNMARKED_KIND ? sortOf(new FlatTree().nodeOf(element)) : null;
      spot = {
        element,
        target: { kind, id: OPAQUE + randomId().slice(0, 12), part, params: null },
        isUnnamed: true,
      };
      this.#loose.set(element, spot);
    }
    return spot;
  }

  /** From now on its key follows what it shows, and no longer its node. */
  anchor({ element, target }: Spot): { target: Target; stored: StoredAnchor } {
    this.#loose.delete(element);
    const anchor = this.#anchors.get(target.id!)?.anchor ?? Anchor.at(element, allRoots(), digestOf);
    this.#anchors.delete(target.id!);
    this.#anchors.set(target.id!, { anchor, target, searchAfter: 0 });
    if (this.#anchors.size > MAX_ANCHORS) this.#anchors.delete(this.#anchors.keys().next().value!);
    return { target, stored: anchor.stored };
  }

  holds({ element, target }: Spot): boolean {
    const anchor = this.#anchors.get(target.id!)?.anchor;
    return anchor
      ? anchor.element === element && anchor.holds()
      : this.#loose.get(element)?.target.id === target.id;
  }

  find({ id, kind }: Target, roots: Iterable<Root>, isHurried: boolean): Spot | undefined {
    const known = this.#anchors.get(id!) ?? this.#restore(id!);
    if (known?.target.kind !== kind) return undefined;
    const { anchor, target } = known;
    if (!anchor.holds()) {
      const start = performance.now();
      const all = [...roots];
      if (isHurried && start < known.searchAfter) return undefined;
      if (!anchor.search(all)) {
        known.searchAfter = start + Math.min((performance.now() - start) * SEARCH_PAUSE, 200);
        return undefined;
      }
    }
    return { element: anchor.element!, target, isUnnamed: true };
  }

  /** After a reload. */
  #restore(id: string): { anchor: Anchor; target: Target; searchAfter: number } | undefined {
    const { trails } = this.drops;
    for (const drop of trails.drops()) {
      const saved = trails.get(drop)?.anchor as ReturnType<Unnamed["anchor"]> | undefined;
      if (saved?.target.id === id)
        this.#anchors.set(id, {
          anchor: new Anchor(digestOf, saved.stored),
          target: saved.target,
          searchAfter: 0,
        });
    }
    return this.#anchors.get(id);
  }
}
