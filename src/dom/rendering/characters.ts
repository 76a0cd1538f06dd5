// Characters that draw nothing, and characters that are raised or lowered.

/** Private-use characters are the glyphs of icon fonts. */
const INVISIBLE = /[\p{DI}\p{Co}\0-\x08\x0e-\x1f\x7f-\x9f\ufff9-\ufffb]+/gu; // eslint-disable-line no-control-regex
/** One of these shapes an emoji or a letter. A row of them spells a hidden message. */
const JOINER = /^(\ufe0f\u200d|\u200c|\u200d|\ufe0e|\ufe0f)$/;

/** Text that is forced to run from right to left, in the order in which it is then read. */
export const reversed = (text: string): string =>
  /[\u0590-\u08ff]/.test(text) ? text : [...text].reverse().join("");

export function withoutInvisible(text: string): string {
  return text
    .replace(/\u202e([^\u202c\n]*)/g, (_, rest: string) => reversed(rest))
    .replace(INVISIBLE, (run, at: number) =>
      JOINER.test(run) && (text.charCodeAt(at - 1) > 0x7f || text[at + 1] === "\u20e3") ? run : "",
    );
}

export const collapse = (text: string): string => text.replace(/\s+/g, " ");
export const hasWords = (text: string): boolean => /[\p{L}\p{N}]/u.test(text);

/** Cuts text to `length` and marks the cut, splitting no surrogate pair. */
export function shorten(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length).replace(/[\ud800-\udbff]$/, "")}…` : text;
}

export type Script = "^" | "_";

const PLAIN = "0123456789+-−=()";
const SCRIPTED = { "^": "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾", _: "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎" };
/** These mean the same on the line: the end of an ordinal, a mark in brackets, cents with their point, a sign. */
const SAME_ON_THE_LINE = /^(st|nd|rd|th|è?[rm]?es?|er|[ºª]|TM|\[.*\]|[.,]\d+|[^\p{L}\p{N}+−-]+)$/u;

export const bracket = (text: string): string => (/^([\d.]+|\p{L}+|.)$/u.test(text) ? text : `(${text})`);

/** Raised or lowered text: `⁶` where Unicode has the characters, and otherwise `^x` or `^(x+1)`. */
export function inScript(text: string, script: Script): string {
  if (/^([\d+−=()-]|, ?)+$/.test(text))
    return text.replace(/./g, (character) => SCRIPTED[script][PLAIN.indexOf(character)] ?? character);
  return text && script + bracket(text);
}

/** The same for running text, where not all that is raised is an exponent. */
export const inProseScript = (text: string, script: Script): string =>
  SAME_ON_THE_LINE.test(text) ? text : inScript(text, script);
