import { type Box, intersect, isCovered, type Point, styleOf } from "./geometry.js";
import type { Measurement } from "./tracker.js";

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

/** Sets `badges` astride the target's end edge, at a height where nothing covers it, or hides them. */
export function placeBadges(badges: HTMLElement, measurement: Measurement | undefined): () => void {
  const seen = seenBox(measurement);
  if (!measurement || !seen) return moveTo(badges, undefined);
  const { spot, box, clip } = measurement;
  const { width, height } = badges.getBoundingClientRect();
  const reach = Math.min(height, box.height) / 2;
  if (seen.height + 1 < reach * 2) return moveTo(badges, undefined);

  const isRtl = styleOf(spot.element).direction === "rtl";
  const edge = isRtl ? seen.x : seen.x + seen.width;
  const probeX = edge + (isRtl ? 1 : -1) * Math.min(2, seen.width / 2);
  const inset = Math.min(seen.height / 2, height);
  const middle = [seen.y + inset, seen.y + seen.height / 2, seen.y + seen.height - inset].find((y) =>
    [y - reach + 1, y + reach - 1].every((probeY) => !isCovered(spot.element, { x: probeX, y: probeY })),
  );
  const start = isRtl ? edge - height / 2 : edge + height / 2 - width;
  const x = clamp(start, clip.x, clip.x + clip.width - width);
  return moveTo(badges, middle === undefined ? undefined : { x, y: middle - height / 2 });
}
