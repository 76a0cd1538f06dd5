import { isOpaque, isSameThing, splitFocusAttributes, type Target, targetKey } from "../protocol/target.js";
import { listedRegions, matchesOf, regionAt, regionSpot, spotByRules } from "./declared.js";
import { type Box, boxOf, contains, elementsAt, isCovered, type Point, styleOf } from "./geometry.js";
import type { Marking, Resizing, Spot } from "./marking.js";
import { isClaimed, isOwnUi } from "./own-ui.js";
import { allRoots, type Root, RootList } from "./roots.js";
import { tolerate } from "./tolerate.js";
import { attribute, lineage, unshadowed } from "./tree.js";

/** Looking for children that take no pointer events measures each, so long lists are left out. */
const MAX_CHILDREN_MEASURED = 64;

/** Where a spot is now, or undefined if it is not drawn. */
export function boxOfSpot({ element, within }: Spot, isKnownVisible?: boolean): Box | undefined {
  const box = boxOf(element, isKnownVisible);
  return box && within ? within(box) : box;
}

/** Finds targets by point and by key. It keeps no index, so it costs the page nothing between look-ups. */
export class Finder {
  constructor(readonly marking: Marking) {}

  /** The innermost target at a point of the viewport. */
  at(point: Point, stack = elementsAt(point)): Spot | undefined {
    const top = stack[0];
    if (!top || isOwnUi(top)) return undefined;
    const line = lineage(top);
    const outer = this.around(top, point);
    // Charts and cards lay clear shapes and links over their content to catch the pointer.
    const beneath = stack.flatMap(
      (element) => (!line.includes(element) && this.around(element, point)) || [],
    );
    const isInner = ({ element }: Spot): boolean =>
      (!outer || lineage(element).indexOf(outer.element) > 0) && !isCovered(element, point);
    const unhittable = (parents: Element[]): Spot | undefined =>
      parents.flatMap((parent) => this.#unhittableIn(parent, point) ?? []).find(isInner);
    return (
      unhittable([top]) ?? beneath.find(isInner) ?? outer ?? unhittable(line) ?? this.unmarkedAround(top)
    );
  }

  /** The innermost target that holds `inner`. */
  around(inner: Element | undefined, point?: Point): Spot | undefined {
    for (const element of lineage(inner)) {
      const spot = (point && regionAt(this.marking, element, point)) ?? this.spotOf(element);
      if (spot) return this.marking.accepts(element) ? spot : undefined;
    }
    return undefined;
  }

  /** The unmarked thing that a person means who points at `hit`, where the author allows that. */
  unmarkedAround(hit: Element): Spot | undefined {
    const { unnamed, accepts } = this.marking;
    const element = unnamed?.anyContent && accepts(hit) ? unnamed.pick(hit) : undefined;
    return element && unnamed!.spotOf(element);
  }

  /** The next thing around a spot, or inside it, where anything may be pointed at. */
  resize(spot: Spot, direction: Resizing, hit?: Element): Spot | undefined {
    const { unnamed, accepts } = this.marking;
    if (!unnamed?.anyContent) return undefined;
    const element =
      spot.regions && direction === "wider" ? spot.element : unnamed.resize(spot.element, direction, hit);
    return element && accepts(element) ? (this.spotOf(element) ?? unnamed.spotOf(element)) : undefined;
  }

  /** Whether the spot is still drawn, and still means its target. Lists reuse their nodes for other keys. */
  holds(spot: Spot): boolean {
    if (spot.isUnnamed) return !!this.marking.unnamed?.holds(spot) && !!boxOfSpot(spot);
    const now = spot.regions ? this.marking.regions.has(spot.regions) && spot : this.spotOf(spot.element);
    return !!now && targetKey(now.target) === targetKey(spot.target) && !!boxOfSpot(spot);
  }

  /** What shows `target`. With `loosely`, any part of it will do if the whole is not marked. */
  find(target: Target, roots: Iterable<Root> = allRoots(), loosely = false): Spot | undefined {
    const unnamed = isOpaque(target) && this.marking.unnamed?.find(target, roots, roots instanceof RootList);
    if (unnamed) return unnamed;
    const key = targetKey(target);
    let similar: Spot | undefined;
    for (const spot of this.#candidates(target, roots)) {
      const isExact = targetKey(spot.target) === key;
      const isSimilar = loosely && isSameThing(target, spot.target);
      if (!(isExact || isSimilar) || !this.marking.accepts(spot.element) || !boxOfSpot(spot)) continue;
      if (isExact) return spot;
      similar ??= spot;
    }
    return similar;
  }

  *#candidates(target: Target, roots: Iterable<Root>): Generator<Spot> {
    const { kind, part } = target;
    const written = this.marking.asWritten(target);
    // An opaque id that this document has not met yet may stand for any other.
    const id = isOpaque(written) ? undefined : written.id;
    for (const root of roots) {
      const select = (selector: string): Element[] => [...unshadowed(root).querySelectorAll(selector)];
      // The grammar has no quote or backslash, so a key is safe inside a selector's string.
      const elements = select(`[data-focus*="${(!isOpaque(target) && id) || kind}" i]`).filter(
        (element) => !id || attribute(element, "data-focus").endsWith(id),
      );
      const parts = part ? select(`[data-focus-part*="${part.split(":")[0]}" i]`) : [];
      for (const element of elements.concat(parts, matchesOf(this.marking, root, id))) {
        const spot = this.spotOf(element);
        if (spot && !spot.standsFor) yield spot;
      }
    }
    // Last, since a callback may look at the id alone.
    for (const regions of this.marking.regions) {
      // Listing its regions is how a canvas tells of their ids.
      if (id === undefined) listedRegions(this.marking, regions.element);
      if (!isOpaque(this.marking.asWritten(target))) yield regionSpot(this.marking, regions, target);
    }
  }

  /** The target that this very element is marked with. */
  spotOf(element: Element): Spot | undefined {
    const { keyOf } = this.marking;
    const [focus, part, params] = ["", "-part", "-params"].map((end) =>
      attribute(element, `data-focus${end}`),
    );
    // React Aria's components write "true" here for another purpose.
    if (focus && focus !== "true" && focus !== "false")
      return tolerate(element, () => ({ element, target: keyOf(splitFocusAttributes(focus, part, params)) }));
    const ruled = spotByRules(this.marking, element);
    if (!part || ruled?.isUnnamed) return ruled;
    // A part with no key of its own is a part of the target around it.
    const whole = ruled ?? this.around(lineage(element)[1]);
    if (!whole || whole.isUnnamed) return undefined;
    return tolerate(element, () => {
      const own = splitFocusAttributes("", part, params);
      return {
        element,
        target: keyOf({ ...whole.target, part: own.part, params: { ...whole.target.params, ...own.params } }),
      };
    });
  }

  /** The browser's hit test misses what takes no pointer events, as many disabled buttons do. */
  #unhittableIn(parent: Element, point: Point): Spot | undefined {
    const holder = unshadowed(unshadowed(parent).shadowRoot ?? parent);
    if (holder.childElementCount > MAX_CHILDREN_MEASURED) return undefined;
    for (
      let child = unshadowed(holder).lastElementChild;
      child;
      child = unshadowed(child).previousElementSibling
    ) {
      const style = styleOf(child);
      // A closed menu is often just that, and transparent.
      if (style.pointerEvents !== "none" || style.opacity === "0" || isClaimed(child)) continue;
      const box = boxOf(child);
      if (!box || !contains(box, point)) continue;
      const spot =
        this.#unhittableIn(child, point) ?? regionAt(this.marking, child, point) ?? this.spotOf(child);
      if (spot && this.marking.accepts(child)) return spot;
    }
    return undefined;
  }
}
