// Dates that are typed, whole or in segments.
import { type Day, daysIn, formatsOf, fromIso, toIso, written } from "../forms/dates.js";
import { formatStatedBy, unitsOf } from "../forms/drawn-kinds.js";
import { type Field, Refusal, type Value } from "../forms/field.js";
import { nextTask } from "../slices.js";
import { matches } from "../tree.js";
import { pickDay } from "./calendar.js";
import { blur, fire, focus, pressKey, replaceText } from "./events.js";
import type { Hand } from "./hand.js";
import { Popup } from "./popup.js";
import { holds } from "./sameness.js";
import { editContent, enterByKeys, typeText } from "./typing.js";
import { nextTimer } from "./waiting.js";

const ISO = "Y-M-D";
const SEGMENT_MS = 200;

/** Says whether the field kept the date, and took it for valid. */
async function enterDate(field: Field, day: Day, format: string, hand: Hand): Promise<boolean> {
  const { element } = field;
  const text = written(day, format);
  const isKept = (): boolean => holds(field, toIso(day)) && !matches(element, "[aria-invalid=true]");
  const popup = new Popup(field, hand);
  try {
    focus(element);
    await nextTask();
    replaceText(element, text);
    await nextTask();
    fire(element, "Event", "change");
    if (element.value !== text && !holds(field, toIso(day))) await enterByKeys(element, text, hand);
  } finally {
    await popup.close();
  }
  // A picker puts its own date back once it has been left.
  await nextTimer();
  return isKept();
}

function localFormat(): string {
  const sample = new Date(2033, 10, 22).toLocaleDateString(undefined, { numberingSystem: "latn" });
  return sample.replace("2033", "Y").replace("11", "M").replace("22", "D");
}

export async function typeDate(field: Field, value: Value, hand: Hand): Promise<void> {
  // What is put back is as the field showed it.
  const [shownDay, otherDay] = daysIn(String(value));
  const day =
    fromIso(value) ??
    (field.control.isReadOnly || !matches(field.element, "input") ? !otherDay && shownDay : undefined);
  const { element, control } = field;
  const canType = matches(element, "input") && !control.isReadOnly;
  if (!day && canType) {
    const popup = new Popup(field, hand);
    return typeText(field, value, hand).finally(() => popup.close());
  }
  if (!day) throw new Refusal("Write it like 2026-03-31.");
  await hand.borrowFocus();
  if (!canType) return pickDay(field, day, hand);

  const stated = formatStatedBy(control);
  const shown = stated ? [stated] : formatsOf(element.value);
  const local = localFormat();
  const likely =
    shown.length > 1
      ? shown.toSorted((a, b) => Number(b[0] === local[0]) - Number(a[0] === local[0]))
      : shown;
  for (const format of new Set([...likely, ISO, local, "M/D/Y", "D/M/Y", "D.M.Y"])) {
    // 04/05 reads back the same whichever the page takes for the month, so a day that is no month goes first.
    const isInDoubt = day.day <= 12 && format[0] !== "Y" && !(shown.length === 1 && shown[0] === format);
    if (isInDoubt && !(await enterDate(field, { ...day, day: 13 }, format, hand))) continue;
    if (await enterDate(field, day, format, hand)) return;
    // The format is right, so it is the day that the page minds.
    if (holds(field, value) && (isInDoubt || format === likely[0])) return;
  }
  if (matches(element, "[aria-haspopup]")) await pickDay(field, day, hand);
}

/** A field that gave no sign of being a date's may still be, and refuse or misread an ISO one. */
export async function typeTextOrDate(field: Field, value: Value, hand: Hand): Promise<void> {
  await typeText(field, value, hand);
  if (fromIso(value) && field.element.type === "text" && !holds(field, value))
    await typeDate(field, value, hand);
}

function typeInSegment(segment: HTMLElement, key: string): void {
  if (segment.isContentEditable) segment.ownerDocument.getSelection()!.selectAllChildren(segment);
  pressKey(
    segment,
    key,
    {},
    () => segment.isContentEditable && editContent(segment, "insertText", "insertText", key),
  );
}

export async function typeSegments(field: Field, value: Value, hand: Hand): Promise<void> {
  const segments = field.control.elements as HTMLElement[];
  const units = unitsOf(segments);
  const order = (["year", "month", "day", "hour", "minute", "second"] as const).filter((unit) =>
    units.includes(unit),
  );
  const numbers = String(value).match(/\d+/g) ?? [];
  const keys = new Map<string, string>(order.map((unit, at) => [unit, numbers[at] ?? ""]));
  if (value && units.includes("period")) {
    const hour = Number(keys.get("hour"));
    keys.set("hour", `${hour % 12 || 12}`.padStart(2, "0")).set("period", hour < 12 ? "a" : "p");
  }
  await hand.borrowFocus();
  // The year and the month first, since they decide which days there are.
  for (const [unit, text] of keys) {
    const segment = segments[units.indexOf(unit as never)]!;
    focus(segment);
    await nextTask();
    for (const key of text) {
      hand.check();
      typeInSegment(segment, key);
      await nextTask();
    }
    for (let left = text ? 0 : 4; left-- > 0 && /\d/.test(segment.textContent); await nextTask())
      pressKey(segment, "Delete");
  }
  segments.forEach(blur);
  await hand.until(() => holds(field, value), SEGMENT_MS);
}
