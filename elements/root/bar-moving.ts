// Moves the floating bar to another corner, by its grip.
import type { LitElement } from "lit";
import type { Point } from "../../src/dom/geometry.js";
import type { Layer } from "../../src/dom/layer.js";
import { consume, listen } from "../../src/dom/listen.js";
import { whileConnected } from "../shared/lifetime.js";

const DRAG_PX = 6;
const PUSHES: Record<string, Partial<Point>> = {
  ArrowUp: { y: 0 },
  ArrowDown: { y: Infinity },
  ArrowLeft: { x: 0 },
  ArrowRight: { x: Infinity },
};

const cornerNear = ({ x, y }: Point): string =>
  `${y < innerHeight / 2 ? "top" : "bottom"}-${x < innerWidth / 2 ? "left" : "right"}`;

export function letBarMove(host: LitElement, layer: Layer, moveTo: (corner: string) => void): void {
  let drag: { bar: HTMLElement; from: PointerEvent; hasBegun?: boolean } | undefined;

  function barOf(event: Event): HTMLElement | undefined {
    const grip = layer.root.querySelector("[slot=grip]");
    return grip && event.composedPath().includes(grip) ? grip.parentElement! : undefined;
  }

  function onKey(event: KeyboardEvent): void {
    const bar = barOf(event);
    if (!bar || !Object.hasOwn(PUSHES, event.key)) return;
    consume(event);
    const { x, y, width } = bar.getBoundingClientRect();
    moveTo(cornerNear({ x: x + width / 2, y, ...PUSHES[event.key] }));
  }

  /** A finger is already down by the time that this has loaded, so a move begins a drag as a press does. */
  function onPress(event: PointerEvent): void {
    const bar = !drag && event.buttons === 1 && barOf(event);
    if (bar) drag = { bar, from: event };
    if (drag?.from.pointerId !== event.pointerId) return;
    const [x, y] = [event.clientX - drag.from.clientX, event.clientY - drag.from.clientY];
    if (!(drag.hasBegun ||= Math.hypot(x, y) > DRAG_PX)) return;
    // The click that ends the drag then goes to the layer, and does not fold the bar.
    layer.element.setPointerCapture(event.pointerId);
    drag.bar.style.translate = `${x}px ${y}px`;
  }

  function onRelease({ type, pointerId, clientX: x, clientY: y }: PointerEvent): void {
    if (drag?.from.pointerId !== pointerId) return;
    drag.bar.style.translate = "";
    if (drag.hasBegun && type === "pointerup") moveTo(cornerNear({ x, y }));
    drag = undefined;
  }

  whileConnected(host, (signal) => {
    listen(window, "keydown", onKey, signal);
    listen(window, "pointerdown pointermove", onPress, signal);
    listen(window, "pointerup pointercancel", onRelease, signal);
  });
}
