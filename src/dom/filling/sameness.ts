// Whether a field shows the value that it was given, in whatever dress.
import { daysIn, fromIso } from "../forms/dates.js";
import { asList, type Field, fold, isEmpty, isEqual, type Value } from "../forms/field.js";
import { numbersIn } from "../forms/numbers.js";
import { matches } from "../tree.js";

const NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?$/;
const bare = (text: string): string => text.replace(/[^\p{L}\p{M}\p{N}]/gu, "");

function isSameNumber(shown: string, wanted: number, element: Element): boolean {
  const numbers = numbersIn(shown, element);
  // A mask that drops the point of 1.234 shows 1,234, so a fraction must be the likeliest reading.
  return Number.isInteger(wanted) ? numbers.includes(wanted) : numbers[0] === wanted;
}

/** The page may add punctuation anywhere. It may drop only spaces, and what parts the digits of a number. */
function isSameMasked(shown: string, wanted: string): boolean {
  const isPhoneLike = /^[+(]?\d[\d\s()/-]*$/.test(wanted) || /^\d+(\.\d+){2,}$/.test(wanted);
  if (isPhoneLike)
    return [shown, shown.replace(/^\+\d{1,3}(?=\D)/, "")].some((text) => bare(text) === bare(wanted));
  let at = 0;
  const isKept = (mark: string): boolean => (at = shown.indexOf(mark, at) + 1) > 0;
  return bare(shown) === bare(wanted) && [...wanted.replace(/\s|(?<=\w)-(?=\w)/g, "")].every(isKept);
}

export function isSameText(shown: string, wanted: string, element: Element): boolean {
  if (shown.trim() === wanted.trim()) return true;
  // An empty mask still draws its punctuation.
  if (!wanted) return !bare(shown);
  const day = fromIso(wanted);
  if (day) return daysIn(shown).some((each) => isEqual(each, day));
  const isAmount = NUMBER.test(wanted) && numbersIn(shown, element).length > 0 && /[.,]/.test(shown + wanted);
  if (NUMBER.test(wanted) && isSameNumber(shown, Number(wanted), element)) return true;
  return !isAmount && isSameMasked(shown, wanted);
}

/** A select with several choices may show them as one line. */
export function isSameChoice(shown: Value, wanted: Value): boolean {
  const labels = (value: Value): string =>
    asList(value)
      .flatMap((label) => label.split(/, */))
      .map(fold)
      .sort()
      .join();
  return labels(shown) === labels(wanted);
}

export function isSame({ method, element }: Field, held: Value, wanted: Value): boolean {
  if (isEqual(held, wanted)) return true;
  if (method === "list") return isSameChoice(held, wanted);
  if (method === "number" && typeof wanted === "number" && matches(element, "[type=text],:not([type])"))
    return isSameNumber(element.value, wanted, element);
  if (typeof held !== "string" || typeof wanted !== "string") return isEmpty(held) && isEmpty(wanted);
  if (method === "editor") return held.replace(/\s+/g, " ") === wanted.trim().replace(/\s+/g, " ");
  return /text|date/.test(method) && isSameText(held, wanted, element);
}

export const holds = (field: Field, wanted: Value): boolean => isSame(field, field.read(), wanted);
