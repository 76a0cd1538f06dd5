import { intersect, isRoot, type Point, portOf, scrollerOf, styleOf } from "./geometry.js";
import { isOwnUi } from "./own-ui.js";
import { documentOf, lineage, unshadowed } from "./tree.js";

const EDGE_PX = 40;
const TOP_SPEED_PX_PER_MS = 1.1;
/** A scroller that snaps would jump a whole item each frame, or spring back, so it turns a page at a time. */
const SNAP_GAP_MS = 700;
let snappedAt = -Infinity;

/** From -1 at the start edge to 1 at the end edge, and 0 away from both. */
function pull(at: number, start: number, length: number): number {
  const edge = Math.min(EDGE_PX, length / 4);
  const depth = Math.min(at - start - edge, 0) + Math.max(at - (start + length - edge), 0);
  return Math.max(-1, Math.min(depth / edge, 1)) || 0;
}

/** Scrolls the innermost scroller around `top` whose edge `point` is near and that has further to go. Says whether it did. */
export function scrollNearEdge(
  point: Point,
  elapsedMs: number,
  top: Element = documentOf().documentElement,
): boolean {
  if (isOwnUi(top)) return false;
  const viewport = portOf(documentOf().documentElement);
  return lineage(top).some((element) => {
    const scroller = unshadowed(scrollerOf(element));
    const { overflowX, overflowY, scrollSnapType } = styleOf(element);
    const step = (overflow: string, amount: number): number =>
      (isRoot(element) ? /visible|auto|scroll/ : /auto|scroll/).test(overflow)
        ? Math.round(amount * elapsedMs * TOP_SPEED_PX_PER_MS)
        : 0;
    const { x, y, width, height } = intersect(portOf(element), viewport);
    const left = step(overflowX, pull(point.x, x, width));
    const down = step(overflowY, pull(point.y, y, height));
    if (!left && !down) return false;
    const snaps = scrollSnapType !== "none";
    if (snaps && performance.now() - snappedAt < SNAP_GAP_MS) return true;
    const { scrollLeft, scrollTop } = scroller;
    const by = (amount: number, length: number): number =>
      snaps ? (Math.sign(amount) * length) / 2 : amount;
    scroller.scrollBy({ left: by(left, width), top: by(down, height), behavior: "instant" });
    const hasMoved = scroller.scrollLeft !== scrollLeft || scroller.scrollTop !== scrollTop;
    if (snaps && hasMoved) snappedAt = performance.now();
    return hasMoved;
  });
}
