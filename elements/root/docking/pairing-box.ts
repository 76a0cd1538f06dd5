import { css, type CSSResult, html, nothing, render } from "lit";
import type { Layer } from "../../../src/dom/layer.js";
import type { LinkedGrant, PageSession } from "../../../src/page/session.js";
import { enrol, onAbort } from "../../../src/protocol/lifetime.js";
import type { RootHost } from "../../shared/declarations.js";
import { ignoreDoubleClicks } from "../../shared/double-clicks.js";
import { CARD_PARTS, cardStyles } from "../../shared/pairing-card.js";
import { addStyles } from "../../shared/styles.js";
import { failureText, type Translate, translator } from "../../shared/translate.js";
import { textStyles } from "../../shared/text-styles.js";
import { controls, tokens } from "../../shared/tokens.js";
import type { Notices } from "../notices.js";
import type { PendingPin } from "./pending-pin.js";
import { type SavedPairing, savePairing } from "./saved.js";
import { dockingStrings } from "./strings.js";

const floatingStyles = css`
  .docking:empty {
    display: none;
  }
  .docking {
    position: absolute;
    z-index: 2;
    inset: var(--apc-bar-inset, 16px) 0 auto;
    inline-size: min(var(--apc-panel-width, 380px), 100% - var(--_space) * 8);
    max-block-size: calc(100% - var(--apc-bar-inset, 16px) * 2);
    margin-inline: auto;
    border-radius: calc(var(--_radius) * 1.5);
    box-shadow: var(--_shadow);
    overflow: auto;
    pointer-events: auto;
  }
`;

/** A link, or without `href` a button. */
export interface NoteAction {
  href?: string;
  text: string;
  run?(event: Event): void;
}

/** Shows the steps that follow one drop, or one connect link. It floats, except on the connect page. */
export class PairingBox {
  readonly t: Translate<keyof typeof dockingStrings>;
  /** On the connect page, the address of the app itself. */
  readonly home?: string;
  /** What was dropped on, if it can be pointed at. */
  pin?: PendingPin;
  /** The person has sent the note away, and the pairing goes on unseen. */
  isDismissed = false;
  /** It ended with its root, so the pairing goes on when this tab next has one. */
  hasLeft = false;

  readonly #over = new AbortController();
  readonly #element = document.createElement("div");
  readonly #place: ShadowRoot;
  readonly #layer: Layer;
  readonly #notices: Notices;
  #awaitsPin = false;

  constructor(
    readonly root: RootHost,
    readonly session: PageSession,
    { layer, notices }: { layer: Layer; notices: Notices },
  ) {
    this.t = translator(root, dockingStrings);
    this.#layer = layer;
    this.#notices = notices;
    const inline = root.querySelector<HTMLElement>(":scope > [data-apc-connect]");
    const place = (this.#place = inline
      ? (inline.shadowRoot ?? inline.attachShadow({ mode: "open" }))
      : layer.root);
    this.home = inline?.dataset.apcConnect;
    if (!inline) this.#element.className = "docking";
    addStyles(place, [tokens, controls, textStyles, cardStyles, floatingStyles]);
    const exported = `${layer.element.getAttribute("exportparts")},${CARD_PARTS}`.split(",");
    layer.element.setAttribute("exportparts", [...new Set(exported)].join());
    ignoreDoubleClicks(this.#element);
    place.prepend(this.#element);
    onAbort(this.signal, () => this.#element.remove());
  }

  /** Aborts at the next drop, when the person dismisses it, or when the root leaves the page. */
  get signal(): AbortSignal {
    return this.#over.signal;
  }

  readonly close = (): void => {
    this.finish();
    this.#over.abort();
  };

  leave(): void {
    this.hasLeft = true;
    this.#over.abort();
  }

  /** Keeps a step, with the pin, for this tab's next document. */
  save(step: SavedPairing): void {
    if (!this.signal.aborted) savePairing({ ...step, pin: this.pin?.held });
  }

  /** There is nothing more to wait for, or to resume. */
  finish(): void {
    if (this.signal.aborted) return;
    this.#awaitsPin = false;
    this.pin?.forget();
    savePairing();
  }

  addStyles(styles: CSSResult[]): void {
    addStyles(this.#place, styles);
  }

  /** A note that is in the way can go, and the drop is still pinned once the pairing is made. */
  readonly #dismiss = (): void => {
    this.isDismissed = true;
    if (this.#awaitsPin) this.show(null);
    else this.close();
  };

  /** Replaces what is shown. A card that is new takes the keyboard. */
  show(content: unknown): void {
    const before = this.#element.firstElementChild;
    render(content ?? nothing, this.#element);
    const shown = this.#element.firstElementChild as HTMLElement | null;
    if (!shown || shown === before || this.signal.aborted) return;
    this.#layer.raise();
    shown.focus();
  }

  say(text: string, action?: NoteAction): void {
    if (this.signal.aborted) return;
    this.#notices.announce(text);
    const button = action?.href
      ? html`<a class="button primary" part="link" href=${action.href} @click=${action.run}
          >${action.text}</a
        >`
      : action && html`<button class="outlined" part="button" @click=${action.run}>${action.text}</button>`;
    const dismiss = html`<button class="outlined" part="button" @click=${this.#dismiss}>
      ${this.t("dockDismiss")}
    </button>`;
    this.show(
      html`<div class="pairing-card ui card stack" part="note">
        <p part="message">${text}</p>
        <div class="row end" ?hidden=${!action && !!this.home}>${this.home ? nothing : dismiss}${button}</div>
      </div>`,
    );
  }

  fail(error: unknown): void {
    this.say(failureText(this.root, error));
  }

  /** Calls `watcher` now, and after each change of the session. */
  watch(watcher: () => void): void {
    enrol(this.session.watchers, watcher, this.signal);
    if (!this.signal.aborted) watcher();
  }

  /** Gives the first truthy value of `probe`. It never settles if the box closes first. */
  until<Value>(probe: () => Value): Promise<NonNullable<Value>> {
    return new Promise((resolve) =>
      this.watch(() => {
        const value = probe();
        if (value) resolve(value);
      }),
    );
  }

  /** Pins what was dropped on, once the session has a grant that `matches`. */
  async pinWhen(matches: (grant: LinkedGrant) => boolean): Promise<void> {
    this.#awaitsPin = true;
    const grant = await this.until(() => (this.#awaitsPin ? this.session.grants.find(matches) : undefined));
    this.#awaitsPin = false;
    this.pin?.pin(grant);
  }
}
