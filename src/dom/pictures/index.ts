// A picture of a pinned image, canvas, SVG or video frame: that element alone, on its real background.
import type { Reading } from "../../protocol/messages.js";
import { boxOfSpot } from "../finder.js";
import { type Box, toTop } from "../geometry.js";
import type { Spot } from "../marking.js";
import { type FlatNode, FlatTree } from "../rendering/flat-tree.js";
import { canvasFor, encode, explain } from "./encode.js";
import { mediaOf } from "./media.js";
import { imageOfSvg, type SvgOptions } from "./svg.js";

export { encodeGiven } from "./encode.js";

const DENSITY = 2;
/** What browsers paint a dark page with that has no background of its own. */
const DARK_CANVAS = "#121212";

type Raster = HTMLImageElement | HTMLCanvasElement | HTMLVideoElement;

const boxOf = ({ rect, element }: FlatNode): Box => toTop(element.ownerDocument, rect);

function paintBackground(
  context: CanvasRenderingContext2D,
  node: FlatNode,
  { x, y, width, height }: Box,
): void {
  const colours: string[] = [];
  let scheme = "";
  node.closest(({ style }) => {
    // A gradient is taken for its first colour.
    colours.unshift(
      style.backgroundColor,
      ...(style.backgroundImage.match(/(?<=gradient\(.*?)rgba?\(.*?\)/) ?? []),
    );
    scheme = style.colorScheme;
  });
  const isDark =
    scheme.includes("dark") &&
    (!scheme.includes("light") || matchMedia("(prefers-color-scheme: dark)").matches);
  for (const colour of [isDark ? DARK_CANVAS : "#fff", ...colours]) {
    context.fillStyle = colour;
    context.fillRect(x, y, width, height);
  }
}

function sizeOf(source: Raster): [width: number, height: number] {
  if ("naturalWidth" in source) return [source.naturalWidth, source.naturalHeight];
  return "videoWidth" in source ? [source.videoWidth, source.videoHeight] : [source.width, source.height];
}

/** Where the pixels lie by `object-fit`, so that what the page crops away stays out. */
function fitted(node: FlatNode, [naturalWidth, naturalHeight]: [number, number]): Box {
  const box = boxOf(node);
  const { objectFit, objectPosition } = node.style;
  const ratios = [box.width / naturalWidth, box.height / naturalHeight];
  const scales: Record<string, number> = {
    cover: Math.max(...ratios),
    contain: Math.min(...ratios),
    none: 1,
    "scale-down": Math.min(1, ...ratios),
  };
  const scale = scales[objectFit];
  if (!scale) return box;
  const [width, height] = [naturalWidth * scale, naturalHeight * scale];
  const offset = (written = "50%", room: number): number =>
    parseFloat(written) * (written.endsWith("%") ? room / 100 : 1) || 0;
  const [left, top] = objectPosition.split(" ");
  return {
    x: box.x + offset(left, box.width - width),
    y: box.y + offset(top, box.height - height),
    width,
    height,
  };
}

function paint(context: CanvasRenderingContext2D, node: FlatNode, drawn: HTMLImageElement | undefined): void {
  const source = drawn ?? (node.element as Raster);
  const size = sizeOf(source);
  if (!size[0]) throw new RangeError("The picture has not loaded.");
  const [box, { x, y, width, height }] = [boxOf(node), drawn ? boxOf(node) : fitted(node, size)];
  context.save();
  context.beginPath();
  context.rect(box.x, box.y, box.width, box.height);
  context.clip();
  Object.assign(context, { filter: node.style.filter, globalAlpha: node.opacity });
  context.drawImage(source, x, y, width, height);
  context.restore();
}

const foreign = new WeakMap<Element, [source: string, isForeign: boolean]>();

/** Whether the browser would refuse to give its pixels. */
function isForeign({ element, tag }: FlatNode): boolean {
  const source = (element as HTMLImageElement).currentSrc ?? "";
  if (tag !== "svg" && foreign.get(element)?.[0] !== source) {
    const probe = canvasFor(1, 1, 1);
    try {
      probe.drawImage(element as Raster, 0, 0, 1, 1);
      probe.getImageData(0, 0, 1, 1);
      foreign.set(element, [source, false]);
    } catch {
      foreign.set(element, [source, true]);
    }
  }
  return !!foreign.get(element)?.[1];
}

/** Whether a drop on this spot would send a picture. */
export function hasPicture({ element }: Spot): boolean {
  const media = mediaOf(new FlatTree().nodeOf(element));
  return media.length > 0 && !media.some(isForeign);
}

/** A video moves on, so its picture is the frame that the person pointed at. */
export const isMoving = ({ element }: Spot): boolean =>
  mediaOf(new FlatTree().nodeOf(element)).some(({ tag }) => tag === "video");

/** Draws it now, and gives a function that encodes it. A spot with no picture gives nothing. */
export function takePicture(
  spot: Spot,
  options: SvgOptions,
): ((maxLength: number) => Promise<Reading["picture"]>) | undefined {
  const media = mediaOf(new FlatTree({ hides: options.hides }).nodeOf(spot.element));
  const [first] = media;
  if (!first) return undefined;
  const largest = media.map(boxOf).reduce((a, b) => (b.width * b.height > a.width * a.height ? b : a));
  // The canvas around a region shows more than was pointed at.
  const frame = (spot.regions && boxOfSpot(spot)) || largest;

  async function draw(): Promise<HTMLCanvasElement> {
    const context = canvasFor(frame.width, frame.height, DENSITY);
    context.translate(-frame.x, -frame.y);
    paintBackground(context, first!, frame);
    for (const node of media)
      paint(context, node, node.tag === "svg" ? await imageOfSvg(node, options) : undefined);
    return context.canvas;
  }
  const drawing = draw();
  // Its failure is told when the picture is asked for.
  drawing.catch(() => {});
  return (maxLength) => drawing.then((canvas) => encode(canvas, maxLength)).catch(explain);
}
