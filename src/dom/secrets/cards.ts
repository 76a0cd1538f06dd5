import type { Span } from "./spans.js";

const DIGIT_RUN = /\d+(?:[ .–—-]{1,3}\d+)*/g;
/** The first digits and the lengths that card networks use. Other long numbers pass the check one time in ten. */
const ISSUED = /^(4\d{15}(\d{3})?|(5\d|2[2-7]|35)\d{14}|3[47]\d{13}|3[068]\d{12}|6\d{15,18})$/;

function passesLuhn(digits: string): boolean {
  const weighted = [...digits].reverse().map((digit, at) => Number(digit) * (1 + (at % 2)));
  return weighted.reduce((sum, value) => sum + (value > 9 ? value - 9 : value), 0) % 10 === 0;
}

/** A card may stand in a longer run, as before its expiry date, so each stretch of whole groups is tried. */
export function findCards(text: string): Span[] {
  const spans: Span[] = [];
  for (const run of text.length < 14 ? [] : text.matchAll(DIGIT_RUN)) {
    const groups = run[0].length < 14 ? [] : [...run[0].matchAll(/\d+/g)];
    for (const [at, first] of groups.entries()) {
      // These are the decimals of a number.
      if (first[0].length > 6 && run[0][first.index - 1] === ".") continue;
      let digits = "";
      for (const last of groups.slice(at, at + 5)) {
        if (last[0].length < (digits.length < 16 ? 4 : 3)) break;
        digits += last[0];
        if (ISSUED.test(digits) && passesLuhn(digits))
          spans.push([run.index + first.index, run.index + last.index + last[0].length]);
      }
    }
  }
  return spans;
}
