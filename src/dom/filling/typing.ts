// Text, numbers and rich text.
import type { Field, Value } from "../forms/field.js";
import { nextTask } from "../slices.js";
import { matches } from "../tree.js";
import { announceBlur, announceFocus, blur, fire, focus, pressKey, replaceText, typeKey } from "./events.js";
import type { Hand } from "./hand.js";
import { holds } from "./sameness.js";

/** No mask is longer. */
const MAX_KEYS = 100;
export const REFORMAT_MS = 150;

/** It leaves the real focus alone: taking it would make the person's own field commit what is half typed. */
async function enterWhole(input: HTMLInputElement, text: string, hand: Hand): Promise<void> {
  announceFocus(input);
  await hand.edit(() => replaceText(input, text));
  await nextTask();
  fire(input, "Event", "change");
  announceBlur(input);
  await nextTask();
}

export async function enterByKeys(input: HTMLInputElement, text: string, hand: Hand): Promise<void> {
  await hand.borrowFocus();
  focus(input);
  await nextTask();
  input.select();
  for (const key of ["Backspace", ...text]) {
    hand.check();
    typeKey(input, key);
    await nextTask();
  }
  fire(input, "Event", "change");
  blur(input);
}

export async function typeText(field: Field, value: Value, hand: Hand): Promise<void> {
  const { element, method } = field;
  const text = String(value ?? "");
  const isTaken = (): Promise<unknown> => hand.until(() => holds(field, value), REFORMAT_MS);
  await enterWhole(element, text, hand);
  if (holds(field, value) || element.selectionStart === null || text.length > MAX_KEYS || text.includes("\n"))
    return;
  const spellings = method === "number" && text.includes(".") ? [text, text.replace(".", ",")] : [text];
  for (const spelling of spellings) {
    if (await isTaken()) return;
    await enterByKeys(element, spelling, hand);
  }
  await isTaken();
}

/** An editor that keeps its own model takes the edit at `beforeinput`. Any other leaves it to the browser. */
export function editContent(element: HTMLElement, inputType: string, command: string, data?: string): void {
  if (fire(element, "InputEvent", "beforeinput", { inputType, data }))
    element.ownerDocument.execCommand(command, false, data);
}

export async function typeInEditor({ element }: Field, value: Value, hand: Hand): Promise<void> {
  await hand.borrowFocus();
  focus(element);
  await nextTask();
  const { ownerDocument } = element;
  ownerDocument.getSelection()!.selectAllChildren(element);
  ownerDocument.dispatchEvent(new Event("selectionchange"));
  await nextTask();
  const keepsBreaks = matches(element, "[contenteditable=plaintext-only]");
  const lines = keepsBreaks ? [String(value)] : String(value).split(/\r?\n/);
  for (const [at, line] of lines.entries()) {
    hand.check();
    // The browser edits wherever the focus is.
    if (!matches(element, ":focus-within") && ownerDocument.activeElement !== element) return;
    if (at > 0) editContent(element, "insertParagraph", "insertParagraph");
    await nextTask();
    if (line)
      pressKey(element, "Unidentified", {}, () => editContent(element, "insertText", "insertText", line));
    else if (at === 0) editContent(element, "deleteContentBackward", "delete");
    await nextTask();
  }
  blur(element);
}
