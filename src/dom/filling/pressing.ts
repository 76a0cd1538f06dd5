// Switches, choices whose options are in the page, and sliders.
import { labelsFor } from "../controls/labels.js";
import { asList, type Field, Refusal, type Value } from "../forms/field.js";
import { isOnScreen, MIN_SIZE } from "../rendering/clipping.js";
import { FlatTree } from "../rendering/flat-tree.js";
import { isWord, runsOf } from "../rendering/line.js";
import { nextTask } from "../slices.js";
import { matches } from "../tree.js";
import { announceBlur, announceFocus, fire, press, pressKey } from "./events.js";
import type { Hand } from "./hand.js";

const ANSWER_MS = 1_000;
const KEY_ANSWER_MS = 150;
const ECHO_TASKS = 3;
const MAX_SLIDING_MS = 20_000;

/** An input that is out of sight is worked through its label, which may hold the real button. */
function drawnPartOf(element: Element): Element {
  const node = new FlatTree().nodeOf(element);
  if (node.tag !== "input" || (node.rect.width > MIN_SIZE && !node.clipping.isOffstage)) return element;
  const label = labelsFor(node).find((each) => isOnScreen(each) || each.find(isOnScreen));
  const button = label && !runsOf(label).some(isWord) && label.find(({ tag }) => tag === "button");
  // A star of a rating holds its input, and has no label.
  const around = node.attribute("type") === "radio" && node.parent?.closest(isOnScreen, 2);
  const picture = around && !runsOf(around).some(isWord) && around.find(({ role }) => role === "img");
  return (button || label || picture || node).element;
}

/** A native box changes at once, so the page gets a task to take it or undo it. */
async function pressUntil(element: Element, isDone: () => boolean, hand: Hand): Promise<void> {
  const drawn = drawnPartOf(element);
  // A press elsewhere, as on a label, brings the focus only after its click.
  if (drawn !== element) await press(drawn);
  announceFocus(element);
  if (drawn === element) {
    await nextTask();
    // Some take the focus for the choice, and a click would then undo it.
    if (!isDone()) await press(element);
  }
  await nextTask();
  await hand.until(isDone, ANSWER_MS);
  announceBlur(element);
}

export async function toggle({ element, read }: Field, value: Value, hand: Hand): Promise<void> {
  await pressUntil(element, () => read() === value, hand);
}

export async function choose({ element, choices = [] }: Field, value: Value, hand: Hand): Promise<void> {
  const wanted = new Set(value === "" ? [""] : asList(value));
  const isSelect = matches(element, "select");
  // No click unchecks a radio.
  if (isSelect || (value === null && matches(element, "input"))) {
    const target = isSelect ? element : (choices.find((choice) => choice.isOn())?.element ?? element);
    announceFocus(target);
    for (const choice of choices)
      Reflect.set(choice.element, isSelect ? "selected" : "checked", wanted.has(choice.name));
    if (isSelect && value === null) Reflect.set(element, "selectedIndex", -1);
    await hand.edit(() => ["input", "change"].forEach((type) => fire(target, "Event", type)));
    await nextTask();
    return announceBlur(target);
  }
  // On before off: where only one may be on, that releases the other.
  for (const isWanted of Array.isArray(value) || value === null ? [true, false] : [true])
    for (const { name, element, isOn } of choices)
      if (wanted.has(name) === isWanted && isOn() !== isWanted)
        await pressUntil(element, () => isOn() === isWanted, hand);
}

/** By its keys, which move it in exact steps. Which way each goes, and how far, is learnt by trying it. */
export async function slide({ element, read }: Field, value: Value, hand: Hand): Promise<void> {
  const now = (): number => Number(read() ?? 0);
  const gap = (): number => Number((Number(value) - now()).toPrecision(10));
  async function step(key: string): Promise<number> {
    const before = now();
    pressKey(element, key);
    await nextTask();
    await hand.until(() => now() !== before, KEY_ANSWER_MS);
    // The app's model may echo the value back a few tasks later, and would undo a key that came before that.
    for (let left = ECHO_TASKS; left > 0; left--) await nextTask();
    return now() - before;
  }

  const deadline = performance.now() + MAX_SLIDING_MS;
  let size = 0;
  announceFocus(element);
  // The first pair of arrows that moves it finds the size of a step, pages cover the distance, and arrows finish.
  const arrows = [
    ["ArrowUp", "ArrowDown"],
    ["ArrowRight", "ArrowLeft"],
  ];
  for (const [up, down] of arrows as [string, string][]) {
    const towards = (more: string, less: string): Promise<number> => step(gap() > 0 ? more : less);
    const first = gap() && Math.sign(gap()) * (await towards(up, down));
    if (!first) continue;
    size = Math.abs(first);
    const [more, less] = first > 0 ? [up, down] : [down, up];
    for (
      let page = size * 10;
      page > 0 && performance.now() < deadline && Math.abs(gap()) > Math.max(page / 2, size * 30);
    )
      page = Math.sign(gap()) * (await towards("PageUp", "PageDown"));
    while (Math.abs(gap()) > size * 0.51 && performance.now() < deadline)
      if (Math.sign(gap()) * (await towards(more, less)) <= 0) break;
    break;
  }
  announceBlur(element);
  if (gap() && !size)
    throw new Refusal("It does not answer to keys, so the person must set it.", "needs_person");
  if (gap()) throw new Refusal(`It stops at ${now()}, and goes in steps of ${Number(size.toPrecision(10))}.`);
}
