// The images in what a resolver or a handler returns.
import { isImageBlock } from "../protocol/images.js";

const IMAGE_TYPES = [
  "Blob",
  "File",
  "ImageBitmap",
  "OffscreenCanvas",
  "HTMLCanvasElement",
  "HTMLImageElement",
];

export type EncodeImage = (image: never, maxLength: number) => Promise<unknown>;

const isImage = (value: unknown): boolean =>
  IMAGE_TYPES.includes((value as { [Symbol.toStringTag]?: string } | null)?.[Symbol.toStringTag] ?? "") ||
  isImageBlock(value);

/** A copy of `value` as JSON carries it, in which its images together take at most `maxLength`. */
export async function copyWithImages(
  value: unknown,
  encode: EncodeImage,
  maxLength: number,
): Promise<unknown> {
  const images = new Set<unknown>();
  const json = JSON.stringify(value, (_, item: unknown) => (isImage(item) ? void images.add(item) : item));
  if (images.size === 0) return JSON.parse(json ?? "null");
  const encoded = new Map<unknown, unknown>();
  for (const image of images) encoded.set(image, await encode(image as never, maxLength / images.size));
  return JSON.parse(JSON.stringify(value, (_, item: unknown) => encoded.get(item) ?? item));
}
