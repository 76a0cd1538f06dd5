import { html, type LitElement, nothing, type ReactiveController, type TemplateResult } from "lit";
import type { Finder } from "../../src/dom/finder.js";
import { consume } from "../../src/dom/listen.js";
import type { Spot } from "../../src/dom/marking.js";
import { claim } from "../../src/dom/own-ui.js";
import { moveTo, placeBadges } from "../../src/dom/placement.js";
import { type Follower, Tracker } from "../../src/dom/tracker.js";
import type { Pins } from "../../src/page/pins.js";
import type { LinkedGrant, PageSession } from "../../src/page/session.js";
import { onAbort } from "../../src/protocol/lifetime.js";
import { type PinnedThing, thingsOf } from "../../src/protocol/pins.js";
import { targetKey } from "../../src/protocol/target.js";
import type { ApcPin } from "../pin/pin.js";
import { nameOf } from "../shared/agent.js";
import { CROSS, icon } from "../shared/icon.js";
import { whileConnected } from "../shared/lifetime.js";
import { focusMark, type MarkState, markStyles, renderMark } from "../shared/mark.js";
import { type Region, regionIn } from "../shared/region.js";
import { markStrings } from "../shared/mark-strings.js";
import { addStyles } from "../shared/styles.js";
import { controls, tokens } from "../shared/tokens.js";
import { translator } from "../shared/translate.js";
import type { Notices } from "./notices.js";
import { badgeStyles } from "./overlay-styles.js";
import type { Sheet } from "./sheet.js";
import { unpin } from "./unpin.js";

interface Needs extends MarkState {
  session: PageSession;
  sheet: Sheet;
  finder: Finder;
  pins: Pins<Spot>;
  notices: Notices;
  bars: Set<Element>;
  editPin(grantId: string): void;
  reveal(spot: Spot): unknown;
}

const PENCIL = "M3 13l.6-2.9 7-7 2.3 2.3-7 7z";

interface Badge {
  grant: LinkedGrant;
  thing: PinnedThing;
  /** Its place among the things of its pin, if there are several. */
  number?: number;
}

interface Stack extends Follower {
  badges: Badge[];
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
    this.#draw = regionIn(needs.sheet.element);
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
    const badges = session.grants
      .flatMap((grant) =>
        thingsOf<PinnedThing>(grant.pin).map((thing, at, all) => ({
          grant,
          thing,
          number: all.length > 1 ? at + 1 : undefined,
        })),
      )
      .filter(({ thing }) => pins.appliesHere(thing));
    const drops = badges.map(({ thing }) => thing.drop).join();
    const before = drops === this.#drops ? this.#stacks : [];
    const stacks = new Map<string, Stack>();
    for (const badge of badges) {
      const key = targetKey(badge.thing.target);
      const stack = stacks.get(key) ?? this.#stack(badge.thing, stacks.size, before[stacks.size]);
      stack.badges.push(badge);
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

  #stack(thing: PinnedThing, index: number, before?: Stack): Stack {
    const { pins, sheet } = this.#needs;
    const spot = before?.spot ?? pins.dropped(thing.drop)?.place;
    let isSame = false;
    const stack: Stack = {
      target: thing.target,
      spot,
      badges: [],
      pinElement: before ? before.pinElement : asPin(spot?.element),
      measure: (found) => {
        if (!found?.onlyScrolled) isSame = !!found && !!pins.find(thing, found.spot);
        const measurement = isSame ? found : undefined;
        const pinElement = asPin(measurement?.spot.element);
        const floating = sheet.element.querySelector<HTMLElement>(`.stack-${index}`);
        // Later, since this may run while the root is rendering.
        if (pinElement !== stack.pinElement) queueMicrotask(() => this.#host.requestUpdate());
        stack.pinElement = pinElement;
        if (!floating) return () => {};
        return pinElement
          ? moveTo(floating, undefined)
          : placeBadges(floating, measurement, sheet.obstacles());
      },
    };
    return stack;
  }

  #badges(stack: Stack, classes: string): TemplateResult {
    // A click on a badge inside a link or a row must not reach it.
    const claimOnce = { handleEvent: (event: Event) => claim(event.currentTarget as Element), capture: true };
    const onFocus = ({ currentTarget }: Event): unknown =>
      (currentTarget as Element).hasAttribute("data-out-of-sight") && this.#needs.reveal(stack.spot!);
    return html`<span
      class="badges ui ${classes} ${this.#needs.gestures.activeGrant ? "passive" : ""}"
      part="badges"
      @pointerdown=${claimOnce}
      @focusin=${claimOnce}
      @focus=${{ handleEvent: onFocus, capture: true }}
      @click=${consume}
    >
      ${stack.badges.map((badge) => this.#badge(badge))}
    </span>`;
  }

  #badge({ grant, thing, number }: Badge): TemplateResult {
    const host = this.#host;
    const { notices, bars, editPin } = this.#needs;
    const tool = (
      part: string,
      key: "editPin" | "unpinAgent",
      path: string,
      act: (event: MouseEvent) => void,
    ): unknown => {
      const label = translator(host, markStrings)(key, { name: nameOf(host, grant.agent) });
      return html`<button class="card" part=${part} aria-label=${label} title=${label} @click=${act}>
        ${icon(path)}
      </button>`;
    };
    const remove = ({ detail: clicks }: MouseEvent): void => {
      // The second click of a pair would take away the badge that has come to lie there.
      if (clicks > 1) return;
      // The button is about to go, so a keyboard's focus moves to the agent's mark.
      if (!clicks) focusMark(bars, grant.id);
      unpin(host, grant, notices, number ? thing.drop : undefined);
    };
    const onClick = (event: MouseEvent): unknown =>
      (event.target as HTMLElement).dataset.number && remove(event);
    return html`<span class="badge" @click=${onClick}>
      ${renderMark(host, this.#needs, grant, true, number)}
      <span class="tools">
        ${tool("edit-button", "editPin", PENCIL, () => editPin(grant.id))}
        ${number ? nothing : tool("unpin-button", "unpinAgent", CROSS, remove)}
      </span>
    </span>`;
  }
}

function asPin(element: Element | undefined): ApcPin | undefined {
  // Style sheets cannot be shared with a frame, so badges float there.
  return element?.ownerDocument === document && "showBadges" in element ? (element as ApcPin) : undefined;
}
