import type { Point } from "./geometry.js";
import { type Gesture, isFar, pointOf, swallowRestOfPress } from "./gesture.js";
import { consume, listen } from "./listen.js";
import { isOwnEvent } from "./own-ui.js";
import { allRoots } from "./roots.js";
import { chooser } from "./stepping.js";

const STEERING_KEYS = ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "Tab", "Home", "End", "Escape"];

/**
 * Pointing with no drag: after a mark is chosen, the next tap or click picks the target, or the arrow keys
 * and Enter do. The page still scrolls. With `within`, the keyboard stays inside that element.
 */
export function aim(gesture: Gesture, within?: Element): void {
  const { choice, signal } = gesture;
  let pressedAt: Point | undefined;
  let hasChoice = !!choice.spot;
  const hear = chooser(gesture, within);
  const choose = (event: Event): void => {
    hasChoice ||= event.type === "keydown" || !isOwnEvent(event);
    hear(event);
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
    if (!isConfirming && !STEERING_KEYS.includes(key)) return;
    consume(event);
    if (isConfirming) swallowRestOfPress(event.currentTarget!);
    if (key === "Escape") gesture.cancel();
    else choose(event);
  };

  for (const root of allRoots()) {
    const view = (root as Partial<Document>).defaultView;
    if (!view) continue;
    listen(view, "pointermove", choose, signal);
    listen(view, "pointerdown pointerup mousedown mouseup touchstart touchend click", onPress, signal);
    listen(view, "keydown", onKey, signal);
  }
}
