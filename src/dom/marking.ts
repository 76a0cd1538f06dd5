import type { Target, TargetInit } from "../protocol/target.js";
import type { Box } from "./geometry.js";
import type { Root } from "./roots.js";

/** Makes elements pointable without editing them. Give `kind`, or `target`. */
export interface Rule {
  /** A CSS selector, matched when the person points. */
  selector: string;
  kind?: string;
  /** The attribute that holds the id. The default is `id`, and an element without one gets an opaque key. */
  idFrom?: string;
  /** Names a matching element, or gives null to leave it unmarked. A list pins all of it, such as a grid's selected rows. */
  target?(element: Element): TargetInit | TargetInit[] | null | undefined;
}

/** Makes parts of a canvas or a map pointable. Coordinates are CSS pixels from the element's top left corner. */
export interface Regions {
  element: Element;
  /** What is at this point now. */
  hitTest(x: number, y: number): TargetInit | null | undefined;
  /** Where a target is now, or null if the element does not show it. */
  rect(target: Target): Box | null | undefined;
  /** Every target, in the order that the keyboard visits them. */
  targets?(): Iterable<TargetInit>;
}

/** What is pointable beyond `data-focus`. */
export interface Marking {
  rules: Set<Rule>;
  regions: Set<Regions>;
  /** Whether a marked element is ours to point at. */
  accepts(element: Element): boolean;
  /** The key that travels for what an author wrote. Throws `invalid_target`. */
  keyOf(init: TargetInit): Target;
  asWritten(key: Target): Target;
  /** Set where what has no id may be pointed at. */
  readonly unnamed?: UnnamedThings;
}

/** Keys for what has no id: the matches of a rule that gives none, and with `anyContent` all that is not marked. */
export interface UnnamedThings {
  readonly anyContent: boolean;
  /** With no `kind`, it is unmarked content. */
  spotOf(element: Element, kind?: string): Spot;
  /** What a person means who points at `hit`. */
  pick(hit: Element): Element | undefined;
  /** The thing around `element`, or one inside it: that which holds `hit`, if any does. */
  resize(element: Element, direction: Resizing, hit?: Element): Element | undefined;
  /** What follows or precedes a spot in the page. With none, the first thing in sight. */
  step(from: Spot | undefined, step: Step): Spot | undefined;
  holds(spot: Spot): boolean;
  /** With `isHurried`, it may leave a slow search for later. */
  find(target: Target, roots: Iterable<Root>, isHurried: boolean): Spot | undefined;
}

export interface Step {
  isBackward: boolean;
  /** Goes to the first thing of all, or the last. */
  isToEnd: boolean;
  within?: Element;
}

export type Resizing = "wider" | "narrower";

/** A target, and the element that shows it. */
export interface Spot {
  target: Target;
  element: Element;
  /** Set when the target is only a region of the element. */
  regions?: Regions;
  /** Where that region is now, given the element's box. */
  within?(box: Box): Box | undefined;
  /** Its key was made up for it. */
  isUnnamed?: boolean;
  /** The targets that a drop on it pins in its place. */
  standsFor?: Target[];
  /** The words in it that were selected, or the field that holds them. */
  words?: Range | HTMLInputElement;
}
