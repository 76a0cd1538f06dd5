import { html, type LitElement, render } from "lit";
import type { Finder } from "../../src/dom/finder.js";
import type { Spot } from "../../src/dom/marking.js";
import { moveTo, placeOutline, type PixelSpace, pixelSpaceOf } from "../../src/dom/placement.js";
import { type Follower, measureSpot, Tracker } from "../../src/dom/tracker.js";
import { onAbort } from "../../src/protocol/lifetime.js";
import type { AgentState } from "../../src/protocol/messages.js";
import { labelOf, tintOf } from "../shared/agent.js";
import { whileConnected } from "../shared/lifetime.js";

interface Group {
  element: HTMLElement;
  followers: Follower[];
  timer?: ReturnType<typeof setTimeout>;
}

const AIM = "aim";

/** `flash` fades, and then removes itself. `pointable` is faint, and shows what a drop could pin. */
export type OutlineStyle = "plain" | "flash" | "pointable";

const markup = (agent: AgentState, style: OutlineStyle, label?: unknown): unknown =>
  html`<div
    class="outline placed ui ${style}"
    part=${style === "pointable" ? style : "outline"}
    data-tint=${tintOf(agent)}
    aria-hidden="true"
  >
    ${label}
  </div>`;

function nodeOf(template: unknown): HTMLElement {
  const holder = document.createElement("div");
  render(template, holder);
  return holder.firstElementChild as HTMLElement;
}

/** The outlines in the layer, in named groups. They draw themselves, so that changing one renders nothing else. */
export class Outlines {
  #groups = new Map<string, Group>();
  #sheet: Element;
  #tracker: Tracker;

  constructor(host: LitElement, sheet: Element, finder: Finder) {
    this.#sheet = sheet;
    this.#tracker = new Tracker(finder);
    // `refresh` renders the root when a canvas has been redrawn.
    host.addController({ hostUpdated: () => this.#place() });
    whileConnected(host, (signal) =>
      onAbort(signal, () => {
        for (const name of this.#groups.keys()) this.remove(name);
      }),
    );
  }

  /** Replaces a group's outlines. */
  set(name: string, agent: AgentState, spots: Spot[], style: OutlineStyle = "plain"): void {
    const outlines = spots.map(() => markup(agent, style));
    const element = nodeOf(html`<div class="placed">${outlines}</div>`);
    const group = this.#add(name, element, followersIn(element, spots));
    // By a timer, since under reduced motion there is no animation to end.
    if (style === "flash") group.timer = setTimeout(() => this.remove(name), flashMs(element));
    this.#place();
  }

  /** Outlines and names what would be chosen now. A drag, which gives its space, calls this whenever anything moves. */
  aim(
    agent: AgentState,
    spot: Spot | undefined,
    dragSpace?: PixelSpace,
    text = spot && labelOf(spot.target),
  ): void {
    if (!spot) return this.endAim();
    const group =
      this.#groups.get(AIM) ??
      this.#add(
        AIM,
        nodeOf(markup(agent, "plain", html`<span class="label" part="outline-label"></span>`)),
        [],
      );
    const { element } = group;
    if (dragSpace) placeOutline(element, measureSpot(spot), dragSpace)();
    else {
      group.followers = [{ spot, target: spot.target, measure: (seen) => placeOutline(element, seen) }];
      this.#place();
    }
    // Last, since measuring after it would cost the page a layout.
    const label = element.firstElementChild!;
    if (label.textContent !== text) label.textContent = text!;
  }

  endAim(): void {
    this.remove(AIM);
  }

  remove(name: string): void {
    if (this.#discard(name)) this.#place();
  }

  #discard(name: string): boolean {
    const group = this.#groups.get(name);
    clearTimeout(group?.timer);
    group?.element.remove();
    return this.#groups.delete(name);
  }

  #place(): void {
    this.#tracker.follow([...this.#groups.values()].flatMap(({ followers }) => followers));
  }

  #add(name: string, element: HTMLElement, followers: Follower[]): Group {
    const group = { element, followers };
    this.#discard(name);
    this.#groups.set(name, group);
    this.#sheet.prepend(element);
    return group;
  }
}

/** The holder goes with the first target, so outlines that scroll together cost one change of style between them. */
function followersIn(holder: HTMLElement, spots: Spot[]): Follower[] {
  let space: PixelSpace;
  return spots.map((spot, index) => {
    const outline = holder.children[index] as HTMLElement;
    return {
      spot,
      target: spot.target,
      measure(measurement) {
        if (index > 0) return placeOutline(outline, measurement, space);
        const layer = pixelSpaceOf(holder);
        space = { ...layer, ...measurement?.box };
        const steps = [moveTo(holder, space, layer), placeOutline(outline, measurement, space)];
        return () => steps.forEach((step) => step());
      },
    };
  });
}

function flashMs(holder: Element): number {
  const duration = getComputedStyle(holder.firstElementChild!).getPropertyValue("--_flash");
  return parseFloat(duration) * (duration.includes("ms") ? 1 : 1000);
}
