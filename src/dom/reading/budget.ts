export { shorten } from "../rendering/characters.js";

/** The most that a reading weighs, in characters of JSON. */
export const MAX_READING_LENGTH = 16_000;
/** A secret that the limit would cut is still seen whole. */
const MARGIN = 100;

/** A reading before it is cut to size. Page text is a key only in a Map, where no name is special. */
export type Value = string | number | boolean | null | Value[] | Map<string, Value>;

/** Ends a walk once it has gathered more than fits. */
export class Budget {
  truncated = false;
  room = MAX_READING_LENGTH + MARGIN;

  /** Whether there is room for more, of which there is some. */
  allowsMore(): boolean {
    this.truncated ||= this.room <= 0;
    return this.room > 0;
  }
}

/** Names that are taken get a number: `Price`, `Price (2)`. */
export class Entries<T> extends Map<string, T> {
  #counts = new Map<string, number>();

  add(name: string, value: T): string {
    let key = name;
    let count = this.#counts.get(name) ?? 1;
    while (this.has(key)) key = `${name} (${++count})`;
    this.#counts.set(name, count);
    this.set(key, value);
    return key;
  }
}
