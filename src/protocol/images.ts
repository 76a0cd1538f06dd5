// Images travel from a page inside its JSON, and are taken out of it for the agent.
import { isJsonObject } from "./json.js";

/** As in MCP. `data` is base64. */
export interface ImageBlock {
  type: "image";
  data: string;
  mimeType: string;
}

/** The most base64 that the images of one answer hold together. It leaves a message room for the JSON. */
export const MAX_IMAGE_LENGTH = 180_000;

export function isImageBlock(value: unknown): value is ImageBlock {
  if (!isJsonObject(value) || value.type !== "image" || typeof value.data !== "string") return false;
  return /^image\/(png|jpeg|webp|gif)$/.test(String(value.mimeType)) && !/[^\w+/=]/.test(value.data);
}

/** Gives `whole` with `{ image: n }` in place of its nth image, and the images. */
export function liftImages<Value>(whole: Value): { value: Value; images?: ImageBlock[] } {
  const images: ImageBlock[] = [];
  const lift = (value: unknown): unknown => {
    if (isImageBlock(value))
      return { image: images.push({ type: "image", data: value.data, mimeType: value.mimeType }) };
    if (Array.isArray(value)) return value.map(lift);
    return isJsonObject(value)
      ? Object.fromEntries(Object.entries(value).map(([key, item]) => [key, lift(item)]))
      : value;
  };
  const value = lift(whole) as Value;
  return images.length > 0 ? { value, images } : { value: whole };
}
