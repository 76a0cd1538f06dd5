// Takes secrets out of what is read, and marks where they were.
import { findCards } from "./cards.js";
import { type SecretKind, secretKindOf } from "./labels.js";
import { findSecrets, type Span } from "./spans.js";
import { fitsLabel } from "./values.js";

export const WITHHELD = "[withheld]";
export const NUMBER_LEFT_OUT = "[number left out]";

/** Shorter text cannot give itself away. */
const MIN_TELLING_LENGTH = 6;

/** A stretch of text to take out, and what stands for it. */
export interface Cut {
  start: number;
  end: number;
  mark: string;
}

/** Finds the numbers to leave out of a text, given the label of its field or column. */
export type NumberFinder = (text: string, label: string) => Span[];

/** Has the same length, so that what is found in it can be cut from the text itself. */
const plain = (text: string): string =>
  text.replace(/[０-９\u00a0\u202f\u2009]/g, (wide) => wide.normalize("NFKC")).replace(/[‐-‒]/g, "-");

/** `text` from `start` to `end`, with each cut that reaches into it replaced by its mark. */
export function applyCuts(text: string, cuts: Cut[], start = 0, end = text.length): string {
  let kept = "";
  for (const cut of cuts) {
    if (cut.end <= start || cut.start >= end) continue;
    kept += text.slice(start, Math.max(start, cut.start)) + cut.mark;
    start = cut.end;
  }
  return kept + text.slice(start, end);
}

export class Censor {
  /** Each piece that was taken out, with its mark. */
  readonly taken = new Map<string, string>();
  readonly #findNumbers?: NumberFinder;
  readonly #kinds = new Map<string, SecretKind | undefined>();

  /** By default a card's number is a secret like any other. With `findNumbers`, that decides on all numbers. */
  constructor(findNumbers?: NumberFinder) {
    this.#findNumbers = findNumbers;
  }

  kindOf(label: string): SecretKind | undefined {
    if (!/\p{L}/u.test(label)) return undefined;
    if (!this.#kinds.has(label)) this.#kinds.set(label, secretKindOf(label));
    return this.#kinds.get(label);
  }

  /** Whether `label` makes a secret of all of `text`. */
  isSecret(text: string, label: string): boolean {
    const kind = this.kindOf(label);
    return !!kind && !(kind === "card" && this.#findNumbers) && fitsLabel(plain(text).trim(), kind);
  }

  /** What to take out of `text`, in order. `label` is that of its field or column, and `known` are secrets found by other means. */
  cutsIn(text: string, label = "", known: Span[] = []): Cut[] {
    if (text.length < MIN_TELLING_LENGTH && known.length === 0) return [];
    const seen = plain(text);
    const marked = (spans: Span[], mark: string): Cut[] =>
      spans.map(([start, end]) => ({ start, end, mark }));
    const found = [
      ...marked([...known, ...findSecrets(seen)], WITHHELD),
      ...(this.#findNumbers
        ? marked(this.#findNumbers(seen, label), NUMBER_LEFT_OUT)
        : marked(findCards(seen), WITHHELD)),
    ];
    const cuts: Cut[] = [];
    for (const cut of found.sort((a, b) => a.start - b.start)) {
      const last = cuts.at(-1);
      if (!last || cut.start >= last.end) cuts.push(cut);
      else
        Object.assign(last, {
          end: Math.max(last.end, cut.end),
          mark: cut.mark === WITHHELD ? WITHHELD : last.mark,
        });
    }
    return cuts;
  }

  /** Text by itself, such as a name or a field's value. */
  text(text: string, label = ""): string {
    const cuts = this.cutsIn(text, label);
    for (const { start, end, mark } of cuts) this.taken.set(text.slice(start, end), mark);
    return applyCuts(text, cuts);
  }

  /** The value of a field that is known to be secret. That it is empty is no secret. */
  secret(value: string, kind: SecretKind): string {
    if (!value) return "";
    if (kind === "card" && this.#findNumbers && findCards(plain(value)).length > 0) return this.text(value);
    this.taken.set(value, WITHHELD);
    return WITHHELD;
  }
}
