// The words that the person has selected.
import { contains, type Point, toTop } from "./geometry.js";
import type { Spot } from "./marking.js";
import { isOwnUi } from "./own-ui.js";
import { focusedElement, isElement, lineage, matches, unshadowed } from "./tree.js";

export type Words = NonNullable<Spot["words"]>;

/** A drop between two lines of a selection is on it. */
const LEEWAY_PX = 4;

export const isRange = (words: Words): words is Range => "startContainer" in words;

export function holderOf(words: Words): Element {
  if (!isRange(words)) return words;
  const node = words.commonAncestorContainer;
  return isElement(node)
    ? node
    : (unshadowed(node).parentElement ?? (unshadowed(node).getRootNode() as ShadowRoot).host);
}

function selectedIn(view: Window): Range | undefined {
  const selection = view.getSelection();
  if (!selection || selection.type !== "Range") return undefined;
  const shadowRoots: ShadowRoot[] = [];
  // A selection names only the host of a shadow root, until it is told of that root.
  for (;;) {
    const ends = selection.getComposedRanges?.({ shadowRoots })[0] ?? selection.getRangeAt(0);
    const { startContainer, startOffset, endContainer, endOffset } = ends;
    const isOneNode = startContainer === endContainer && endOffset - startOffset <= 1;
    const child = isOneNode && unshadowed(startContainer).childNodes[startOffset];
    const inner = child && unshadowed(child as Element).shadowRoot;
    if (inner && !shadowRoots.includes(inner)) {
      shadowRoots.push(inner);
      continue;
    }
    const range = new Range();
    range.setStart(startContainer, startOffset);
    range.setEnd(endContainer, endOffset);
    return range.collapsed ? undefined : range;
  }
}

/** A copy of what is selected now, since a tap on a mark clears the selection itself. */
export function selectedWords(): Words | undefined {
  const focused = focusedElement();
  const field = focused && matches(focused, "input,textarea") ? (focused as HTMLInputElement) : undefined;
  const frame = (focused as Partial<HTMLIFrameElement> | null)?.contentDocument?.defaultView;
  const words = field && field.selectionStart !== field.selectionEnd ? field : selectedIn(frame ?? window);
  return words && !isOwnUi(holderOf(words)) ? words : undefined;
}

/** `hit` is the topmost element at `point`. */
export function isOnWords(words: Words, { x, y }: Point, hit: Element): boolean {
  const holder = holderOf(words);
  if (!lineage(hit).includes(holder)) return false;
  const isOnLine = (line: DOMRect): boolean =>
    [-LEEWAY_PX, LEEWAY_PX].some((shift) =>
      contains(toTop(unshadowed(holder).ownerDocument, line), { x, y: y + shift }),
    );
  return !isRange(words) || [...words.getClientRects()].some(isOnLine);
}
