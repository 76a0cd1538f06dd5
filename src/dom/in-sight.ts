// The marked things that are in the viewport, found without measuring every one of a long list.
import { listedRegions, matchesOf } from "./declared.js";
import { boxOfSpot, type Finder } from "./finder.js";
import { boxOf, portOf } from "./geometry.js";
import type { Spot } from "./marking.js";
import { seenBox } from "./placement.js";
import { allRoots } from "./roots.js";
import { unshadowed } from "./tree.js";

const MAX_MEASURED = 600;
const MAX_SHOWN = 100;

/** A long list is taken to run down the page, so its part in sight is found by halving. */
function nearViewport(elements: Element[]): Element[] {
  let [low, high] = [0, elements.length];
  while (high - low > MAX_MEASURED / 3) {
    const middle = (low + high) >> 1;
    if ((boxOf(elements[middle]!)?.y ?? 0) < 0) low = middle;
    else high = middle;
  }
  return elements.length > MAX_MEASURED ? elements.slice(low, low + MAX_MEASURED) : elements;
}

export function spotsInSight(finder: Finder): Spot[] {
  const { marking } = finder;
  const clip = portOf(unshadowed(document).documentElement);
  const isInSight = (spot: Spot): unknown => {
    const box = boxOfSpot(spot);
    return box && seenBox({ box, clip }) && marking.accepts(spot.element);
  };
  const spots = listedRegions(marking).slice(0, MAX_MEASURED).filter(isInSight);
  // Looking for further roots walks the whole page, so it is left out once there is enough to show.
  for (const root of allRoots()) {
    const marked = [...unshadowed(root).querySelectorAll("[data-focus]")];
    const near = [...nearViewport(marked), ...nearViewport(matchesOf(marking, root))];
    spots.push(...near.flatMap((element) => finder.spotOf(element) ?? []).filter(isInSight));
    if (spots.length >= MAX_SHOWN || marked.length > MAX_MEASURED) break;
  }
  return spots.slice(0, MAX_SHOWN);
}
