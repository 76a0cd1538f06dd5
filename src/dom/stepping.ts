// Choosing a target by keyboard.
import { listedRegions } from "./declared.js";
import { boxOfSpot, type Finder } from "./finder.js";
import type { Gesture } from "./gesture.js";
import type { Spot } from "./marking.js";
import { isClaimed } from "./own-ui.js";
import { canSee, revealSpot } from "./reveal.js";
import { innerRoot, type Root } from "./roots.js";
import { lineage, unshadowed } from "./tree.js";

export { revealSpot };

const SPOKEN_TEXT_LENGTH = 120;

/** Does what a key means while a mark waits for its target. With `within`, the choice stays inside that element. */
export function steer(gesture: Gesture, { key, shiftKey }: KeyboardEvent, within?: Element): void {
  const { choice } = gesture;
  const { finder, spot: current } = choice;
  const { unnamed } = finder.marking;
  if (key === "Enter" || key === " ") {
    if (current && !finder.holds(current)) choice.set(undefined);
    return gesture.drop(shiftKey);
  }
  const isBackward = key === "Tab" ? shiftKey : ["ArrowUp", "ArrowLeft", "End"].includes(key);
  const isToEnd = key === "Home" || key === "End";
  if (!unnamed?.anyContent) {
    const spots = allSpots(finder).filter(({ element }) => !within || lineage(element).includes(within));
    choice.set(next(isBackward ? spots.reverse() : spots, isToEnd ? null : current));
  } else if (current && (key === "ArrowLeft" || key === "ArrowRight")) {
    choice.resize(isBackward ? "wider" : "narrower");
  } else choice.set(unnamed.step(current, { isBackward, isToEnd, within }));
  if (choice.spot && !canSee(choice.spot)) revealSpot(choice.spot);
  gesture.over(textOf(choice.spot));
}

function textOf(spot: Spot | undefined): string {
  const element = spot && !spot.regions ? unshadowed(spot.element as HTMLElement) : undefined;
  return (element?.ariaLabel ?? element?.innerText ?? "").slice(0, SPOKEN_TEXT_LENGTH);
}

/** The drawn spot after `current`. With none yet it is the first in sight; with null, the very first. */
function next(spots: Spot[], current: Spot | null | undefined): Spot | undefined {
  const key = JSON.stringify(current?.target);
  const after =
    spots.findIndex((spot) => spot.element === current?.element && JSON.stringify(spot.target) === key) + 1;
  const inTurn = [...spots.slice(after), ...spots.slice(0, after)];
  return (current === undefined ? spots.find(canSee) : undefined) ?? inTurn.find((spot) => boxOfSpot(spot));
}

/** Every marked thing in reading order, drawn or not. */
function allSpots(finder: Finder): Spot[] {
  const spots: Spot[] = [];
  for (const element of allElements()) {
    const spot = finder.spotOf(element);
    if (spot) spots.push(spot);
    if (finder.marking.regions.size > 0) spots.push(...listedRegions(finder.marking, element));
  }
  return spots.filter(({ element }) => finder.marking.accepts(element));
}

/** Every element of the page, in reading order. */
function* allElements(root: Root = document): Generator<Element> {
  for (const element of unshadowed(root).querySelectorAll("*")) {
    yield element;
    const inner = innerRoot(element);
    if (inner && !isClaimed(element)) yield* allElements(inner);
  }
}
