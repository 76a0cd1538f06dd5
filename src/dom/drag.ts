import { elementsAt } from "./geometry.js";
import { type Gesture, isFar, pointOf, swallowRestOfPress } from "./gesture.js";
import { consume, listen } from "./listen.js";
import type { Resizing } from "./marking.js";
import { isOwnUi } from "./own-ui.js";
import { scrollNearEdge } from "./scrolling.js";

/** The pointer must stay about still this long before an edge scrolls, so that passing by one does not. */
const DWELL_MS = 200;
const LONGEST_FRAME_MS = 50;
/** Under a pointer that rests, the page is looked at again this often. */
const RESTING_GAP_MS = 100;
const RESIZING_KEYS: Record<string, Resizing> = {
  ArrowUp: "wider",
  ArrowLeft: "wider",
  ArrowDown: "narrower",
  ArrowRight: "narrower",
};

/**
 * Follows a press on `handle`, and calls `begin` if it turns into a drag. `holder` then takes the pointer,
 * since the handle may be drawn away, and a frame would keep the events that happen over it.
 */
export function watchPress(
  press: PointerEvent,
  handle: Element,
  holder: Element,
  begin: () => Gesture,
): void {
  const pressed = new AbortController();
  const { signal } = pressed;
  const { pointerId } = press;
  let point = pointOf(press);
  let rest = { ...point, since: 0 };
  let gesture: Gesture | undefined;
  let lastFrame = 0;
  let lastLook = { point, at: -Infinity };
  let isScrolling = false;
  let hasLeftBar = false;

  const onFrame = (now: number): void => {
    if (!gesture || gesture.signal.aborted) return;
    requestAnimationFrame(onFrame);
    const elapsedMs = Math.min(now - lastFrame, LONGEST_FRAME_MS);
    lastFrame = now;
    if (point === lastLook.point && !isScrolling && now - lastLook.at < RESTING_GAP_MS) return;
    const stack = elementsAt(point);
    lastLook = { point, at: performance.now() };
    gesture.choice.moveTo(point, stack);
    gesture.over(point);
    if (isFar(point, rest) || !rest.since) rest = { ...point, since: now };
    // The bar floats by an edge, so a mark must leave it before it can scroll the page.
    hasLeftBar ||= !stack[0] || !isOwnUi(stack[0]);
    if (hasLeftBar && (isScrolling || now - rest.since > DWELL_MS))
      isScrolling = scrollNearEdge(point, elapsedMs);
  };

  const finish = (release?: PointerEvent): void => {
    pressed.abort();
    if (!gesture || gesture.signal.aborted) return;
    const stack = release && elementsAt(point);
    // A mark that is put back on the bar has missed nothing.
    if (!stack?.[0] || isOwnUi(stack[0])) return gesture.cancel();
    gesture.choice.moveTo(point, stack);
    gesture.drop(release!.shiftKey);
  };

  const resize = (direction: Resizing): boolean => {
    lastLook.at = -Infinity;
    return !!gesture?.choice.resize(direction);
  };

  const onKey = (event: KeyboardEvent): void => {
    const direction = RESIZING_KEYS[event.key];
    if (!direction || !gesture?.choice.finder.marking.unnamed?.anyContent) return;
    consume(event);
    resize(direction);
  };

  /** Each tap of another finger widens the choice, and past the widest it starts over. */
  const onOtherFinger = ({ isPrimary }: PointerEvent): void => {
    if (!isPrimary && !resize("wider")) gesture?.choice.set(undefined);
  };

  const onPointer = (event: PointerEvent): void => {
    if (event.pointerId !== pointerId) return;
    // A move with no button down means that the release went unheard.
    if (event.type === "pointercancel" || (event.type === "pointermove" && !event.buttons)) return finish();
    point = pointOf(event);
    if (event.type === "pointerup") {
      if (gesture) swallowRestOfPress(window);
      finish(event);
    } else if (!gesture && isFar(point, rest)) {
      gesture = begin();
      if (event.isTrusted) holder.setPointerCapture(pointerId);
      requestAnimationFrame(onFrame);
    }
  };

  if (press.isTrusted) handle.setPointerCapture(pointerId);
  listen(window, "pointermove pointerup pointercancel", onPointer, signal);
  listen(window, "keydown", onKey, signal);
  listen(window, "pointerdown", onOtherFinger, signal);
  listen(window, "scroll", () => (lastLook.at = -Infinity), signal);
  listen(window, "blur", (event) => event.target === window && finish(), signal);
  // Chromium takes a quick drag for a fling even under `touch-action: none`, and then drops the next tap.
  listen(handle, "touchmove", (event) => gesture && event.cancelable && event.preventDefault(), signal);
  listen(window, "contextmenu dragstart selectstart", consume, signal);
}
