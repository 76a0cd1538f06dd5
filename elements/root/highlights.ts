import { css, html, type LitElement, type ReactiveController, render } from "lit";
import type { Finder } from "../../src/dom/finder.js";
import { toTop } from "../../src/dom/geometry.js";
import type { Layer } from "../../src/dom/layer.js";
import type { Spot } from "../../src/dom/marking.js";
import { pixelSpaceOf, seenBox } from "../../src/dom/placement.js";
import { type Follower, type Measurement, Tracker } from "../../src/dom/tracker.js";
import { isRange } from "../../src/dom/words.js";
import { digestOf } from "../../src/page/digest.js";
import type { Drops } from "../../src/page/drops.js";
import type { Pins } from "../../src/page/pins.js";
import type { PageSession } from "../../src/page/session.js";
import { onAbort } from "../../src/protocol/lifetime.js";
import { type PinnedThing, thingsOf } from "../../src/protocol/pins.js";
import { tintOf } from "../shared/agent.js";
import { whileConnected } from "../shared/lifetime.js";
import { type Region, regionIn } from "../shared/region.js";
import { addStyles } from "../shared/styles.js";
import type { Sheet } from "./sheet.js";

const MAX_LINES = 200;

const styles = css`
  .words > * {
    position: absolute;
    z-index: -1;
    border-block-end: var(--_ring) solid var(--_tint);
    background: color-mix(in srgb, var(--_tint) 20%, transparent);
    forced-color-adjust: none;
  }
`;

interface Needs {
  session: PageSession;
  layer: Layer;
  sheet: Sheet;
  finder: Finder;
  drops: Drops;
  pins: Pins<Spot>;
}

/** Where words lie in an element's text, and a digest by which to tell that they are still there. */
type Offsets = [start: number, end: number, digest: string];

function offsetsOf(range: Range, element: Element): Offsets {
  const before = new Range();
  before.selectNodeContents(element);
  before.setEnd(range.startContainer, range.startOffset);
  const { length: start } = before.toString();
  const text = range.toString();
  return [start, start + text.length, digestOf(text)];
}

function rangeAt([start, end, digest]: Offsets, element: Element): Range | undefined {
  const range = new Range();
  const texts = element.ownerDocument.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  for (let at = 0; at < end && texts.nextNode();) {
    const text = texts.currentNode as Text;
    if (start >= at && start < at + text.length) range.setStart(text, start - at);
    if (end <= at + text.length) range.setEnd(text, end - at);
    at += text.length;
  }
  return digestOf(range.toString()) === digest ? range : undefined;
}

/** Keeps the selected words of each pin highlighted. It draws over the page, and changes nothing in it. */
export class Highlights implements ReactiveController {
  readonly #host: LitElement;
  readonly #needs: Needs;
  readonly #draw: Region;
  readonly #tracker: Tracker;

  constructor(host: LitElement, needs: Needs) {
    this.#host = host;
    this.#needs = needs;
    this.#draw = regionIn(needs.sheet.element);
    this.#tracker = new Tracker(needs.finder);
    addStyles(needs.layer.root, [styles]);
    host.addController(this);
    whileConnected(host, (signal) => onAbort(signal, () => this.#tracker.follow([])));
  }

  hostUpdated(): void {
    const { session, layer, drops, pins } = this.#needs;
    // Where a server tool reads the kind, the words go only if the pin says that it has some.
    const sendsWords = (thing: PinnedThing): unknown =>
      drops.readings.get(thing.drop)?.reading.selection &&
      (thing.extras || !thing.appWide) &&
      pins.appliesHere(thing);
    const shown = (this.#host.isConnected ? session.grants : []).flatMap(({ pin, agent }) =>
      thingsOf<PinnedThing>(pin)
        .filter(sendsWords)
        .map((thing) => ({ thing, agent })),
    );
    this.#draw(
      shown.map(({ agent }) => html`<div class="words" data-tint=${tintOf(agent)} aria-hidden="true"></div>`),
    );
    const holders = layer.root.querySelectorAll<HTMLElement>(".words");
    this.#tracker.follow(shown.map(({ thing }, at) => this.#follower(thing, holders[at]!)));
  }

  #follower(thing: PinnedThing, holder: HTMLElement): Follower {
    return {
      target: thing.target,
      spot: this.#needs.pins.dropped(thing.drop)?.place,
      measure: (measured) => {
        const lines = measured ? this.#linesOf(thing, measured) : [];
        const { x, y, zoom } = pixelSpaceOf(holder);
        const lineAt = (box: (typeof lines)[number]): string =>
          `left:${(box.x - x) / zoom}px;top:${(box.y - y) / zoom}px;width:${box.width / zoom}px;height:${box.height / zoom}px`;
        return () =>
          render(
            lines.map((box) => html`<div part="words" .style=${lineAt(box)}></div>`),
            holder,
          );
      },
    };
  }

  #linesOf(thing: PinnedThing, { spot, clip }: Measurement): NonNullable<ReturnType<typeof seenBox>>[] {
    const range = this.#needs.pins.find(thing, spot) && this.#rangeOf(thing, spot.element);
    const rects = [...(range?.getClientRects() ?? [])].slice(0, MAX_LINES);
    // An element that is wholly selected has a box of its own, besides those of its text.
    const holdsAnother = (rect: DOMRect, at: number): boolean =>
      rects
        .slice(at + 1)
        .some(
          (other) =>
            other.width > 0 &&
            other.left >= rect.left &&
            other.right <= rect.right &&
            other.top >= rect.top &&
            other.bottom <= rect.bottom,
        );
    return rects
      .filter((rect, at) => rect.width > 0 && !holdsAnother(rect, at))
      .flatMap((rect) => seenBox({ box: toTop(spot.element.ownerDocument, rect), clip }) ?? []);
  }

  /** The range of the drop while its nodes last, and then the same words in what was drawn in their place. */
  #rangeOf({ drop }: PinnedThing, element: Element): Range | undefined {
    const { drops, pins } = this.#needs;
    const trail = drops.trails.get(drop);
    const place = pins.dropped(drop)?.place;
    const live = place?.words && isRange(place.words) ? place.words : undefined;
    if (trail && live && !trail.words)
      drops.trails.set(drop, { ...trail, words: offsetsOf(live, place!.element) });
    const offsets = drops.trails.get(drop)?.words as Offsets | undefined;
    if (!offsets) return undefined;
    return live && digestOf(live.toString()) === offsets[2] ? live : rangeAt(offsets, element);
  }
}
