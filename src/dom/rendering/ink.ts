// Whether text stands out from what is painted behind it and over it.
import { unshadowed } from "../tree.js";
import { encloses, overlaps } from "./clipping.js";
import { type Color, hasBackground, isTransparent, parseColor } from "./colors.js";
import type { Area, FlatNode, Layers } from "./flat-node.js";
import { isFilteredOut } from "./visibility.js";

/** The least difference in any channel at which text can be made out. */
const MIN_CONTRAST = 12;
const MAX_NODES_BEHIND = 1_000;

const isOpaque = ({ style, opacity, tag }: FlatNode): boolean =>
  opacity > 0.95 &&
  (tag === "img" ||
    isFilteredOut(style, style.backdropFilter ?? "none") ||
    parseColor(style.backgroundColor)[3] > 0.95);

export function layersOf(node: FlatNode): Layers {
  const { parent, position, style, dom } = node;
  let layers = parent?.layers ?? { backdrop: node, covers: [] };
  if (parent && position !== "static" && Number(style.zIndex) < 0)
    layers = { ...layers, covers: [...layers.covers, layers.backdrop] };
  if (!parent || hasBackground(style)) {
    const color = parseColor(style.backgroundColor);
    // A page with no background is white, unless its text is light because its scheme is dark.
    const isBlank = color[3] === 0 && parseColor(style.color)[1] < 128;
    const ground: Color | undefined = isBlank ? [255, 255, 255, 1] : color[3] > 0.95 ? color : undefined;
    layers = { ...layers, backdrop: node, ground: style.backgroundImage === "none" ? ground : undefined };
  }
  for (const element of [dom.nextElementSibling, dom.previousElementSibling, dom.lastElementChild]) {
    const cover = element && node.tree.nodeOf(element);
    if (cover?.position === "absolute" && isOpaque(cover) && !cover.dom.matches("[role],dialog,:has([role])"))
      layers = { ...layers, covers: [...layers.covers, cover] };
  }
  return layers;
}

/** How far ink differs from a plain background, up to 255. Against any other, only its alpha counts. */
export function contrastOf(node: FlatNode, ink = node.style.webkitTextFillColor): number {
  const { ground } = node.layers;
  const [red, green, blue, alpha] = parseColor(ink);
  const difference = ground
    ? Math.max(Math.abs(red - ground[0]), Math.abs(green - ground[1]), Math.abs(blue - ground[2]))
    : 255;
  return difference * alpha * node.opacity;
}

/** Whether a picture, a shadow or another box lies between text and its backdrop, as under a hero's white title. */
function hasPaintBehind(node: FlatNode, text: Area): boolean {
  const { backdrop } = node.layers;
  // Text that is scrolled away will be seen against what lies behind its scroller.
  const place =
    node.closest((at) => /auto|scroll/.test(at.style.overflow) && !overlaps(at.rect, text))?.rect ?? text;
  const paints = (at: FlatNode): boolean =>
    at.style.boxShadow.includes("inset") ||
    at.style.mixBlendMode !== "normal" ||
    parseFloat(at.style.borderTopWidth) + parseFloat(at.style.borderBottomWidth) >= text.bottom - text.top ||
    at.tag === "dialog" ||
    at.generated.some((style) => style && hasBackground(style)) ||
    (at !== backdrop && (hasBackground(at.style) || at.role === "img" || at.tag === "iframe"));
  return (
    paints(backdrop) ||
    backdrop.search((at) => {
      if (at.isHidden) return false;
      if (overlaps(at.rect, place) || at.position === "fixed") return paints(at) || undefined;
      return at.rect.height && !at.contains(node) ? false : undefined;
    }, MAX_NODES_BEHIND)
  );
}

/** `style` may be that of the node's `::before` or `::after`. */
export function hasVisibleInk(node: FlatNode, text: Area, style = node.style): boolean {
  if (node.tag === "text" || node.tag === "tspan") {
    const isFilled = style.fill.startsWith("url") || !isTransparent(style.fill);
    return (isFilled && Number(style.fillOpacity) > 0.05) || style.stroke !== "none";
  }
  const ink = style.webkitTextFillColor;
  if (contrastOf(node, ink) >= MIN_CONTRAST) return true;
  const isOutlined =
    parseFloat(style.webkitTextStrokeWidth) > 0 && !isTransparent(style.webkitTextStrokeColor);
  if (isOutlined || node.closest((at) => at.style.backgroundClip.includes("text") && hasBackground(at.style)))
    return true;
  const [, shadow, blur] = /^(.*?\)) \S+ \S+ ([\d.]+)px/.exec(style.textShadow) ?? [];
  // Clear ink with a soft shadow is a blur.
  if (isTransparent(ink)) return !!shadow && !isTransparent(shadow) && Number(blur) < 2;
  return !!shadow || (style !== node.style && hasBackground(style)) || hasPaintBehind(node, text);
}

/** A pseudo-element that blacks out its element's own text. */
const isBar = (style: CSSStyleDeclaration, text: DOMRect): boolean =>
  style.position === "absolute" &&
  [style.transform, style.scale, style.translate, style.clipPath, style.maskImage].every(
    (value) => value === "none",
  ) &&
  [style.opacity, style.visibility, style.mixBlendMode].join() === "1,visible,normal" &&
  !(Number(style.zIndex) < 0) &&
  Math.abs(parseFloat(style.left)) + Math.abs(parseFloat(style.top)) < 8 &&
  parseFloat(style.width) >= text.width - 1 &&
  parseFloat(style.height) >= text.height * 0.8 &&
  Math.abs(parseFloat(style.right)) + Math.abs(parseFloat(style.bottom)) < 8 &&
  parseColor(style.backgroundColor)[3] > 0.95;

/** Only the browser knows the order in which elements are painted, and only within the viewport. */
export function isCovered(node: FlatNode, text: DOMRect): boolean {
  if (node.position !== "static" && node.generated.some((style) => style && isBar(style, text))) return true;
  const { covers } = node.layers;
  const suspects =
    covers.length > 0 ? covers.filter((cover) => encloses(cover.rect, text, 2) && isOpaque(cover)) : covers;
  if (suspects.length === 0) return false;
  const root = unshadowed(node.dom.getRootNode() as Document);
  const stack = root.elementsFromPoint(text.x + text.width / 2, text.y + text.height / 2);
  const above = stack.slice(0, Math.max(0, stack.indexOf(node.element)));
  return suspects.some((cover) => above.includes(cover.element));
}
