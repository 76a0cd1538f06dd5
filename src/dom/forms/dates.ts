// Dates as pages write them.
export interface Day {
  year: number;
  month: number;
  day: number;
}

export const ISO_DATE = /^\d{4}-\d\d-\d\d$/;
/** `mm/dd/yyyy` and its like, also in the letters of other languages. */
const PATTERN = /\b(dd|mm|tt|jj|gg|yyyy)([-/.] ?)(dd|mm)\2(dd|tt|jj|yyyy|aaaa|jjjj)\b/i;

const two = (number: number): string => `${number}`.padStart(2, "0");
export const toIso = ({ year, month, day }: Day): string =>
  `${`${year}`.padStart(4, "0")}-${two(month)}-${two(day)}`;

function isReal(date: Day): boolean {
  return new Date(Date.UTC(date.year, date.month - 1, date.day)).getUTCMonth() === date.month - 1;
}

export function fromIso(text: unknown): Day | undefined {
  if (typeof text !== "string" || !ISO_DATE.test(text)) return undefined;
  const [year, month, day] = text.split("-").map(Number) as [number, number, number];
  return isReal({ year, month, day }) ? { year, month, day } : undefined;
}

const monthNames = new Map<string, string[]>();

/** The month that a word of `text` names, in the page's language, the browser's or English. */
export function monthIn(text: string): number | undefined {
  const words = text.toLowerCase().match(/\p{L}{3,}/gu) ?? [];
  for (const language of words.length > 0 ? [document.documentElement.lang, navigator.language, "en"] : []) {
    if (!/^[a-z]{2,3}(-|$)/i.test(language)) continue;
    if (!monthNames.has(language)) {
      const { format } = new Intl.DateTimeFormat(language.split("-")[0], { month: "long" });
      const names = Array.from({ length: 12 }, (_, month) => format(new Date(2001, month)).toLowerCase());
      monthNames.set(language, names);
    }
    // The last, since the name of a weekday before it may be short for a month too.
    for (const word of words.toReversed()) {
      const month = monthNames.get(language)!.findIndex((name) => name.startsWith(word));
      if (month >= 0) return month + 1;
    }
  }
  return undefined;
}

/** The days that `text` may mean. `04/05/2027` has two. */
export function daysIn(text: string): Day[] {
  const numbers = text.length < 40 ? (text.match(/\d+/g) ?? []) : [];
  const at = numbers.findIndex(({ length }) => length === 4);
  if (at < 0 || numbers.length < 2 || numbers.length > 3) return [];
  const year = Number(numbers.splice(at, 1)[0]);
  const [first, second] = numbers.map(Number) as [number, number?];
  const month = second === undefined ? monthIn(text) : first;
  const days = month ? [{ year, month, day: second ?? first }] : [];
  if (second && at === 2) days.push({ year, month: second, day: first });
  return days.filter(isReal);
}

/** A format is `Y`, `M` and `D` with what parts them. This one is what a placeholder or a hint spells out. */
export function statedFormat(text: string): string | undefined {
  const [, first, mark, second, third] = PATTERN.exec(text) ?? [];
  const letter = (part = ""): string => (part.length === 4 ? "Y" : /m/i.test(part) ? "M" : "D");
  return first && [first, second, third].map(letter).join(mark);
}

/** The formats in which `text` could be a date. */
export function formatsOf(text: string): string[] {
  const [, first, mark] = /^(\d+)([-/.] ?)\d+\2\d+$/.exec(text) ?? [];
  const orders = daysIn(text).map(({ month }) =>
    first?.length === 4 ? "YMD" : month === Number(first) ? "MDY" : "DMY",
  );
  if (!first) return [];
  // The fifth of May shows neither order.
  if (orders.length === 2) orders[1] = "DMY";
  return orders.map((order) => [...order].join(mark));
}

export const written = ({ year, month, day }: Day, format: string): string =>
  format.replace("Y", `${year}`.padStart(4, "0")).replace("M", two(month)).replace("D", two(day));
