import { css, html, type LitElement, nothing, type ReactiveController } from "lit";
import { keyed } from "lit/directives/keyed.js";
import type { Finder } from "../../src/dom/finder.js";
import type { Layer } from "../../src/dom/layer.js";
import { consume } from "../../src/dom/listen.js";
import type { Resizing, Spot } from "../../src/dom/marking.js";
import type { Drops } from "../../src/page/drops.js";
import type { Pins } from "../../src/page/pins.js";
import type { LinkedGrant, PageSession } from "../../src/page/session.js";
import { MAX_PIN_NOTE_LENGTH, type PinnedThing, thingsOf } from "../../src/protocol/pins.js";
import { labelOf, labelOfPin, nameOf, tintOf } from "../shared/agent.js";
import { CROSS, icon } from "../shared/icon.js";
import { focusMark } from "../shared/mark.js";
import { markStrings } from "../shared/mark-strings.js";
import { type Region, regionIn } from "../shared/region.js";
import { loaderStrings } from "../shared/strings.js";
import { addStyles } from "../shared/styles.js";
import { translator } from "../shared/translate.js";
import type { Gestures } from "./gestures.js";
import type { Notices } from "./notices.js";
import type { Outlines } from "./outlines.js";
import { editorStrings } from "./strings.js";
import { unpin } from "./unpin.js";

const styles = css`
  .toast.editor {
    display: grid;
    inline-size: var(--apc-panel-width, 380px);
    max-inline-size: calc(100% - var(--_space) * 4);
    padding: calc(var(--_space) * 2) calc(var(--_space) * 3) calc(var(--_space) * 3);
  }
  .editor b {
    color: var(--_tint);
    overflow-wrap: anywhere;
  }
  .things {
    flex-wrap: wrap;
    gap: var(--_space);
    max-block-size: calc(var(--_control) * 3.5);
    overflow: auto;
  }
  .things button {
    max-inline-size: 100%;
  }
  .things span {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .editor input {
    min-block-size: var(--_control);
    padding-inline: calc(var(--_space) * 2);
    border: var(--_line);
    border-radius: var(--_radius);
    background: none;
    color: inherit;
    font: inherit;
  }
  .editor [aria-disabled="true"] {
    color: var(--_muted);
    cursor: default;
  }
  /* A notice stands where the editor does, and so moves to the top while that is open. */
  .toast:has(~ .editor) {
    inset-block: var(--apc-bar-inset, 16px) auto;
  }
  @media (pointer: coarse) {
    .editor input {
      /* Smaller text makes iOS zoom in. */
      font-size: max(1em, 16px);
    }
  }
`;

interface Needs {
  session: PageSession;
  layer: Layer;
  finder: Finder;
  drops: Drops;
  pins: Pins<Spot>;
  gestures: Gestures;
  outlines: Outlines;
  notices: Notices;
  bars: Set<Element>;
}

/** Lets the person change a pin that they have made: write a note, add to it, or widen or narrow its last thing. */
export class PinEditor implements ReactiveController {
  readonly #host: LitElement;
  readonly #needs: Needs;
  readonly #draw: Region;
  readonly #t;
  #grantId?: string;
  /** Where the person began to widen, so that narrowing leads back there. */
  #innermost?: Element;
  #outlined?: string;

  constructor(host: LitElement, needs: Needs) {
    this.#host = host;
    this.#needs = needs;
    this.#draw = regionIn(needs.layer.root);
    this.#t = translator(host, { ...loaderStrings, ...editorStrings });
    addStyles(needs.layer.root, [styles]);
    host.addController(this);
  }

  async open(grantId: string): Promise<void> {
    const { layer } = this.#needs;
    this.#grantId = grantId;
    this.#innermost = undefined;
    this.#host.requestUpdate();
    await this.#host.updateComplete;
    layer.raise();
    // On a touch screen the field would bring up the keyboard, over what is pinned.
    const first = globalThis.matchMedia?.("(pointer: coarse)").matches ? "button" : "input";
    layer.root.querySelector<HTMLElement>(`.editor ${first}`)?.focus({ preventScroll: true });
  }

  hostUpdated(): void {
    const { session, gestures, outlines, pins } = this.#needs;
    const grant = session.grant(this.#grantId);
    const last = thingsOf<PinnedThing>(grant?.pin).at(-1);
    if (!last) this.#grantId = undefined;
    // It is only hidden during a gesture, so that a note which is half written stays.
    const isAside = !!gestures.activeGrant;
    const spot = last && pins.find(last);
    this.#draw(grant && last ? keyed(grant.id, this.#render(grant, last, spot, isAside)) : nothing);

    const outlined = spot && !isAside ? last.drop : undefined;
    if (outlined === this.#outlined) return;
    this.#outlined = outlined;
    if (outlined) outlines.set("edited", grant!.agent, [spot!]);
    else outlines.remove("edited");
  }

  readonly #close = (): void => {
    focusMark(this.#needs.bars, this.#grantId ?? "");
    this.#grantId = undefined;
    this.#host.requestUpdate();
  };

  /** A thing on another screen has no badge by which to take it out. */
  #list(grant: LinkedGrant): unknown {
    const name = nameOf(this.#host, grant.agent);
    const items = thingsOf<PinnedThing>(grant.pin).map(({ target, drop }, at) => {
      const remove = ({ detail: clicks }: MouseEvent): void => {
        if (clicks > 1) return;
        if (!clicks) this.#needs.layer.root.querySelector<HTMLElement>(".editor input")!.focus();
        unpin(this.#host, grant, this.#needs.notices, drop);
      };
      const label = translator(this.#host, markStrings)("badgeNumbered", { name, number: at + 1 });
      return html`<button class="outlined" part="chip" title=${label} @click=${remove}>
        <span part="label" dir="auto">${at + 1}. ${labelOf(target)}</span>${icon(CROSS)}
      </button>`;
    });
    return html`<div class="row things" part="list">${items}</div>`;
  }

  #render(grant: LinkedGrant, last: PinnedThing, spot: Spot | undefined, isAside: boolean): unknown {
    const { finder, drops, pins, gestures, notices } = this.#needs;
    const t = this.#t;
    const pin = grant.pin!;
    const name = nameOf(this.#host, grant.agent);
    const heading = t("editorHeading", { name, target: labelOfPin(pin) });
    const send = async (event: SubmitEvent): Promise<void> => {
      event.preventDefault();
      const { value } = (event.target as Element).querySelector("input")!;
      const done = value.trim() ? t("noteSent", { name }) : t("noteRemoved");
      if (await notices.attempt(pins.setNote(grant.id, value), done)) this.#close();
    };
    const resizeButton = (direction: Resizing): unknown => {
      const place = spot && finder.resize(spot, direction, this.#innermost);
      const resize = (): void => {
        if (!place) return;
        if (direction === "wider") this.#innermost ??= spot.element;
        const pointed = { target: place.target, place: { ...place, words: spot.words } };
        void notices.attempt(pins.pin(grant.id, [pointed], { replaces: last.drop }));
      };
      return html`<button class="outlined grow" part="button" aria-disabled=${!place} @click=${resize}>
        ${t(direction)}
      </button>`;
    };
    const onKey = (event: KeyboardEvent): void => {
      if (event.key !== "Escape") return;
      consume(event);
      this.#close();
    };
    return html`<div
      class="toast editor ui card"
      part="pin-editor"
      role="dialog"
      aria-label=${heading}
      data-tint=${tintOf(grant.agent)}
      ?hidden=${isAside}
      @keydown=${onKey}
    >
      <div class="row">
        <b class="grow" part="heading">${heading}</b>
        <button part="icon-button" aria-label=${t("dismiss")} @click=${this.#close}>${icon(CROSS)}</button>
      </div>
      ${pin.others ? this.#list(grant) : nothing}
      <form class="row" part="form" @submit=${send}>
        <input
          class="grow"
          part="field"
          dir="auto"
          autocomplete="off"
          maxlength=${MAX_PIN_NOTE_LENGTH}
          aria-label=${t("noteLabel", { name })}
          placeholder=${t("notePlaceholder")}
          .value=${(pin.note && drops.notes.get(pin.note)?.text) ?? ""}
        />
        <button class="primary" part="button primary-button">${t("sendNote")}</button>
      </form>
      <div class="row">
        <button class="outlined grow" part="button" @click=${() => gestures.choose(grant, true)}>
          ${t("addMore")}
        </button>
        ${finder.marking.unnamed?.anyContent ? [resizeButton("wider"), resizeButton("narrower")] : nothing}
      </div>
    </div>`;
  }
}
