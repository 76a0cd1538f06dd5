/** Red, green and blue up to 255, and alpha up to 1. */
export type Color = [number, number, number, number];

const MAX_COLORS_KEPT = 500;
const colors = new Map<string, Color>();

export function parseColor(css: string): Color {
  let color = colors.get(css);
  if (color) return color;
  if (css.startsWith("rgb")) color = [...css.match(/[\d.]+/g)!.map(Number), 1].slice(0, 4) as Color;
  else {
    // The browser converts from every other colour space.
    const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true })!;
    canvas.fillStyle = css;
    canvas.fillRect(0, 0, 1, 1);
    color = [...canvas.getImageData(0, 0, 1, 1).data] as Color;
    color[3] /= 255;
  }
  if (colors.size > MAX_COLORS_KEPT) colors.clear();
  colors.set(css, color);
  return color;
}

export const isTransparent = (css: string): boolean => css === "none" || parseColor(css)[3] < 0.05;
export const hasBackground = ({ backgroundColor, backgroundImage }: CSSStyleDeclaration): boolean =>
  backgroundImage !== "none" || !isTransparent(backgroundColor);
