// Where content can be seen, now or after scrolling. What lies outside is cut off for good.
import { unshadowed } from "../tree.js";
import type { Area, Clipping, FlatNode } from "./flat-node.js";
import { isCell, isCommand } from "./roles.js";

const EVERYWHERE: Area = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };
const NOWHERE: Area = { left: 0, top: 0, right: 0, bottom: 0 };
/** Nothing can be made out in fewer pixels. */
export const MIN_SIZE = 3;
const MAX_ALTERNATIVE_LENGTH = 80;
const SCRIPT_SCROLLED = /^(table|tablist|tree|listbox)$/;
const SCROLLED_PART = /^(row|tab|treeitem|option)$/;

const intersect = (a: Area, b: Area): Area => ({
  left: Math.max(a.left, b.left),
  top: Math.max(a.top, b.top),
  right: Math.min(a.right, b.right),
  bottom: Math.min(a.bottom, b.bottom),
});

/** Whether `a` and `b` share `size` pixels each way. A negative size allows a gap. */
export const overlaps = (a: Area, b: Area, size = MIN_SIZE): boolean =>
  Math.min(a.right, b.right) - Math.max(a.left, b.left) >= size &&
  Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) >= size;

export const encloses = (outer: Area, inner: Area, slack = 1): boolean =>
  inner.left >= outer.left - slack &&
  inner.right <= outer.right + slack &&
  inner.top >= outer.top - slack &&
  inner.bottom <= outer.bottom + slack;

/** Whether the person can see some of an element's box. */
export function isOnScreen(node: FlatNode): boolean {
  const { clipping } = node;
  return node.isVisible && !clipping.isOffstage && overlaps(node.rect, clipping.outer);
}

/** The part of a page that scrolling reaches. */
function pageArea({ dom, style }: FlatNode): Area {
  const { defaultView, body } = unshadowed(dom.ownerDocument);
  const { scrollX, scrollY, innerWidth } = defaultView!;
  const styles = body ? [style, getComputedStyle(body)] : [style];
  const isLocked = styles.some(({ overflowX }) => /hidden|clip/.test(overflowX));
  const runsLeft = styles.some(startsOnRight);
  return {
    ...EVERYWHERE,
    top: -scrollY,
    left: runsLeft && !isLocked ? -Infinity : Math.min(0, -scrollX),
    right: runsLeft || isLocked ? innerWidth + Math.max(0, -scrollX) : Infinity,
  };
}

const startsOnRight = ({ direction, writingMode, flexDirection }: CSSStyleDeclaration): boolean =>
  direction === "rtl" || writingMode === "vertical-rl" || flexDirection === "row-reverse";

/** What `clip` and `clip-path` leave, or a box around that. */
function shapeOf(node: FlatNode): Area | undefined {
  const { style } = node;
  const shape = node.isPositioned && style.clip !== "auto" ? style.clip : style.clipPath;
  if (shape === "none" || /url|path|min|max/.test(shape)) return undefined;
  const { left, top, right, bottom, width, height } = node.rect;
  const lengths = shape.split("round")[0]!.match(/calc\(.*?\)|-?[\d.]+(%|px)|auto/g) ?? [];
  const pixels = (length = "", whole: number): number =>
    (length.replaceAll(" ", "").match(/-?[\d.]+%?/g) ?? []).reduce(
      (sum, term) => sum + parseFloat(term) * (term.endsWith("%") ? whole / 100 : 1),
      0,
    );
  if (/^(circle|ellipse)\(0(%|px)/.test(shape)) return NOWHERE;
  if (shape.startsWith("polygon")) {
    const xs = lengths.flatMap((length, at) => (at % 2 ? [] : left + pixels(length, width)));
    const ys = lengths.flatMap((length, at) => (at % 2 ? top + pixels(length, height) : []));
    return { left: Math.min(...xs), top: Math.min(...ys), right: Math.max(...xs), bottom: Math.max(...ys) };
  }
  const [first, second = first, third = first, fourth = second] = lengths;
  const isInset = shape.startsWith("inset");
  if (!isInset && !shape.startsWith("rect")) return undefined;
  return {
    top: top + pixels(first, height),
    left: left + pixels(fourth, width),
    right: isInset ? right - pixels(second, width) : second === "auto" ? right : left + pixels(second, width),
    bottom: isInset
      ? bottom - pixels(third, height)
      : third === "auto"
        ? bottom
        : top + pixels(third, height),
  };
}

/** Narrows `area` to a box that hides its overflow, and widens it for one that scrolls or ends in an ellipsis. */
function withinBox(node: FlatNode, area: Area, isStrict: boolean): Area {
  const { style, rect, dom } = node;
  const scale = rect.width / dom.offsetWidth || 1;
  const within = { ...area };
  const scrolls = (overflow: string, offset: number): boolean => offset !== 0 || /auto|scroll/.test(overflow);
  const box = isStrict ? area : intersect(area, rect);
  if (scrolls(style.overflowX, dom.scrollLeft) || style.textOverflow !== "clip") {
    within.left = startsOnRight(style) ? -Infinity : rect.left - dom.scrollLeft * scale;
    within.right = Infinity;
  } else if (style.overflowX !== "visible") Object.assign(within, { left: box.left, right: box.right });
  if (scrolls(style.overflowY, dom.scrollTop) || parseInt(style.webkitLineClamp)) {
    within.top = style.flexDirection === "column-reverse" ? -Infinity : rect.top - dom.scrollTop * scale;
    within.bottom = Infinity;
  } else if (style.overflowY !== "visible") Object.assign(within, { top: box.top, bottom: box.bottom });
  return within;
}

/** A positioned box escapes the clips between it and its containing block. */
function areasAround(node: FlatNode): Pick<Clipping, "inner" | "strict"> {
  const { parent, position, tag } = node;
  if (!parent || parent.tag === "iframe") {
    const page = parent && !isOnScreen(parent) ? NOWHERE : tag === "html" ? pageArea(node) : EVERYWHERE;
    return { inner: page, strict: page };
  }
  if (!node.isPositioned) return parent.clipping;
  const block = parent.closest(
    (at) =>
      at.tag === "html" ||
      (position === "absolute" && at.position !== "static" && at.display !== "contents") ||
      at.style.transform !== "none" ||
      at.style.clipPath !== "none",
  );
  if (position === "absolute" || block?.tag !== "html") return (block ?? parent).clipping;
  const { innerWidth: right, innerHeight: bottom } = unshadowed(node.dom.ownerDocument).defaultView!;
  const viewport = { left: 0, top: 0, right, bottom };
  return { inner: viewport, strict: viewport };
}

/** It is drawn, and has no words: a picture, an icon or a row of stars. */
function isWordless(node?: FlatNode): boolean {
  if (!node?.isVisible || !overlaps(node.rect, EVERYWHERE, MIN_SIZE * 2) || node.dom.matches("input,hr"))
    return false;
  const { textContent } = node.dom;
  return (
    node.role === "img" || !/[\p{L}\p{N}]/u.test(textContent) || /icon|symbol/i.test(node.style.fontFamily)
  );
}

function describesPicture(node: FlatNode): boolean {
  const { dom, parent } = node;
  const { textContent } = dom;
  if (textContent.trim().length > MAX_ALTERNATIVE_LENGTH && !dom.matches("table,:has(table)")) return false;
  if (isWordless(node.sibling("previous")) || isWordless(node.sibling("next"))) return true;
  const isDrawn = !!parent && (isCommand(parent) || /url|gradient/.test(parent.style.backgroundImage));
  return isDrawn && parent.dom.textContent.trim() === textContent.trim();
}

export function clippingOf(node: FlatNode): Clipping {
  const around = areasAround(node);
  const inherited = node.parent?.clipping;
  let { inner, strict } = around;
  let { isOffstage = false, isAlternative = false } = inherited ?? {};
  if (isAlternative) return inherited!;
  if (SCROLLED_PART.test(node.role)) inner = strict;
  else if (isCell(node) && inner !== strict) inner = { ...inner, left: strict.left, right: strict.right };
  // What the browser has put off laying out takes no room yet.
  if (node.contentVisibility === "auto" && !isOffstage) inner = strict;

  const shape = shapeOf(node);
  if (shape) [inner, strict] = [intersect(inner, shape), intersect(strict, shape)];
  const outer = inner;
  const isBox = node.clips;
  if (shape || isBox || node.isPositioned || SCRIPT_SCROLLED.test(node.role)) {
    const { rect } = node;
    const isTiny = (isBox && Math.max(rect.width, rect.height) < MIN_SIZE) || !overlaps(outer, outer, 1.5);
    // A box with no size of its own may still hold what is drawn.
    if (isTiny || !overlaps(rect, outer, 0)) {
      if (!isOffstage && (node.isPositioned || isTiny) && (isTiny || !overlaps(rect, strict, 0))) {
        isOffstage = true;
        isAlternative = !!node.parent && isOnScreen(node.parent) && describesPicture(node);
      }
      inner = strict = isAlternative ? EVERYWHERE : isBox ? NOWHERE : outer;
    } else if (isBox) [inner, strict] = [withinBox(node, inner, false), withinBox(node, strict, true)];
  }
  const isSame =
    inherited?.outer === outer &&
    inherited.inner === inner &&
    inherited.strict === strict &&
    inherited.isOffstage === isOffstage;
  return isSame ? inherited : { outer, inner, strict, isOffstage, isAlternative };
}
