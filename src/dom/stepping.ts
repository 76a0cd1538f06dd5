import { onAbort } from "../protocol/lifetime.js";
import { listedRegions } from "./declared.js";
import { boxOfSpot, type Finder } from "./finder.js";
import { type Gesture, pointOf } from "./gesture.js";
import type { Spot } from "./marking.js";
import { isClaimed, isOwnEvent } from "./own-ui.js";
import { canSee, revealSpot } from "./reveal.js";
import { allRoots, innerRoot, type Root } from "./roots.js";
import { lineage, unshadowed } from "./tree.js";

const SPOKEN_TEXT_LENGTH = 120;

/** Gives what follows the pointer and the keys while a chosen mark waits for its target. */
export function chooser(gesture: Gesture, within?: Element): (event: Event) => void {
  const { choice, signal } = gesture;
  const { finder } = choice;
  let frame = 0;
  if (!signal.aborted) seeOverForeignFrames(signal);
  return (event) => {
    const { key, pointerType, shiftKey } = event as KeyboardEvent & PointerEvent;
    cancelAnimationFrame(frame);
    if (key === "Enter" || key === " ") {
      if (choice.spot && !finder.holds(choice.spot)) choice.set(undefined);
      gesture.drop(shiftKey);
    } else if (key) {
      const resizes =
        finder.marking.unnamed?.anyContent && choice.spot && (key === "ArrowLeft" || key === "ArrowRight");
      if (resizes) choice.resize(key === "ArrowLeft" ? "wider" : "narrower");
      else choice.set(step(finder, event as KeyboardEvent, choice.spot, within));
      gesture.over(textOf(choice.spot));
    } else if (pointerType !== "touch" && !isOwnEvent(event)) {
      const point = pointOf(event as PointerEvent);
      frame = requestAnimationFrame(() => {
        if (signal.aborted) return;
        choice.moveTo(point);
        gesture.over(point);
      });
    }
  };
}

function textOf(spot: Spot | undefined): string {
  const element = spot?.regions ? undefined : (spot?.element as HTMLElement | undefined);
  return (element?.ariaLabel ?? element?.innerText ?? "").slice(0, SPOKEN_TEXT_LENGTH);
}

/** Another site's frame would keep the tap to itself. An animation changes its style and leaves its markup alone. */
function seeOverForeignFrames(signal: AbortSignal): void {
  for (const root of allRoots()) {
    for (const frame of unshadowed(root).querySelectorAll("iframe,embed,object")) {
      if (innerRoot(frame)) continue;
      const effect = frame.animate({ pointerEvents: ["none", "none"] }, { fill: "both" });
      onAbort(signal, () => effect.cancel());
    }
  }
}

/** Where a key moves the choice, brought into sight. With `within`, it stays inside that element. */
function step(
  finder: Finder,
  { key, shiftKey }: KeyboardEvent,
  current: Spot | undefined,
  within?: Element,
): Spot | undefined {
  const isBackward = key === "Tab" ? shiftKey : ["ArrowUp", "ArrowLeft", "End"].includes(key);
  const isInside = ({ element }: Spot): boolean => !within || lineage(element).includes(within);
  const isToEnd = key === "Home" || key === "End";
  const { unnamed } = finder.marking;
  let spot: Spot | undefined;
  if (unnamed?.anyContent) {
    const from = isToEnd ? (within ?? unshadowed(document).body) : current?.element;
    const element = unnamed.step(from, isBackward, within);
    spot = element && (finder.around(element) ?? finder.unmarkedAround(element));
  } else {
    const spots = allSpots(finder).filter(isInside);
    spot = next(isBackward ? spots.reverse() : spots, isToEnd ? null : current);
  }
  if (spot && !canSee(spot)) revealSpot(spot);
  return spot;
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
