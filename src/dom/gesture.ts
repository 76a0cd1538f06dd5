import type { Choice } from "./choice.js";
import { type Point, toTop } from "./geometry.js";
import { consume, listen } from "./listen.js";

/** A press that travels no further than this is a tap. */
const TAP_SLOP_PX = 6;
/** A tap's click follows its release by less than this. */
const CLICK_DELAY_MS = 600;

/** One act of pointing, by any means. */
export interface Gesture {
  choice: Choice;
  /** Aborts when the gesture is over, however it ended. */
  signal: AbortSignal;
  /** The choice may have changed. `by` is the pointer, or the text to speak if the keyboard made it. */
  over(by: Point | string): void;
  /** The person has let go, on the choice or on nothing. With `isAdding` they held Shift. */
  drop(isAdding: boolean): void;
  cancel(): void;
}

/** Where an event happened in our viewport, even if it happened in a frame. */
export function pointOf({ view, clientX, clientY }: MouseEvent): Point {
  const { x, y } = toTop(view?.document ?? document, { x: clientX, y: clientY, width: 0, height: 0 });
  return { x, y };
}

export const isFar = (a: Point, b: Point): boolean => Math.hypot(a.x - b.x, a.y - b.y) > TAP_SLOP_PX;

/** The press that ended a gesture still has events to come. None may reach the link or button under it. */
export function swallowRestOfPress(view: EventTarget): void {
  const rest = new AbortController();
  const stop = (): void => {
    clearTimeout(timer);
    rest.abort();
  };
  const timer = setTimeout(stop, CLICK_DELAY_MS);
  const swallow = (event: Event): void => {
    if (!event.isTrusted) return;
    if (event.cancelable) consume(event);
    if (event.type !== "mousedown" && event.type !== "mouseup") stop();
  };
  listen(view, "touchend mousedown mouseup click keyup", swallow, rest.signal);
  listen(view, "pointerdown keydown", stop, rest.signal);
}
