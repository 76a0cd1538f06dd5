// Turns pixels into an image block that fits its share of a message.
import { type ImageBlock, isImageBlock } from "../../protocol/images.js";

/** Models scale down whatever is larger than this. */
const MAX_SIDE_PX = 1_568;
const MAX_PIXELS = 1_150_000;
const JPEG_QUALITY = 0.85;
const MIN_SIDE_PX = 16;

export const FOREIGN =
  "The browser does not let this page copy the picture, which comes from another origin.";

/** A canvas for a picture of this size, at up to `density` of its pixels for each. Its context draws in the picture's own units. */
export function canvasFor(width: number, height: number, density: number): CanvasRenderingContext2D {
  const scale = Math.min(
    density,
    MAX_SIDE_PX / Math.max(width, height),
    Math.sqrt(MAX_PIXELS / (width * height)),
  );
  const canvas = Object.assign(document.createElement("canvas"), {
    width: Math.max(1, Math.round(width * scale)),
    height: Math.max(1, Math.round(height * scale)),
  });
  const context = canvas.getContext("2d")!;
  context.scale(canvas.width / width, canvas.height / height);
  context.imageSmoothingQuality = "high";
  return context;
}

async function blockOf(canvas: HTMLCanvasElement, mimeType: string): Promise<ImageBlock> {
  const blob = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve, mimeType, JPEG_QUALITY));
  const reader = new FileReader();
  await new Promise((resolve) => {
    reader.onloadend = resolve;
    reader.readAsDataURL(blob!);
  });
  return { type: "image", mimeType, data: String(reader.result).split(",")[1]! };
}

/** PNG keeps lines and text sharp. What is too large as that becomes a JPEG, and then a smaller one. */
export async function encode(whole: HTMLCanvasElement, maxLength: number): Promise<ImageBlock> {
  let block = await blockOf(whole, "image/png");
  for (
    let scale = 1;
    block.data.length > maxLength;
    scale *= Math.sqrt(maxLength / block.data.length) * 0.9
  ) {
    if (Math.max(whole.width, whole.height) * scale < MIN_SIDE_PX)
      throw new RangeError("There is no room for the picture in this answer.");
    const context = canvasFor(whole.width, whole.height, scale);
    context.drawImage(whole, 0, 0);
    block = await blockOf(context.canvas, "image/jpeg");
  }
  return block;
}

/** Why there is no picture, for the agent. */
export function explain(error: unknown): string {
  const { name, message } = error as Error;
  if (name === "SecurityError") return FOREIGN;
  if (name === "EncodingError")
    return "The browser could not draw the picture. The page's Content Security Policy may forbid data: images.";
  return name === "RangeError" ? message : "The browser could not draw the picture.";
}

/** An image that a resolver or a handler returned, or a sentence that says why it cannot go. */
export async function encodeGiven(
  given: ImageBitmapSource | ImageBlock,
  maxLength: number,
): Promise<ImageBlock | string> {
  try {
    if (isImageBlock(given) && given.data.length <= maxLength) return given;
    const source = isImageBlock(given)
      ? new Blob([Uint8Array.from(atob(given.data), (byte) => byte.charCodeAt(0))])
      : given;
    const bitmap = await createImageBitmap(source);
    const context = canvasFor(bitmap.width, bitmap.height, 1);
    // A model may take what is transparent for black.
    context.fillStyle = "#fff";
    context.fillRect(0, 0, bitmap.width, bitmap.height);
    context.drawImage(bitmap, 0, 0);
    bitmap.close();
    return await encode(context.canvas, maxLength);
  } catch (error) {
    return explain(error);
  }
}
