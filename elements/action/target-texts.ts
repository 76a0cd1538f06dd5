// What the things that a call acts on show, for the person who is to approve it.
import type { Finder } from "../../src/dom/finder.js";
import { readElement } from "../../src/dom/reading/index.js";
import { lineage, matches } from "../../src/dom/tree.js";
import { type Target, targetKey } from "../../src/protocol/target.js";

/** Each is searched for, and the keys of all are shown anyway. */
const MAX_TARGETS = 5;

/** A row's values say which it is. Its column names and its states do not. */
function wordsIn(data: unknown): string[] {
  if (typeof data === "string") return data.split("\n");
  return data && typeof data === "object" ? Object.values(data).flatMap(wordsIn) : [];
}

/** `element` shows the action, and lies in the first target if it has one. */
export function textsOf(targets: Target[], element: Element | undefined, finder: Finder): string[] {
  const around = finder.around(element);
  return targets.slice(0, MAX_TARGETS).flatMap((target) => {
    const spot = around && targetKey(around.target) === targetKey(target) ? around : finder.find(target);
    if (!spot || spot.regions) return [];
    const line = lineage(spot.element);
    const isWithin = (each: Element): boolean => !line.includes(each);
    const lineWithout = (selector: string): string =>
      wordsIn(readElement(spot.element, { hides: (each) => matches(each, selector) && isWithin(each) }).data)
        .filter(Boolean)
        .join(", ");
    return lineWithout("apc-action,form,button") || lineWithout("form") || [];
  });
}
