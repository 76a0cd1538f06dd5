// Secrets known by a label that is drawn beside them or above them.
import type { SecretKind } from "./labels.js";
import { looksRandom, mayBeSecret } from "./values.js";

/** Follows the phrases of a page in order, and remembers the last label of a secret. */
export class LabelTracker {
  /** How many labels there have been. */
  count = 0;
  #kindOf: (text: string) => SecretKind | undefined;
  #kind?: SecretKind;
  /** Nothing has come between the label and the next phrase but buttons, or more words of the same secret. */
  #isAdjacent = false;
  /** That of the first secret after the label. More may follow, as in a list of codes. */
  #length = 0;

  constructor(kindOf: (text: string) => SecretKind | undefined) {
    this.#kindOf = kindOf;
  }

  /** Whether the phrase is a secret. One with a `role`, such as a button or a heading, is only if it looks like one. */
  next(text: string, role: () => string | undefined): boolean {
    const kind = this.#kind;
    const own = /[:=：]\s*\S/.test(text) ? undefined : this.#kindOf(text);
    if (!kind && !own) return false;
    // Without the number of a word in a recovery phrase, or a sign between label and value.
    const value = text.replace(/^(\d\d?[.)]?|[:=–—-])( |$)/, "").trim();
    if (!value) return false;
    const isPlaced = this.#isAdjacent && !role() && (!own || /^\p{Ll}+( |$)/u.test(value));
    const isAlike = !this.#length || this.#length === value.length;
    const isSecret = !!kind && (isPlaced || (looksRandom(value) && isAlike)) && mayBeSecret(value, kind);
    if (isSecret && kind !== "phrase") this.#length = value.length;
    if (own && !isSecret) {
      this.count++;
      this.#kind = own;
      this.#length = 0;
      // A link or a column's heading leads to a secret, and is not beside one.
      this.#isAdjacent = !/link|tab|menuitem|option|columnheader/.test(role() ?? "");
    } else if (isSecret || /[.:。]$|(\s\S+){4}/.test(text)) {
      // A sentence may explain the label before its value comes.
      this.#isAdjacent &&= kind === "phrase";
    } else if (!/button|img/.test(role() ?? "")) this.reset();
    return isSecret;
  }

  reset(): void {
    this.#kind = undefined;
  }

  /** Ends a cell or an item. A label that stood in it does not plainly name the next one. */
  leave(countBefore: number): void {
    if (this.count > countBefore) this.#isAdjacent = false;
  }
}
