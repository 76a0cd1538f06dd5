// A date that can be chosen only in a calendar.
import { isDisabled } from "../controls/fields.js";
import { type Day, monthIn, toIso } from "../forms/dates.js";
import { type Field, Refusal, refuse } from "../forms/field.js";
import type { FlatNode } from "../rendering/flat-tree.js";
import { press } from "./events.js";
import type { Hand } from "./hand.js";
import { linesIn, textsIn } from "./options.js";
import { Popup } from "./popup.js";
import { holds } from "./sameness.js";

const ANSWER_MS = 1_000;
const MAX_MONTHS = 1_500;

/** The month that it shows, counted from the year 0. */
function monthOf(calendar: FlatNode | undefined): number | undefined {
  const fields = [...(calendar?.dom.querySelectorAll<HTMLInputElement>("select,input") ?? [])];
  const chosen = fields.map(
    (each) => (each as unknown as HTMLSelectElement).selectedOptions?.[0]?.label ?? each.value,
  );
  const lines = calendar ? [...chosen, ...linesIn(calendar)].slice(0, 4) : [];
  const year = /\d{4}/.exec(lines.join(" "))?.[0];
  const month = lines.map(monthIn).find(Boolean);
  return year && month ? Number(year) * 12 + month - 1 : undefined;
}

/** The days of the month before may come first. */
function cellOf(calendar: FlatNode, day: number): FlatNode | undefined {
  const days = textsIn(calendar).filter(({ text }) => /^\s*\d\d?\s*$/.test(text));
  const first = days.findIndex(({ text }) => Number(text) === 1);
  return days.slice(first).find(({ text }) => Number(text) === day)?.node;
}

/** By its name, or else one of the innermost pair of arrows above the days. */
function arrowOf(calendar: FlatNode, isForward: boolean): FlatNode | undefined {
  const arrows: FlatNode[] = [];
  calendar.search((node) => {
    if (node.role === "table") return true;
    const isButton = !node.isRemoved && (node.role === "button" || node.style.cursor === "pointer");
    if (isButton && !/[\p{L}\p{N}]/u.test(linesIn(node).join())) arrows.push(node);
    return isButton ? false : undefined;
  }, 200);
  const named = arrows.filter((arrow) => {
    const name = arrow.attribute("aria-label") + arrow.attribute("title");
    return (isForward ? /next|siguiente/i : /prev|anterior/i).test(name) && !/year|año/i.test(name);
  });
  return named[0] ?? arrows[Math.floor(arrows.length / 2) - (isForward ? 0 : 1)];
}

export async function pickDay(field: Field, day: Day, hand: Hand): Promise<void> {
  const popup = new Popup(field, hand);
  const shown = (): number | undefined => monthOf(popup.find());
  const wanted = day.year * 12 + day.month - 1;
  try {
    let month = (await popup.open()) ? await hand.until(shown, ANSWER_MS) : undefined;
    if (!month)
      throw new Refusal("An agent cannot work its calendar, so the person must set it.", "needs_person");
    for (let left = MAX_MONTHS; month !== wanted; left--) {
      const before: number = month;
      const arrow = arrowOf(popup.find()!, wanted > month);
      if (arrow) await press(arrow.element);
      month = await hand.until(() => (shown() === before ? undefined : shown()), ANSWER_MS);
      if (!month || left === 0) refuse("Its calendar does not go to that month.");
    }
    const cell = cellOf(popup.find()!, day.day);
    if (!cell || cell.closest(isDisabled, 2)) refuse("Its calendar does not offer that day.");
    await press(cell.element);
    await hand.until(() => holds(field, toIso(day)), ANSWER_MS);
  } finally {
    await popup.close();
  }
}
