import type { Target } from "../protocol/target.js";
import { boxOfSpot, type Finder } from "./finder.js";
import { type Box, clipOf, type Clips } from "./geometry.js";
import { listen } from "./listen.js";
import type { Spot } from "./marking.js";
import { type Root, RootList } from "./roots.js";
import { documentOf, lineage, unshadowed } from "./tree.js";

/** With the person's input, since `:hover` and scripted animations move things and fire nothing. */
const MOVES =
  "scroll load toggle transitionrun transitionend animationstart animationend pointerover click keyup";
const CHANGES = { subtree: true, childList: true, attributes: true, characterData: true };
/** Listing every shadow root walks the whole page, so a busy page that lacks a key is walked at most this often. */
const RELIST_GAP_MS = 250;

const isSame = (a: Node[], b: Node[]): boolean =>
  a.length === b.length && a.every((node, at) => node === b[at]);

export interface Measurement {
  spot: Spot;
  box: Box;
  /** The part of the viewport in which the spot can be seen. */
  clip: Box;
  /** Nothing but scrolling has happened since the last measurement, so its styles still hold. */
  onlyScrolled: boolean;
}

/** Where a spot is now. `before` is its last measurement, if nothing but scrolling has happened since. */
export function measureSpot(
  spot: Spot,
  clips: Clips = new Map(),
  before?: Measurement,
): Measurement | undefined {
  const box = boxOfSpot(spot, !!before);
  if (!box) return undefined;
  // Those that shared a clip before a scroll share one after it.
  let clip = clips.get(before?.clip);
  if (!clip) {
    clip = clipOf(spot.element, clips);
    if (before) clips.set(before.clip, clip);
  }
  return { spot, box, clip, onlyScrolled: !!before };
}

/** Something drawn at a target. */
export interface Follower {
  target: Target;
  /** What shows the target, while it does. The tracker keeps this up to date. */
  spot?: Spot;
  loosely?: boolean;
  /** Reads what it needs of the layout, and gives the step that draws. There is no measurement while the key is gone. */
  measure(measurement: Measurement | undefined): () => void;
}

/** Keeps followers on their targets in one pass a frame, and only after something moved. With none it watches nothing. */
export class Tracker {
  #finder: Pick<Finder, "holds" | "find">;
  #followers: Follower[] = [];
  #measurements: (Measurement | undefined)[] = [];
  #frame = 0;
  /** False while nothing but scrolling has happened, which changes no key. */
  #mayHaveChanged = true;
  #isSettling = false;
  #layout = "";
  #watch?: AbortController;
  #watched: Root[] = [];
  #sized: Element[] = [];
  #rootList = new RootList();
  #relistTimer?: ReturnType<typeof setTimeout>;

  constructor(finder: Pick<Finder, "holds" | "find">) {
    this.#finder = finder;
  }

  /** Replaces the followers, and places them at once. */
  follow(followers: Follower[]): void {
    this.#followers = followers;
    this.#mayHaveChanged = true;
    this.#pass();
  }

  #schedule = (): void => {
    this.#frame ||= requestAnimationFrame(() => this.#pass());
  };

  #sizes = globalThis.ResizeObserver && new ResizeObserver(this.#schedule);

  #onChange = (cause: Event | MutationRecord[]): void => {
    this.#mayHaveChanged ||= (cause as Event).type !== "scroll";
    this.#schedule();
    if (!this.#rootList.roots) return;
    this.#relistTimer ??= setTimeout(() => {
      this.#rootList.roots = this.#relistTimer = undefined;
      this.#schedule();
    }, RELIST_GAP_MS);
  };

  #pass(): void {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.#isSettling ||= this.#mayHaveChanged;
    const clips: Clips = new Map();
    const earlier = this.#mayHaveChanged ? [] : this.#measurements;
    const measurements = this.#followers.map((follower, index) =>
      this.#measure(follower, clips, earlier[index]),
    );
    this.#measurements = measurements;
    const draws = this.#followers.map((follower, index) => follower.measure(measurements[index]));
    for (const draw of draws) draw();

    const isAllSeen = !measurements.includes(undefined);
    if (isAllSeen) {
      clearTimeout(this.#relistTimer);
      this.#rootList.roots = this.#relistTimer = undefined;
    }
    if (this.#mayHaveChanged)
      this.#observe(measurements.flatMap((measurement) => measurement?.spot.element ?? []));
    this.#mayHaveChanged = !isAllSeen;

    // An animation moves things with no event, so go on until a frame finds all at rest.
    if (!this.#isSettling) return;
    const layout = JSON.stringify(measurements.map((measurement) => measurement?.box));
    this.#isSettling = layout !== this.#layout && measurements.some(Boolean);
    if (this.#isSettling) this.#schedule();
    this.#layout = layout;
  }

  #measure(follower: Follower, clips: Clips, before?: Measurement): Measurement | undefined {
    if (!follower.spot || (this.#mayHaveChanged && !this.#finder.holds(follower.spot))) {
      follower.spot = this.#finder.find(follower.target, this.#rootList, follower.loosely);
    }
    return follower.spot && measureSpot(follower.spot, clips, before);
  }

  #observe(elements: Element[]): void {
    const around = elements.flatMap(lineage).map((element) => unshadowed(element).getRootNode() as Root);
    const roots = [...new Set([...around, ...(this.#rootList.roots ?? [])])];
    if (!isSame(roots, this.#watched)) this.#watchRoots((this.#watched = roots));

    // Chromium reports an error to the page when a frame that we measure in loads anew.
    const sized = [documentOf().documentElement, ...elements].filter(
      (element) => roots.length > 0 && unshadowed(element).ownerDocument === document,
    );
    if (isSame(sized, this.#sized)) return;
    this.#sizes?.disconnect();
    for (const element of (this.#sized = sized)) this.#sizes?.observe(element);
  }

  #watchRoots(roots: Root[]): void {
    this.#watch?.abort();
    if (roots.length === 0) return;
    const { signal } = (this.#watch = new AbortController());
    const changes = new MutationObserver(this.#onChange);
    for (const root of roots) {
      changes.observe(root, CHANGES);
      listen(root, MOVES, this.#onChange, signal);
    }
    listen(window, "resize", this.#onChange, signal);
    signal.onabort = () => changes.disconnect();
  }
}
