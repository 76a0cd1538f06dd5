// All that the extension draws in a page. It grants nothing, since the page could cover it.
import { Layer } from "../../dom/layer.js";
import { followModals } from "../../dom/modals.js";
import type { Spot } from "../../dom/marking.js";
import { claim } from "../../dom/own-ui.js";
import { clamp, placeBadges, placeOutline } from "../../dom/placement.js";
import { type Follower, type Measurement, Tracker } from "../../dom/tracker.js";
import type { Target } from "../../protocol/target.js";
import { OVERLAY_CSS } from "./overlay-styles.js";

export function piece<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
): HTMLElementTagNameMap[Tag] {
  return Object.assign(document.createElement(tag), properties);
}

/** The second click of a double click would repeat the first. */
export function button(textContent: string, ariaLabel: string | null, act: () => void): HTMLButtonElement {
  return piece("button", {
    textContent,
    ariaLabel,
    onclick: ({ isTrusted, detail }) => void (isTrusted && detail < 2 && act()),
  });
}

/** A badge with words is wide, so it is lifted off the text as far as there is room. */
function placeAbove(badge: HTMLElement, measurement: Measurement | undefined): () => void {
  const place = placeBadges(badge, measurement);
  const { offsetHeight: height } = badge;
  const wanted = measurement ? Math.min(measurement.box.height / 2, height) + height / 2 : 0;
  const lift = measurement ? clamp(measurement.box.y - measurement.clip.y, 0, wanted) : 0;
  return () => {
    place();
    badge.style.marginTop = `${-lift}px`;
  };
}

export class Overlay {
  readonly #home = document.createElement("div");
  readonly #layer = new Layer("closed");
  readonly #outline = piece("div", { className: "outline" });
  readonly #followers = new Map<HTMLElement, Follower>();
  readonly #spots = new WeakMap<Target, Spot>();
  readonly #tracker = new Tracker({
    holds: ({ element }) => element.isConnected,
    find: (target) => this.#spots.get(target),
  });
  #outlined?: Element;
  #notice?: HTMLElement;

  constructor() {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(OVERLAY_CSS);
    this.#layer.root.adoptedStyleSheets = [sheet];
    this.#home.style.setProperty("display", "contents", "important");
    claim(this.#home);
    document.documentElement.append(this.#home);
    const root = this.#home.attachShadow({ mode: "closed" });
    const { signal } = new AbortController();
    this.#layer.mount(root, signal);
    followModals(this.#layer, root, signal, () => this.#draw());
  }

  outline(passage: Element | undefined): void {
    if (passage === this.#outlined) return;
    this.#outlined = passage;
    if (passage) this.#follow(this.#outline, passage, placeOutline);
    else this.remove(this.#outline);
  }

  pin(badge: HTMLElement, passage: Element): void {
    this.#follow(badge, passage, placeAbove);
  }

  remove(drawn: HTMLElement): void {
    drawn.remove();
    this.#followers.delete(drawn);
    this.#draw();
  }

  /** Stays until it is dismissed, or the next drop. */
  notify(message?: string): void {
    this.#notice?.remove();
    if (!message) return;
    this.#notice = piece("div", { className: "notice", role: "alert", textContent: message });
    this.#notice.append(button("×", "Dismiss", () => this.notify()));
    this.#show(this.#notice);
  }

  #show(drawn: HTMLElement): void {
    if (!this.#home.isConnected) document.documentElement.append(this.#home);
    if (drawn.parentNode) return;
    this.#layer.root.append(drawn);
    this.#layer.raise();
  }

  #follow(drawn: HTMLElement, element: Element, place: typeof placeAbove): void {
    const target: Target = { kind: "page_reading", id: null, part: null, params: null };
    this.#spots.set(target, { target, element });
    this.#followers.set(drawn, { target, measure: (measurement) => place(drawn, measurement) });
    this.#show(drawn);
    this.#draw();
  }

  #draw(): void {
    this.#tracker.follow([...this.#followers.values()]);
  }
}
