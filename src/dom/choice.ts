import { boxOfSpot, type Finder } from "./finder.js";
import { contains, elementsAt, type Point } from "./geometry.js";
import type { Resizing, Spot } from "./marking.js";
import { holderOf, isOnWords, type Words } from "./words.js";

/** What a drop would pin now: what is under the pointer, unless the person has widened or narrowed that. */
export class Choice {
  spot?: Spot;

  #hit?: Element;
  #isResized = false;

  /** `words` are those that were selected when the gesture began. */
  constructor(
    readonly finder: Finder,
    readonly words?: Words,
  ) {}

  moveTo(point: Point, stack = elementsAt(point)): Spot | undefined {
    this.#hit = stack[0];
    const box = this.#isResized && this.spot && boxOfSpot(this.spot);
    if (box && contains(box, point)) return this.spot;
    const spot = this.finder.at(point, stack);
    const isOnSelection = this.words && this.#hit && isOnWords(this.words, point, this.#hit);
    return this.set(isOnSelection && !spot?.regions ? this.aroundWords(spot) : spot);
  }

  set(spot: Spot | undefined): Spot | undefined {
    this.#isResized = false;
    return (this.spot = spot);
  }

  /** The thing around all of the selected words. If nothing is, `nearest` with those that lie in it. */
  aroundWords(nearest?: Spot): Spot | undefined {
    const { finder, words } = this;
    const holder = words && holderOf(words);
    const spot =
      holder &&
      (finder.around(holder) ??
        (nearest && !nearest.isUnnamed ? nearest : finder.unmarkedAround(holder)) ??
        nearest);
    return spot && { ...spot, words };
  }

  /** Says whether there was anything to change to. */
  resize(direction: Resizing): boolean {
    const spot = this.spot && this.finder.resize(this.spot, direction, this.#hit);
    if (spot) this.spot = { ...spot, words: this.spot!.words };
    this.#isResized ||= !!spot;
    return !!spot;
  }
}
