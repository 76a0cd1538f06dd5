// What a person can see, judged along the tree as it is drawn: through slots, shadow roots and frames.
import { isClaimed } from "../own-ui.js";
import { attribute, closest, isElement, lineage, matches } from "../tree.js";

const OWN_WRAPPER = /^apc-(root|pin|view|rule|action|context)$/;
/** The last is where the input-otp component draws a one-time code, outside of its field. */
export const PRIVATE = "[data-apc-private],[data-input-otp-container]";
/** What these hold is a definition, or a stand-in for browsers that cannot draw them. */
const UNDRAWN = ":is(canvas,video,audio,object,defs,symbol,clipPath,mask,marker,pattern)";
const FOLDED = "details:not([open])";
export const CHECKABLE = "input[type=checkbox],input[type=radio]";
export const TOGGLE = `${CHECKABLE},[aria-checked],[aria-pressed],[role=checkbox],[role=switch],[role=radio]`;

export { attribute, closest, isElement, matches };

/** Set for the length of one reading, to treat more elements as private. */
export const veil: { hides?(element: Element, orInside?: boolean): boolean } = {};

export const holdsPrivate = (element: Element): boolean =>
  !!(element.querySelector(PRIVATE) || veil.hides?.(element, true));

/** The nodes drawn inside an element. Lazy, so that a walk pays only for those that it takes. */
export function childrenOf(element: Element): Iterable<Node> {
  const name = element.localName;
  if (name === "iframe") return (element as HTMLIFrameElement).contentDocument?.childNodes ?? [];
  const assigned = name === "slot" ? (element as HTMLSlotElement).assignedNodes() : [];
  if (assigned.length > 0) return assigned;
  return ((!OWN_WRAPPER.test(name) && element.shadowRoot) || element).childNodes;
}

/** Whether an element is drawn as nothing, or clips its content to a box under `size` pixels. */
export function isClipped(element: Element, style: CSSStyleDeclaration, size: number): boolean {
  return (
    style.overflow !== "visible" &&
    !/^(inline|contents)$/.test(style.display) &&
    !matches(element, "html,body,svg *") &&
    Math.min(element.clientWidth, element.clientHeight) < size
  );
}

/** Whether an element's own markup or style puts it and all inside it out of reach. */
export function conceals(element: Element, style = getComputedStyle(element)): boolean {
  const name = element.localName;
  return (
    matches(element, `${PRIVATE},${UNDRAWN}>*,${FOLDED}>:not(summary:first-of-type),[data-apc-mark]`) ||
    isClaimed(element) ||
    veil.hides?.(element) ||
    (name.startsWith("apc-") && !OWN_WRAPPER.test(name)) ||
    // An element that no slot takes has no style, or in WebKit no box.
    /^(none)?$/.test(style.display) ||
    (style.display !== "contents" &&
      !matches(element, "select *") &&
      element.checkVisibility?.() === false) ||
    // A styled checkbox is a transparent real one with a picture of its state beside it.
    (style.opacity === "0" && !matches(element, `:is(${CHECKABLE}):is(label *,label+*,:has(+label))`)) ||
    style.contentVisibility === "hidden" ||
    /disc|circle|square/.test(style.getPropertyValue("-webkit-text-security")) ||
    // Visibility is inherited, but not into a frame.
    (name === "iframe" && style.visibility !== "visible") ||
    isClipped(element, style, 1)
  );
}

/** Whether nothing at or above an element conceals it. A detached element has no style, so it is not. */
export const isReachable = (element: Element): boolean =>
  !lineage(element).some((ancestor) => conceals(ancestor));

const isPutOff = (element: Element | null): boolean =>
  lineage(element).some((ancestor) => getComputedStyle(ancestor).contentVisibility === "auto") &&
  !!element?.checkVisibility();

/** What a text node shows, given the style of the element that it is drawn in. */
export function shownText(node: Node, style: CSSStyleDeclaration, range: Range): string {
  if (node.nodeType !== Node.TEXT_NODE || style.visibility !== "visible") return "";
  const { data, parentElement } = node as Text;
  // A space at the end of a line has no box, and still parts two words.
  if (data.trim()) {
    range.selectNode(node);
    const isUndrawn = parentElement && matches(parentElement, `${FOLDED},${UNDRAWN}`);
    if (isUndrawn || style.fontSize === "0px") return "";
    // WebKit does not measure what `content-visibility: auto` has put off.
    if (!range.getClientRects().length && !isPutOff(parentElement)) return "";
  }
  return keepsSpace(style) ? data : data.replace(/\s+/g, " ");
}

export const keepsSpace = (style: CSSStyleDeclaration): boolean => /^(pre|break)/.test(style.whiteSpace);
