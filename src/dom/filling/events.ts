// The events that a person's hands would fire, in their order.
import { nextTask } from "../slices.js";
import { focusedElement, lineage, matches, unshadowed } from "../tree.js";

const KEY_CODES: Record<string, number> = {
  Backspace: 8,
  Enter: 13,
  Escape: 27,
  PageUp: 33,
  PageDown: 34,
  ArrowLeft: 37,
  ArrowUp: 38,
  ArrowRight: 39,
  ArrowDown: 40,
  Delete: 46,
  // What a phone's keyboard sends with text that it enters whole.
  Unidentified: 229,
};
const FOCUSABLE = "input,select,textarea,button,[tabindex],[contenteditable]";

type EventClass = "Event" | "FocusEvent" | "InputEvent" | "KeyboardEvent" | "MouseEvent" | "PointerEvent";

/** Says whether the page let the default happen. */
export function fire(target: Element, name: EventClass, type: string, init: object = {}): boolean {
  const dom = unshadowed(target);
  const view = dom.ownerDocument.defaultView ?? window;
  const bubbles = !/^(focus|blur|scroll)$|enter$/.test(type);
  const cancelable = bubbles && !/^(input|change|focus)/.test(type);
  return dom.dispatchEvent(new view[name](type, { bubbles, cancelable, composed: true, view, ...init }));
}

export function announceFocus(element: Element): void {
  for (const type of ["focus", "focusin"]) fire(element, "FocusEvent", type);
}

export function announceBlur(element: Element): void {
  for (const type of ["blur", "focusout"]) fire(element, "FocusEvent", type);
}

export const hasFocus = (element: Element): boolean =>
  unshadowed(unshadowed(element).getRootNode() as Document).activeElement === element;

/** A window in the background moves its focus in silence, and the person is often in their agent's window. */
function moveFocus(element: Element, type: "focus" | "blur"): boolean {
  let isHeard = false;
  const hear = (): boolean => (isHeard = true);
  element.addEventListener(type, hear, true);
  (element as HTMLElement)[type]({ preventScroll: true });
  element.removeEventListener(type, hear, true);
  return isHeard;
}

export function blur(element: Element | null): void {
  if (element && matches(element, FOCUSABLE) && hasFocus(element) && !moveFocus(element, "blur"))
    announceBlur(element);
}

export function focus(element: Element): void {
  if (hasFocus(element)) return;
  const before = focusedElement();
  if (moveFocus(element, "focus") || !hasFocus(element)) return;
  if (before && before !== document.body) announceBlur(before);
  announceFocus(element);
}

/** `enter` does what the browser would do with the key, unless the page prevents that. */
export function pressKey(
  target: Element,
  key: string,
  init: KeyboardEventInit = {},
  enter?: () => void,
): void {
  const keyCode = KEY_CODES[key] ?? key.toUpperCase().charCodeAt(0);
  const code = key in KEY_CODES ? key : /\d/.test(key) ? `Digit${key}` : "";
  const down = { key, code, keyCode, which: keyCode, ...init };
  const charCode = key.charCodeAt(0);
  const isTyped = (): boolean =>
    key in KEY_CODES ||
    fire(target, "KeyboardEvent", "keypress", { ...down, charCode, keyCode: charCode, which: charCode });
  if (fire(target, "KeyboardEvent", "keydown", down) && isTyped()) enter?.();
  fire(target, "KeyboardEvent", "keyup", down);
}

/** Gives the function that lets go, which says whether the page let the click's default happen. */
export function pressDown(target: Element, takesFocus = false): () => boolean {
  const { x, y, width, height } = unshadowed(target).getBoundingClientRect();
  // Right of the middle, where a star counts whole.
  const mouse = { clientX: x + width * 0.6, clientY: y + height / 2, detail: 1 };
  const pointer = { ...mouse, pointerId: 1, pointerType: "mouse", isPrimary: true };
  const held = { buttons: 1, pressure: 0.5 };
  const sendsMouse = fire(target, "PointerEvent", "pointerdown", { ...pointer, ...held });
  if (sendsMouse && fire(target, "MouseEvent", "mousedown", { ...mouse, ...held }) && takesFocus) {
    const focusable = lineage(target).find((element) => matches(element, FOCUSABLE));
    if (focusable) focus(focusable);
  }
  return () => {
    fire(target, "PointerEvent", "pointerup", pointer);
    if (sendsMouse) fire(target, "MouseEvent", "mouseup", mouse);
    return fire(target, "PointerEvent", "click", pointer);
  };
}

/** A whole click. It moves the focus only with `takesFocus`. */
export async function press(target: Element, takesFocus = false): Promise<void> {
  const letGo = pressDown(target, takesFocus);
  await nextTask();
  letGo();
}

/** Through the prototype: React watches the element's own `value`, and ignores a change that it saw being made. */
export function setValue(input: HTMLInputElement, text: string): void {
  Reflect.set(Object.getPrototypeOf(input) as object, "value", text, input);
}

/** Puts `text` in place of all that the input holds, as one edit. */
export function replaceText(input: HTMLInputElement, text: string): void {
  const edit = { inputType: text ? "insertText" : "deleteContentBackward", data: text || null };
  pressKey(input, "Unidentified", {}, () => {
    if (!fire(input, "InputEvent", "beforeinput", edit)) return;
    setValue(input, text);
    fire(input, "InputEvent", "input", edit);
  });
}

/** One key at the caret, for a mask that follows each. */
export function typeKey(input: HTMLInputElement, key: string): void {
  const data = key === "Backspace" ? null : key;
  const edit = { inputType: data ? "insertText" : "deleteContentBackward", data };
  pressKey(input, key, {}, () => {
    if (!fire(input, "InputEvent", "beforeinput", edit)) return;
    const { value } = input;
    const [start, end] = [input.selectionStart ?? value.length, input.selectionEnd ?? value.length];
    const before = value.slice(0, start) + (data ?? "");
    setValue(input, before + value.slice(end));
    if (input.selectionStart !== null) input.setSelectionRange(before.length, before.length);
    fire(input, "InputEvent", "input", edit);
  });
}
