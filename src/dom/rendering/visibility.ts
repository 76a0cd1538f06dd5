// The ways in which an element keeps itself, and all inside it, from the person.
import { isClaimed } from "../own-ui.js";
import { isTransparent } from "./colors.js";
import { type FlatNode, OWN_WRAPPER } from "./flat-node.js";

/** What these hold is a definition, or a stand-in for browsers that cannot draw them. */
const UNDRAWN_CONTENT = /^(canvas|video|audio|object|defs|symbol|clipPath|mask|marker|pattern)$/;
/** As a share of the font's size. Text is past reading from about here. */
const MAX_BLUR = 0.12;

export function isPrivate({ dom, element, hasAttributes, tag, tree }: FlatNode): boolean {
  return (
    (hasAttributes && (dom.hasAttribute("data-apc-private") || dom.hasAttribute("data-apc-mark"))) ||
    isClaimed(element) ||
    (tag.startsWith("apc-") && !OWN_WRAPPER.test(tag)) ||
    !!tree.hides?.(element)
  );
}

/** Whether it draws none of what it holds, a `<details>` its summary aside. */
export const foldsContent = ({ tag, dom }: FlatNode): boolean =>
  tag === "details" ? !dom.hasAttribute("open") : UNDRAWN_CONTENT.test(tag);

export function isUnrendered({ dom, display, parent, style, tag, contentVisibility }: FlatNode): boolean {
  return (
    // An element that no slot takes has no style, or in WebKit no box.
    display === "none" ||
    display === "" ||
    (!!parent && foldsContent(parent) && !dom.matches("details>summary:first-of-type")) ||
    (display !== "contents" && dom.checkVisibility?.() === false && !dom.matches("select *")) ||
    contentVisibility === "hidden" ||
    // Visibility is inherited, but not into a frame.
    (tag === "iframe" && style.visibility !== "visible")
  );
}

export function isFilteredOut(style: CSSStyleDeclaration, filter = style.filter): boolean {
  if (filter === "none") return false;
  const amount = (name: string): number => parseFloat(filter.split(`${name}(`)[1]!);
  return amount("blur") >= parseFloat(style.fontSize) * MAX_BLUR || amount("opacity") < 0.05;
}

function isMaskedOut({ maskImage = "" }: CSSStyleDeclaration): boolean {
  const stops =
    maskImage.includes("gradient") && !maskImage.includes("url") && maskImage.match(/rgba?\(.*?\)/g);
  return !!stops && stops.every(isTransparent);
}

function isTurnedAway(node: FlatNode): boolean {
  if (node.style.backfaceVisibility !== "hidden") return false;
  let facing = 1;
  node.closest(({ style, parent }) => {
    const [, degrees = 0] = /^[xy] (\S+)deg/.exec(style.rotate) ?? [];
    facing *= new DOMMatrix(style.transform).m33 * Math.cos((Number(degrees) * Math.PI) / 180);
    return parent?.style.transformStyle !== "preserve-3d";
  });
  return facing < 0;
}

/** Whether it cuts off what overflows it. The root's and the body's overflow belong to the viewport. */
export const clipsContent = ({ style, display, tag, dom }: FlatNode): boolean =>
  tag === "svg" ||
  (style.overflow !== "visible" &&
    !/^(inline|contents|table-(row|.*group))$/.test(display) &&
    !dom.matches("html,body,svg *"));

function isCollapsed(node: FlatNode): boolean {
  const { style, dom } = node;
  if (
    node.hasAttributes &&
    /paint|strict/.test(style.contain) &&
    node.contentVisibility !== "auto" &&
    node.display !== "inline"
  )
    return !dom.clientWidth || !dom.clientHeight;
  if (node.tag === "svg" || !node.clips) return false;
  return (
    (style.overflowX !== "visible" && !dom.clientWidth) ||
    (style.overflowY !== "visible" && !dom.clientHeight)
  );
}

export const isIllegible = (node: FlatNode): boolean =>
  isFilteredOut(node.style) || isMaskedOut(node.style) || isTurnedAway(node) || isCollapsed(node);

/** Its text is drawn as dots. */
export const isMasked = ({ style }: FlatNode): boolean =>
  /disc|circle|square/.test(style.getPropertyValue("-webkit-text-security"));
