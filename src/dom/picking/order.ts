// Goes through a page by keyboard, from one thing to the next, where anything may be pointed at.
import { listedRegions } from "../declared.js";
import { boxOfSpot, type Finder } from "../finder.js";
import type { Spot, Step } from "../marking.js";
import { isClaimed } from "../own-ui.js";
import { canSee } from "../reveal.js";
import { innerRoot } from "../roots.js";
import { flatParent, lineage, matches, unshadowed } from "../tree.js";

/** Looking for the first thing in sight gives up after this many, and takes the first of all. */
const MAX_LOOKED_AT = 5_000;

function childrenOf(element: Element): Element[] {
  const assigned = (unshadowed(element) as Partial<HTMLSlotElement>).assignedElements?.() ?? [];
  return assigned.length > 0 ? assigned : [...unshadowed(innerRoot(element) ?? element).children];
}

const isLeaf = (element: Element): boolean =>
  matches(element, "img,svg,canvas,video,input,select,textarea,[data-focus]") ||
  [...unshadowed(element).childNodes].some(
    (child) => child.nodeType === Node.TEXT_NODE && child.nodeValue!.trim(),
  );

/** The elements that draw something themselves, in or against the page's order. */
function* leavesIn(elements: Element[], isBackward: boolean): Generator<Element> {
  for (const element of isBackward ? elements.reverse() : elements) {
    if (isClaimed(element) || getComputedStyle(element).display === "none") continue;
    if (isLeaf(element)) yield element;
    yield* leavesIn(childrenOf(element), isBackward);
  }
}

/** Those after `from` and then, starting over, all of `top`. */
function* leavesAfter(from: Element | undefined, top: Element, isBackward: boolean): Generator<Element> {
  for (let at = from; at && at !== top; at = flatParent(at) ?? undefined) {
    const siblings = childrenOf(flatParent(at) ?? top);
    const index = siblings.indexOf(at);
    yield* leavesIn(
      isBackward ? siblings.slice(0, Math.max(index, 0)) : siblings.slice(index + 1),
      isBackward,
    );
  }
  yield* leavesIn(childrenOf(top), isBackward);
}

export function stepFrom(
  finder: Finder,
  current: Spot | undefined,
  { isBackward, isToEnd, within }: Step,
): Spot | undefined {
  const top = within ?? unshadowed(document).body;
  const regionsOf = (element: Element): Spot[] => {
    const regions = listedRegions(finder.marking, element).filter((region) => boxOfSpot(region));
    return isBackward ? regions.reverse() : regions;
  };
  const from = isToEnd ? undefined : current;
  if (from?.regions) {
    const regions = regionsOf(from.element);
    const next =
      regions[regions.findIndex(({ target }) => JSON.stringify(target) === JSON.stringify(from.target)) + 1];
    if (next) return next;
  }

  const around = lineage(from?.element);
  const wantsSight = !current && !isToEnd;
  let first: Spot | undefined;
  let lookedAt = 0;
  for (const leaf of leavesAfter(from?.element, top, isBackward)) {
    if (wantsSight && first && lookedAt++ > MAX_LOOKED_AT) break;
    if (wantsSight && first && unshadowed(leaf).getBoundingClientRect().bottom < 0) continue;
    const spot = regionsOf(leaf)[0] ?? finder.around(leaf) ?? finder.unmarkedAround(leaf);
    if (!spot || around.includes(spot.element) || !boxOfSpot(spot)) continue;
    if (!wantsSight || canSee(spot)) return spot;
    first ??= spot;
  }
  return first ?? current;
}
