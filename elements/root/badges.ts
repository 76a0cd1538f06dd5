import { html, type LitElement, nothing, type ReactiveController, type TemplateResult } from "lit";
import type { Finder } from "../../src/dom/finder.js";
import type { Layer } from "../../src/dom/layer.js";
import { consume } from "../../src/dom/listen.js";
import type { Spot } from "../../src/dom/marking.js";
import { claim } from "../../src/dom/own-ui.js";
import { moveTo, placeBadges } from "../../src/dom/placement.js";
import { type Follower, Tracker } from "../../src/dom/tracker.js";
import type { Pins } from "../../src/page/pins.js";
import type { LinkedGrant, PageSession } from "../../src/page/session.js";
import { onAbort } from "../../src/protocol/lifetime.js";
import { targetKey } from "../../src/protocol/target.js";
import type { ApcPin } from "../pin/pin.js";
import { nameOf } from "../shared/agent.js";
import { CROSS, icon } from "../shared/icon.js";
import { whileConnected } from "../shared/lifetime.js";
import { type MarkState, markStyles, renderMark } from "../shared/mark.js";
import { type Region, regionIn } from "../shared/region.js";
import { markStrings } from "../shared/mark-strings.js";
import { addStyles } from "../shared/styles.js";
import { controls, tokens } from "../shared/tokens.js";
import { translator } from "../shared/translate.js";
import type { Notices } from "./notices.js";
import { badgeStyles } from "./overlay-styles.js";
import { unpin } from "./unpin.js";

interface Needs extends MarkState {
  session: PageSession;
  layer: Layer;
  finder: Finder;
  pins: Pins<Spot>;
  notices: Notices;
  bars: Set<Element>;
}

interface Stack extends Follower {
  grants: LinkedGrant[];
  /** The `<apc-pin>` that draws this stack. With none it floats. */
  pinElement?: ApcPin;
}

/** The badges of the pins that apply to this screen, one stack for each target. */
export class Badges implements ReactiveController {
  #stacks: Stack[] = [];
  #drops = "";
  #lent: ApcPin[] = [];
  readonly #host: LitElement;
  readonly #needs: Needs;
  readonly #draw: Region;
  readonly #tracker: Tracker;

  constructor(host: LitElement, needs: Needs) {
    this.#host = host;
    this.#needs = needs;
    this.#draw = regionIn(needs.layer.root);
    this.#tracker = new Tracker(needs.finder);
    host.addController(this);
    whileConnected(host, (signal) =>
      onAbort(signal, () => {
        for (const element of this.#lent.splice(0)) element.showBadges();
        this.#tracker.follow([]);
      }),
    );
  }

  hostUpdated(): void {
    if (!this.#host.isConnected) return;
    this.#draw(this.#render());
    this.#tracker.follow(this.#stacks);
  }

  #render(): unknown {
    const { session, pins } = this.#needs;
    const pinned = session.grants.filter(({ pin }) => pin && pins.appliesHere(pin));
    const drops = pinned.map(({ pin }) => pin!.drop).join();
    const before = drops === this.#drops ? this.#stacks : [];
    const stacks = new Map<string, Stack>();
    for (const grant of pinned) {
      const key = targetKey(grant.pin!.target);
      const stack = stacks.get(key) ?? this.#stack(grant, stacks.size, before[stacks.size]);
      stack.grants.push(grant);
      stacks.set(key, stack);
    }
    this.#drops = drops;
    this.#stacks = [...stacks.values()];

    const lent = this.#stacks.flatMap(({ pinElement }) => pinElement ?? []);
    for (const element of this.#lent) if (!lent.includes(element)) element.showBadges();
    this.#lent = lent;
    return this.#stacks.map((stack, index) => {
      const { pinElement } = stack;
      if (!pinElement) return this.#badges(stack, `placed stack-${index}`);
      addStyles(pinElement.shadowRoot!, [tokens, controls, markStyles, badgeStyles]);
      pinElement.showBadges(this.#badges(stack, ""));
      return nothing;
    });
  }

  #stack(grant: LinkedGrant, index: number, before?: Stack): Stack {
    const { target, drop } = grant.pin!;
    const spot = before?.spot ?? this.#needs.pins.placeOf(grant.id, drop);
    const stack: Stack = {
      target,
      spot,
      grants: [],
      pinElement: before ? before.pinElement : asPin(spot?.element),
      measure: (measurement) => {
        const pinElement = asPin(measurement?.spot.element);
        const floating = this.#needs.layer.root.querySelector<HTMLElement>(`.stack-${index}`);
        // Later, since this may run while the root is rendering.
        if (pinElement !== stack.pinElement) queueMicrotask(() => this.#host.requestUpdate());
        stack.pinElement = pinElement;
        if (!floating) return () => {};
        return pinElement ? moveTo(floating, undefined) : placeBadges(floating, measurement);
      },
    };
    return stack;
  }

  #badges({ grants }: Stack, classes: string): TemplateResult {
    const host = this.#host;
    const { gestures, notices, bars } = this.#needs;
    // A click on a badge inside a link or a row must not reach it.
    const claimOnce = { handleEvent: (event: Event) => claim(event.currentTarget as Element), capture: true };
    return html`<span
      class="badges ui ${classes} ${gestures.activeGrant ? "passive" : ""}"
      part="badges"
      @pointerdown=${claimOnce}
      @focusin=${claimOnce}
      @click=${consume}
    >
      ${grants.map((grant) => {
        const label = translator(host, markStrings)("unpinAgent", { name: nameOf(host, grant.agent) });
        const onUnpin = ({ detail: clicks }: MouseEvent): void => {
          // The button is about to go, so a keyboard's focus moves to the agent's mark.
          for (const bar of clicks ? [] : bars) {
            bar.shadowRoot!.querySelector<HTMLElement>(`[data-grant="${CSS.escape(grant.id)}"]`)?.focus();
          }
          unpin(host, grant, notices);
        };
        return html`<span class="badge">
          ${renderMark(host, this.#needs, grant, true)}
          <button class="unpin card" part="unpin-button" aria-label=${label} title=${label} @click=${onUnpin}>
            ${icon(CROSS)}
          </button>
        </span>`;
      })}
    </span>`;
  }
}

function asPin(element: Element | undefined): ApcPin | undefined {
  // Style sheets cannot be shared with a frame, so badges float there.
  return element?.ownerDocument === document && "showBadges" in element ? (element as ApcPin) : undefined;
}
