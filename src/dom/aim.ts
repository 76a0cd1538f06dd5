import { onAbort } from "../protocol/lifetime.js";
import type { Point } from "./geometry.js";
import { type Gesture, isFar, pointOf, swallowRestOfPress } from "./gesture.js";
import { consume, listen } from "./listen.js";
import { isOwnEvent } from "./own-ui.js";
import { allRoots, innerRoot, type Root } from "./roots.js";
import { unshadowed } from "./tree.js";

const STEERING_KEYS = ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "Tab", "Home", "End"];

/**
 * Pointing with no drag: after a mark is chosen, the next tap or click picks the target, or the arrow keys
 * and Enter do, which `steer` takes. The page still scrolls.
 */
export function aim(gesture: Gesture, steer: (event: KeyboardEvent) => void): void {
  const { choice, signal } = gesture;
  let pressedAt: Point | undefined;
  let hasChoice = !!choice.spot;
  let frame = 0;

  const onMove = (event: PointerEvent): void => {
    if (event.pointerType === "touch" || isOwnEvent(event)) return;
    const point = pointOf(event);
    hasChoice = true;
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(() => {
      if (signal.aborted) return;
      choice.moveTo(point);
      gesture.over(point);
    });
  };

  const onPress = (event: PointerEvent): void => {
    if (isOwnEvent(event)) return;
    event.stopImmediatePropagation();
    // The default of a touch is to scroll, and that stays.
    if (event.type.startsWith("mouse") || event.type === "click") event.preventDefault();
    if (event.type === "pointerdown") pressedAt = event.button ? undefined : pointOf(event);
    // A disabled button sends no click, so the release decides.
    if (event.type === "pointerup" && pressedAt && !isFar(pressedAt, pointOf(event))) {
      swallowRestOfPress(event.currentTarget!);
      choice.moveTo(pressedAt);
      gesture.drop(event.shiftKey);
    }
    // A screen reader's click may come with no press and no position.
    if (event.type === "click" && (!pressedAt || !event.detail)) {
      const clicked = event.composedPath()[0] as Element;
      choice.set(choice.finder.around(clicked) ?? choice.finder.unmarkedAround(clicked));
      gesture.drop(event.shiftKey);
    }
  };

  const onKey = (event: KeyboardEvent): void => {
    const { key } = event;
    const isConfirming = hasChoice && (key === "Enter" || key === " ");
    if (!isConfirming && !STEERING_KEYS.includes(key) && key !== "Escape") return;
    consume(event);
    if (key === "Escape") return gesture.cancel();
    if (isConfirming) swallowRestOfPress(event.currentTarget!);
    hasChoice = true;
    cancelAnimationFrame(frame);
    steer(event);
  };

  for (const root of allRoots()) {
    seeOverForeignFrames(root, signal);
    const view = (unshadowed(root) as Partial<Document>).defaultView;
    if (!view) continue;
    listen(view, "pointermove", onMove, signal);
    listen(view, "pointerdown pointerup mousedown mouseup touchstart touchend click", onPress, signal);
    listen(view, "keydown", onKey, signal);
  }
}

/** Another site's frame would keep the tap to itself. An animation changes its style and leaves its markup alone. */
function seeOverForeignFrames(root: Root, signal: AbortSignal): void {
  for (const frame of unshadowed(root).querySelectorAll("iframe,embed,object")) {
    if (innerRoot(frame)) continue;
    const effect = frame.animate({ pointerEvents: ["none", "none"] }, { fill: "both" });
    onAbort(signal, () => effect.cancel());
  }
}
