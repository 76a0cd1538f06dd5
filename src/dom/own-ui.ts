import { listen } from "./listen.js";
import { lineage } from "./tree.js";

const KEYS = "keydown keyup keypress";
const PRESSES = "pointerdown pointerup mousedown mouseup touchstart touchend click dblclick";
const EDITS = "input change submit paste focusin";

/** A registered symbol, so that two copies of the library on one page agree. */
const CLAIMED = Symbol.for("apc.claimed");

/** Marks `element` as our own interface: it is never a target, and what happens in it stays in it. */
export function claim(element: Element): void {
  if (isClaimed(element)) return;
  Object.defineProperty(element, CLAIMED, { value: true });
  const contain = (event: KeyboardEvent): void => {
    if (event.key !== "Escape") event.stopPropagation();
  };
  listen(element, `${KEYS} ${PRESSES} ${EDITS}`, contain, undefined, false);
}

export const isClaimed = (node: EventTarget): boolean => CLAIMED in node;
export const isOwnUi = (element: Element): boolean => lineage(element).some(isClaimed);
export const isOwnEvent = (event: Event): boolean => event.composedPath().some(isClaimed);

/** Hides typing from shortcuts that listen in the capture phase. The keys still do what the browser makes them do. */
export function shieldTyping(signal: AbortSignal): void {
  const shield = (event: KeyboardEvent): void => {
    if (["Tab", "Enter", "Escape"].includes(event.key) || !isOwnEvent(event)) return;
    // Our own listeners on the window steer by keys, but none wants a letter.
    if (/^\S$/u.test(event.key)) event.stopImmediatePropagation();
    else event.stopPropagation();
  };
  listen(window, KEYS, shield, signal);
}
