const MAX_INDENTED_LENGTH = 512 * 1024;

/** What could hide or reorder text, or drive a terminal. */
const HIDING = /(?![\n\u200d]|(?<=\p{Emoji})\ufe0f)[\p{Cc}\p{Cf}\p{DI}\p{Zl}\p{Zp}]/gu;
/** Also other spaces than the plain one, symbols that are drawn blank, and marks that pile up over other lines. */
const SHAPELESS = /(?![\n ])[\p{C}\p{DI}\p{Z}\u2800\ufffc\u{1d159}]|\u{16fe4}|(?<=\p{M}{4})\p{M}/gu;

const escaped = (character: string): string =>
  character.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);

/** Prose from pages and agents, with escapes for what could hide in it. Within a JSON string they mean the same. */
export const printable = (text: string): string => text.replace(HIDING, escaped);

/** A value as JSON in which every character can be seen, for a person to approve. */
export function exactJson(value: unknown): string {
  const indented = JSON.stringify(value, null, 2);
  // Deep lists grow sixtyfold when they are indented.
  const json = indented.length > MAX_INDENTED_LENGTH ? JSON.stringify(value) : indented;
  return json.replace(SHAPELESS, escaped);
}

const UNSEEN = /[\p{Cc}\p{Cf}\p{DI}\p{Z}\u2800\ufffc\u{1d159}]|\u{16fe4}/gu;

/** The same for two names that a person would take for one, and empty for one that shows nothing. */
export const lookOf = (name: string): string =>
  name
    .replace(UNSEEN, "")
    .replace(/^\p{M}+/u, "")
    .normalize("NFKC")
    .toLowerCase();
