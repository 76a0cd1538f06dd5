import { isOwnUi } from "./own-ui.js";
import { documentOf, frameOf, isElement, lineage, matches, unshadowed } from "./tree.js";

export interface Point {
  x: number;
  y: number;
}

/** In the top window's viewport, unless said otherwise. */
export interface Box extends Point {
  width: number;
  height: number;
}

export const styleOf = (element: Element): CSSStyleDeclaration => getComputedStyle(element);

export function contains(box: Box, { x, y }: Point): boolean {
  return x >= box.x && y >= box.y && x <= box.x + box.width && y <= box.y + box.height;
}

function combine(a: Box, b: Box, start: typeof Math.min, end: typeof Math.min): Box {
  const x = start(a.x, b.x);
  const y = start(a.y, b.y);
  const width = end(a.x + a.width, b.x + b.width) - x;
  return { x, y, width, height: end(a.y + a.height, b.y + b.height) - y };
}

/** Has a negative width or height if the two do not meet. */
export const intersect = (a: Box, b: Box): Box => combine(a, b, Math.max, Math.min);

/** Where an element's own pixels begin, and how far zoom and transforms stretch them. */
function spaceOf(element: Element): Point & { scaleX: number; scaleY: number } {
  const dom = unshadowed(element as HTMLElement);
  const { x, y, width, height } = toTop(dom.ownerDocument, dom.getBoundingClientRect());
  const { offsetWidth = dom.clientWidth, offsetHeight = dom.clientHeight } = dom;
  const scaleX = offsetWidth ? width / offsetWidth : 1;
  const scaleY = offsetHeight ? height / offsetHeight : 1;
  // A canvas draws, and a frame shows its page, inside the padding.
  const style = /^(canvas|iframe)$/.test(dom.localName) ? styleOf(element) : undefined;
  return {
    x: x + (dom.clientLeft + (parseFloat(style?.paddingLeft ?? "") || 0)) * scaleX,
    y: y + (dom.clientTop + (parseFloat(style?.paddingTop ?? "") || 0)) * scaleY,
    scaleX,
    scaleY,
  };
}

/** From an element's own CSS pixels to the viewport. */
export function fromLocal(element: Element, box: Box): Box {
  const { x, y, scaleX, scaleY } = spaceOf(element);
  return {
    x: x + box.x * scaleX,
    y: y + box.y * scaleY,
    width: box.width * scaleX,
    height: box.height * scaleY,
  };
}

export function toLocal(element: Element, point: Point): Point {
  const { x, y, scaleX, scaleY } = spaceOf(element);
  return { x: (point.x - x) / scaleX, y: (point.y - y) / scaleY };
}

/** From the viewport of `owner`, which may be a frame's document, to ours. */
export function toTop(owner: Document, box: Box): Box {
  const frame = frameOf(owner);
  return frame ? fromLocal(frame, box) : box;
}

function textBox(text: Node): Box | undefined {
  const range = documentOf(text).createRange();
  range.selectNode(text);
  const box = range.getBoundingClientRect();
  return box.width > 0 ? toTop(unshadowed(text).ownerDocument!, box) : undefined;
}

/** The box that an element takes up, or undefined if it is not drawn. */
export function boxOf(element: Element, isKnownVisible?: boolean): Box | undefined {
  const dom = unshadowed(element);
  const { x, y, width, height } = dom.getBoundingClientRect();
  if (width || dom.getClientRects().length > 0) {
    const isDrawn = isKnownVisible || (dom.checkVisibility?.({ visibilityProperty: true }) ?? true);
    return isDrawn ? toTop(dom.ownerDocument, { x, y, width, height }) : undefined;
  }
  if (styleOf(element).display !== "contents") return undefined;
  const assigned = (dom as Partial<HTMLSlotElement>).assignedNodes?.({ flatten: true });
  const boxes = [...(assigned ?? unshadowed(dom.shadowRoot ?? element).childNodes)].flatMap(
    (child) => (isElement(child) ? boxOf(child) : child.nodeType === Node.TEXT_NODE && textBox(child)) || [],
  );
  return boxes.length > 0 ? boxes.reduce((a, b) => combine(a, b, Math.min, Math.max)) : undefined;
}

export const isRoot = (element: Element): boolean => element === documentOf(element).documentElement;

/** What scrolls an element's content, which for a document's root may be another element. */
export const scrollerOf = (element: Element): Element =>
  (isRoot(element) && documentOf(element).scrollingElement) || element;

/** The inside of a scroller, or the viewport for a document's root. */
export function portOf(element: Element): Box {
  const { clientWidth: width, clientHeight: height } = unshadowed(scrollerOf(element));
  const box = { x: 0, y: 0, width, height };
  return isRoot(element) ? toTop(unshadowed(element).ownerDocument, box) : fromLocal(element, box);
}

/** What one pass has worked out, by parent: siblings that are laid out in it share their clip. */
export type Clips = Map<unknown, Box>;

/** The part of the viewport in which `element` can be seen, given the scrollers and frames around it. */
export function clipOf(element: Element, known?: Clips): Box {
  let position = styleOf(element).position;
  const key = /fixed|absolute/.test(position)
    ? {}
    : (unshadowed(element).assignedSlot ?? unshadowed(element).parentNode);
  let clip = known?.get(key);
  if (clip) return clip;
  clip = portOf(documentOf().documentElement);
  for (const ancestor of lineage(element).slice(1)) {
    const style = styleOf(ancestor);
    const { documentElement, body } = documentOf(ancestor);
    const isTop = ancestor === documentElement;
    // A positioned box escapes the scrollers between it and its containing block.
    const isEscaped = position === "fixed" || (position === "absolute" && style.position === "static");
    if (isEscaped && !isTop && style.transform === "none") continue;
    position = style.position;
    // The body's overflow belongs to the viewport, unless the root has one of its own.
    const isViewports = ancestor === body && styleOf(documentElement).overflow === "visible";
    if (isTop || (style.overflow !== "visible" && unshadowed(ancestor).clientWidth > 0 && !isViewports)) {
      clip = intersect(clip, portOf(ancestor));
    }
  }
  known?.set(key, clip);
  return clip;
}

/** The elements at a point, topmost first, from the innermost open shadow root or same-origin frame there. */
export function elementsAt(point: Point, skip?: (element: Element) => boolean): Element[] {
  let stack: Element[] = [];
  let local = point;
  let root: Document | ShadowRoot | null | undefined = document;
  // A shadow root also reports what is outside it, so once its own hit is skipped two roots can name each other.
  const entered = new Set<unknown>();
  while (root && !entered.has(root)) {
    entered.add(root);
    const inner: Element[] = unshadowed(root)
      .elementsFromPoint(local.x, local.y)
      .filter((element) => !skip?.(element));
    const top = inner[0];
    if (!top || top === stack[0]) break;
    stack = inner;
    const { contentDocument: frameDocument, shadowRoot } = unshadowed(top as HTMLIFrameElement);
    if (frameDocument) local = toLocal(top, point);
    root = frameDocument ?? shadowRoot;
  }
  return stack;
}

/** Whether something else, such as a sticky header or a dialog, is painted over `element` at `point`. */
export function isCovered(element: Element, point: Point): boolean {
  const over = lineage(elementsAt(point, isOwnUi)[0]);
  if (over.includes(element)) return false;
  const shared = lineage(element);
  return over.some((other) => {
    if (shared.includes(other)) return false;
    const { position, backgroundColor, backgroundImage } = styleOf(other);
    const isPainted = backgroundColor !== "rgba(0, 0, 0, 0)" || backgroundImage !== "none";
    return isPainted || matches(other, ":modal,img,video,iframe") || /fixed|sticky/.test(position);
  });
}
