import {
  type Box,
  boxOf,
  elementsAt,
  intersect,
  isRoot,
  type Point,
  portOf,
  scrollerOf,
  styleOf,
} from "./geometry.js";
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

/** The fixed or sticky bar that `element` is in, such as a header. A larger one is a dialog or the app itself. */
function barAround(element: Element | undefined): Box | undefined {
  const stuck = lineage(element).find((each) => /fixed|sticky/.test(styleOf(each).position));
  const box = stuck && boxOf(stuck);
  return box && box.height < innerHeight / 3 ? box : undefined;
}

/** What the bars over a scroller's top and bottom leave of it, above and below `point`. */
function betweenBars({ x }: Point, port: Box): [top: number, height: number] {
  const [header, footer] = [port.y + 1, port.y + port.height - 1].map((y) =>
    barAround(elementsAt({ x, y }, isOwnUi)[0]),
  );
  const top = header ? header.y + header.height : port.y;
  const height = (footer?.y ?? port.y + port.height) - top;
  // A scroller that is itself in a bar has none over it.
  return height > 0 ? [top, height] : [port.y, port.height];
}

/** Scrolls the innermost scroller under `point` whose edge it is near and that has further to go. Says whether it did. */
export function scrollNearEdge(point: Point, elapsedMs: number): boolean {
  const root = documentOf().documentElement;
  const viewport = portOf(root);
  const stack = elementsAt(point, isOwnUi);
  const around = [stack[0], stack.find((element) => !barAround(element)) ?? root].flatMap(lineage);
  return [...new Set(around.reverse())].reverse().some((element) => {
    const scroller = unshadowed(scrollerOf(element));
    const { overflowX, overflowY, scrollSnapType } = styleOf(element);
    const step = (overflow: string, amount: number): number =>
      (isRoot(element) ? /visible|auto|scroll/ : /auto|scroll/).test(overflow)
        ? Math.round(amount * elapsedMs * TOP_SPEED_PX_PER_MS)
        : 0;
    const port = intersect(portOf(element), viewport);
    const { x, width, height } = port;
    const left = step(overflowX, pull(point.x, x, width));
    const down = step(overflowY, 1) && step(overflowY, pull(point.y, ...betweenBars(point, port)));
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
