import { parseFocusAttributes, parseTarget, type Target, targetKey } from "../protocol/target.js";
import { matchesOf, regionAt, regionSpot, targetByRules } from "./declared.js";
import { type Box, boxOf, contains, elementsAt, isCovered, type Point, styleOf } from "./geometry.js";
import type { Marking, Spot } from "./marking.js";
import { isClaimed, isOwnUi } from "./own-ui.js";
import { allRoots, type Root } from "./roots.js";
import { tolerate } from "./tolerate.js";
import { lineage } from "./tree.js";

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
    return unhittable([top]) ?? beneath.find(isInner) ?? outer ?? unhittable(line);
  }

  /** The innermost target that holds `inner`. */
  around(inner: Element | undefined, point?: Point): Spot | undefined {
    for (const element of lineage(inner)) {
      const spot = (point && regionAt(this.marking, element, point)) ?? this.spotOf(element);
      if (spot) return this.marking.accepts(element) ? spot : undefined;
    }
    return undefined;
  }

  /** Whether the spot is still drawn, and still means its target. Lists reuse their nodes for other keys. */
  holds(spot: Spot): boolean {
    const now = spot.regions ? this.marking.regions.has(spot.regions) && spot : this.spotOf(spot.element);
    return !!now && targetKey(now.target) === targetKey(spot.target) && !!boxOfSpot(spot);
  }

  /** What shows `target`. With `loosely`, any part of the same kind and id will do if the whole is not marked. */
  find(target: Target, roots: Iterable<Root> = allRoots(), loosely = false): Spot | undefined {
    const key = targetKey(target);
    let similar: Spot | undefined;
    for (const spot of this.#candidates(target, roots)) {
      const isExact = targetKey(spot.target) === key;
      const isSimilar = loosely && spot.target.kind === target.kind && spot.target.id === target.id;
      if (!(isExact || isSimilar) || !this.marking.accepts(spot.element) || !boxOfSpot(spot)) continue;
      if (isExact) return spot;
      similar ??= spot;
    }
    return similar;
  }

  *#candidates(target: Target, roots: Iterable<Root>): Generator<Spot> {
    const { id, kind, part } = target;
    for (const root of roots) {
      const select = (selector: string): Element[] => [...root.querySelectorAll(selector)];
      // The grammar has no quote or backslash, so a key is safe inside a selector's string.
      const elements = select(`[data-focus*="${id ?? kind}" i]`).filter(
        (element) => !id || element.getAttribute("data-focus")!.trimEnd().endsWith(id),
      );
      const parts = part ? select(`[data-focus-part*="${part.split(":")[0]}" i]`) : [];
      for (const element of elements.concat(parts, matchesOf(this.marking, root, id))) {
        const spot = this.spotOf(element);
        if (spot) yield spot;
      }
    }
    // Last, since a callback may look at the id alone.
    for (const regions of this.marking.regions) yield regionSpot(regions, target);
  }

  /** The target that this very element is marked with. */
  spotOf(element: Element): Spot | undefined {
    const target = this.#targetOf(element);
    return target && { element, target };
  }

  #targetOf(element: Element): Target | undefined {
    const focus = element.getAttribute("data-focus");
    const part = element.getAttribute("data-focus-part");
    const params = element.getAttribute("data-focus-params");
    // React Aria's components write "true" here for another purpose.
    if (focus?.trim() && focus !== "true" && focus !== "false")
      return tolerate(element, () => parseFocusAttributes(focus, part, params));
    const ruled = targetByRules(this.marking, element);
    if (!part?.trim()) return ruled;
    // A part with no key of its own is a part of the target around it.
    const whole = ruled ?? this.around(lineage(element)[1])?.target;
    return (
      whole &&
      tolerate(element, () => {
        const own = parseFocusAttributes(`${whole.kind}:part`, part, params);
        return parseTarget({ ...whole, part: own.part, params: { ...whole.params, ...own.params } });
      })
    );
  }

  /** The browser's hit test misses what takes no pointer events, as many disabled buttons do. */
  #unhittableIn(parent: Element, point: Point): Spot | undefined {
    const holder = parent.shadowRoot ?? parent;
    if (holder.childElementCount > MAX_CHILDREN_MEASURED) return undefined;
    // Not by `children`, which a form's field of that name hides.
    for (let child = holder.lastElementChild; child; child = child.previousElementSibling) {
      const { pointerEvents, opacity } = styleOf(child);
      // A closed menu is often just that, and transparent.
      if (isClaimed(child) || pointerEvents !== "none" || opacity === "0") continue;
      const box = boxOf(child);
      if (!box || !contains(box, point)) continue;
      const spot =
        this.#unhittableIn(child, point) ?? regionAt(this.marking, child, point) ?? this.spotOf(child);
      if (spot && this.marking.accepts(child)) return spot;
    }
    return undefined;
  }
}
