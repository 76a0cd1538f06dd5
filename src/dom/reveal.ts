import { boxOfSpot } from "./finder.js";
import { boxOf, clipOf, isCovered, portOf, scrollerOf } from "./geometry.js";
import type { Spot } from "./marking.js";
import { seenBox } from "./placement.js";
import { flatParent, lineage, unshadowed } from "./tree.js";

/** Whether the person can see some of the target without scrolling. */
export function canSee(spot: Spot): boolean {
  const box = boxOfSpot(spot);
  const seen = box && seenBox({ box, clip: clipOf(spot.element) });
  return !!seen && !isCovered(spot.element, { x: seen.x + seen.width / 2, y: seen.y + seen.height / 2 });
}

/** Brings a spot into sight. A region may lie far from the middle of its canvas. */
export function revealSpot(spot: Spot): void {
  reveal(spot.element);
  for (const element of spot.regions ? lineage(spot.element).slice(1) : []) {
    const box = boxOfSpot(spot);
    if (!box || canSee(spot)) return;
    const port = portOf(element);
    unshadowed(scrollerOf(element)).scrollBy({
      left: box.x - port.x + (box.width - port.width) / 2,
      top: box.y - port.y + (box.height - port.height) / 2,
      behavior: "instant",
    });
  }
}

/** Brings an element to the middle of its scrollers, clear of sticky headers. */
export function reveal(element: Element): void {
  // An element with `display: contents` has no box to scroll to.
  const boxed = [element, ...unshadowed(element).querySelectorAll("*")].find(
    (each) => unshadowed(each).getClientRects().length && boxOf(each),
  );
  unshadowed(boxed ?? flatParent(element) ?? element).scrollIntoView({
    block: "center",
    inline: "nearest",
    behavior: "instant",
  });
}
