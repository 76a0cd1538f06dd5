import { elementsAt } from "./geometry.js";
import { type Gesture, isFar, pointOf, swallowRestOfPress } from "./gesture.js";
import { consume, listen } from "./listen.js";
import { scrollNearEdge } from "./scrolling.js";

/** The pointer must stay about still this long before an edge scrolls, so that passing by one does not. */
const DWELL_MS = 200;
const LONGEST_FRAME_MS = 50;
/** Under a pointer that rests, the page is looked at again this often. */
const RESTING_GAP_MS = 100;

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

  const onFrame = (now: number): void => {
    if (!gesture || gesture.signal.aborted) return;
    requestAnimationFrame(onFrame);
    const elapsedMs = Math.min(now - lastFrame, LONGEST_FRAME_MS);
    lastFrame = now;
    if (point === lastLook.point && !isScrolling && now - lastLook.at < RESTING_GAP_MS) return;
    const stack = elementsAt(point);
    lastLook = { point, at: performance.now() };
    gesture.over(gesture.finder.at(point, stack), point);
    if (isFar(point, rest) || !rest.since) rest = { ...point, since: now };
    if (isScrolling || now - rest.since > DWELL_MS) {
      isScrolling = scrollNearEdge(point, elapsedMs, stack[0]);
    }
  };

  const finish = (isDrop: boolean): void => {
    pressed.abort();
    if (gesture && !gesture.signal.aborted) gesture.end(isDrop ? gesture.finder.at(point) : undefined);
  };

  const onPointer = (event: PointerEvent): void => {
    if (event.pointerId !== pointerId) return;
    // A move with no button down means that the release went unheard.
    if (event.type === "pointercancel" || (event.type === "pointermove" && !event.buttons))
      return finish(false);
    point = pointOf(event);
    if (event.type === "pointerup") {
      if (gesture) swallowRestOfPress(window);
      finish(true);
    } else if (!gesture && isFar(point, rest)) {
      gesture = begin();
      if (event.isTrusted) holder.setPointerCapture(pointerId);
      requestAnimationFrame(onFrame);
    }
  };

  if (press.isTrusted) handle.setPointerCapture(pointerId);
  listen(window, "pointermove pointerup pointercancel", onPointer, signal);
  listen(window, "scroll", () => (lastLook.at = -Infinity), signal);
  listen(window, "blur", (event) => event.target === window && finish(false), signal);
  // Chromium takes a quick drag for a fling even under `touch-action: none`, and then drops the next tap.
  listen(handle, "touchmove", (event) => gesture && event.cancelable && event.preventDefault(), signal);
  listen(window, "contextmenu dragstart selectstart", consume, signal);
}
