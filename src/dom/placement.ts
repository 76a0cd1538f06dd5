import { type Box, intersect, isCovered, type Point, styleOf } from "./geometry.js";
import type { Spot } from "./marking.js";
import type { Measurement } from "./tracker.js";
import { unshadowed } from "./tree.js";

export const clamp = (value: number, low: number, high: number): number =>
  Math.max(low, Math.min(value, high));

/** Where in the viewport the pixels that we write begin, and how far they are stretched. */
export interface PixelSpace extends Point {
  zoom: number;
}

/** The layer that holds `element`. The top layer inherits CSS zoom, which scales what we write but not what we measure. */
export function pixelSpaceOf(element: Element): PixelSpace {
  const { x = 0, y = 0 } = (element.getRootNode() as ShadowRoot).host?.getBoundingClientRect() ?? {};
  return { x, y, zoom: element.currentCSSZoom || 1 };
}

const translation = (point: Point, { x, y, zoom }: PixelSpace): string =>
  `${(point.x - x) / zoom}px ${(point.y - y) / zoom}px`;

/** Gives the step that moves `element`, a child of the layer, to a point of the viewport. */
export function moveTo(
  element: HTMLElement,
  point: Point | undefined,
  space = pixelSpaceOf(element),
): () => void {
  return () => {
    element.style.visibility = point ? "visible" : "hidden";
    if (point) element.style.translate = translation(point, space);
  };
}

/** The part of a target that its scrollers leave in view. */
export function seenBox(measurement: Pick<Measurement, "box" | "clip"> | undefined): Box | undefined {
  const seen = measurement && intersect(measurement.box, measurement.clip);
  return seen && seen.width >= 0 && seen.height >= 0 ? seen : undefined;
}

/** An outline's label needs this much room over it. */
const LABEL_ROOM_PX = 28;

/** Left, top, width, height, corners and zoom, as last drawn. */
const shapes = new WeakMap<Element, (number | string)[]>();
const stay = (): void => {};

/** Lays `outline` over the part of the target that is in view. */
export function placeOutline(
  outline: HTMLElement,
  measurement: Measurement | undefined,
  space = pixelSpaceOf(outline),
): () => void {
  const before = shapes.get(outline);
  const seen = seenBox(measurement);
  if (!measurement || !seen) {
    shapes.delete(outline);
    return moveTo(outline, undefined, space);
  }
  const { spot, onlyScrolled } = measurement;
  const corners =
    (onlyScrolled && before?.[4]) || (spot.regions ? "0px" : styleOf(spot.element).borderRadius);
  const shape = [seen.x - space.x, seen.y - space.y, seen.width, seen.height, corners, space.zoom];
  if (before?.every((value, at) => value === shape[at])) return stay;
  shapes.set(outline, shape);
  return () => {
    outline.toggleAttribute("data-at-top", seen.y < LABEL_ROOM_PX);
    outline.style.cssText =
      `visibility:visible;translate:${translation(seen, space)};width:${seen.width / space.zoom}px;` +
      `height:${seen.height / space.zoom}px;border-radius:${corners === "0px" ? "" : corners}`;
  };
}

/** A narrower thing with no words is taken for a chart's column, whose neighbour begins where it ends. */
const MAX_COLUMN_PX = 120;

/** Where the middle of the first badge may go, best first: astride an edge, or on top of a column. */
function badgePoints({ element, regions }: Spot, seen: Box, size: number, isRtl: boolean): Point[] {
  const { x, y, width, height } = seen;
  const inset = Math.min(height / 2, size);
  const heights = [y + inset, y + height / 2, y + height - inset];
  const isColumn =
    width < MAX_COLUMN_PX && (regions || height > width || !unshadowed(element).textContent.trim());
  if (isColumn) return [y, ...heights].map((middle) => ({ x: x + width / 2, y: middle }));
  const edges = isRtl ? [x, x + width] : [x + width, x];
  return edges.flatMap((edge) => heights.map((middle) => ({ x: edge, y: middle })));
}

/** Sets `badges` on the target where neither the page nor one of `obstacles` covers them, or hides them. */
export function placeBadges(
  badges: HTMLElement,
  measurement: Measurement | undefined,
  obstacles: Box[] = [],
): () => void {
  const point = measurement && freePlace(badges, measurement, obstacles);
  const move = moveTo(badges, point);
  return () => {
    badges.toggleAttribute("data-out-of-sight", !!measurement && !point);
    move();
  };
}

function freePlace(badges: HTMLElement, measurement: Measurement, obstacles: Box[]): Point | undefined {
  const seen = seenBox(measurement);
  if (!seen) return undefined;
  const { spot, box, clip } = measurement;
  const { width, height } = badges.getBoundingClientRect();
  const reach = Math.min(height, box.height) / 2;
  if (seen.height + 1 < reach * 2) return undefined;

  const isRtl = styleOf(spot.element).direction === "rtl";
  const margin = Math.min(2, seen.width / 2);
  for (const middle of badgePoints(spot, seen, height, isRtl)) {
    const start = isRtl ? middle.x - height / 2 : middle.x + height / 2 - width;
    const place = {
      x: clamp(start, clip.x, clip.x + clip.width - width),
      y: Math.max(middle.y - height / 2, clip.y),
      width,
      height,
    };
    const x = clamp(middle.x, seen.x + margin, seen.x + seen.width - margin);
    const isHidden =
      obstacles.map((each) => intersect(each, place)).some((both) => both.width > 0 && both.height > 0) ||
      [1 - reach, reach - 1].some((offset) =>
        isCovered(spot.element, { x, y: Math.max(middle.y + offset, seen.y + 1) }),
      );
    if (!isHidden) return place;
  }
  return undefined;
}
