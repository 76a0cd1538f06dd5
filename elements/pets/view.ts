import { css, html, type LitElement, nothing } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { claim } from "../../src/dom/own-ui.js";
import type { LinkedGrant, PageSession } from "../../src/page/session.js";
import type { PinState } from "../../src/protocol/pins.js";
import { describe, renderPet } from "../pet/render.js";
import { stateOf } from "../pet/state.js";
import { petStrings } from "../pet/strings.js";
import { petStyles } from "../pet/styles.js";
import type { Controllers } from "../root/controllers.js";
import { labelOfPin, mainGrant, nameOf } from "../shared/agent.js";
import { type MarkState, tintStyles } from "../shared/mark.js";
import { tendWhileOpen, popoverStyles } from "../shared/popover.js";
import { translator } from "../shared/translate.js";
import { textStyles } from "../shared/text-styles.js";
import { controls, tokens } from "../shared/tokens.js";
import { type PinLinkNeeds, resumeSeeking, seekPin, showPin, urlOfPin } from "./pin-link.js";

const DEFAULT_MAX = 3;

const styles = css`
  :host {
    display: inline-block;
    vertical-align: middle;
  }
  .pets {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
  }
  .more {
    margin-inline-start: var(--_space);
    border: var(--_line);
    border-radius: var(--_control);
    background: var(--_surface);
    unicode-bidi: plaintext;
    font-variant-numeric: tabular-nums;
  }
  [popover] {
    inline-size: var(--apc-pets-width, 300px);
  }
  [role="list"] {
    margin-top: calc(var(--_space) * 2);
    gap: calc(var(--_space) * 2);
  }
  /* Room for a border that a theme gives it. */
  [role="listitem"] {
    padding: var(--_space);
    padding-inline-end: calc(var(--_space) * 3);
  }
  .link {
    color: var(--_accent);
    text-underline-offset: 0.2em;
  }
`;

type PetsHost = LitElement & { max?: number | string };
type Needs = MarkState & PinLinkNeeds & Pick<Controllers, "drops" | "locate">;

/** All that `<apc-pets>` shows. */
export class PetsView {
  readonly styles = [tokens, controls, textStyles, popoverStyles, tintStyles, ...petStyles, styles];

  #host: PetsHost;
  #t;
  #hasResumed = false;

  constructor(host: PetsHost) {
    this.#host = host;
    this.#t = translator(host, petStrings);
    // The row and not the host, so that what the author puts in the slot stays theirs.
    host.addController({ hostUpdated: () => host.shadowRoot!.querySelectorAll(".pets").forEach(claim) });
  }

  render(session: PageSession, needs: Needs): unknown {
    const t = this.#t;
    const grants = session.agents.flatMap((agent) => mainGrant(session, agent) ?? []);
    if (!this.#hasResumed) resumeSeeking(session, needs);
    this.#hasResumed = true;
    // The list must not cover what a pet from it is about to be dropped on.
    if (needs.gestures.activeGrant) this.#close();

    const asked = parseInt(String(this.#host.max));
    const max = asked >= 0 ? asked : DEFAULT_MAX;
    const count = grants.length - max;
    const each = (some: LinkedGrant[], draw: (grant: LinkedGrant) => unknown): unknown =>
      repeat(some, ({ agent }) => agent.id, draw);
    return html`<div class="pets ui" part="pets" role="group" aria-label=${t("petsLabel")}>
      ${each(grants.slice(0, max), (grant) => renderPet(this.#host, needs, grant))}
      ${
        count > 0
          ? html`<button
                class="more"
                part="more-button"
                popovertarget="list"
                aria-label=${t("petsMoreLabel", { count })}
              >
                ${t("petsMore", { count })}
              </button>
              <div
                id="list"
                class="card"
                part="menu"
                popover
                role="dialog"
                aria-labelledby="title"
                @beforetoggle=${tendWhileOpen}
              >
                <h2 id="title" part="heading">${t("petsLabel")}</h2>
                <div class="stack" part="list" role="list">
                  ${each(grants, (grant) => this.#item(session, needs, grant))}
                </div>
              </div>`
          : nothing
      }
    </div>`;
  }

  #item(session: PageSession, needs: Needs, grant: LinkedGrant): unknown {
    const host = this.#host;
    return html`<div class="row" part="agent" role="listitem">
      ${renderPet(host, needs, grant)}
      <div class="grow">
        <p><b part="agent-name" dir="auto">${nameOf(host, grant.agent)}</b></p>
        <p class="muted" part="agent-status">${describe(host, grant, stateOf(needs, grant))}</p>
        ${grant.pin ? this.#link(session, needs, grant.pin) : nothing}
      </div>
    </div>`;
  }

  #link(session: PageSession, needs: Needs, pin: PinState): unknown {
    const url = urlOfPin(needs, pin);
    const { appUrl } = needs.drops.places.get(pin.drop) ?? pin;
    const isHere = appUrl === needs.locate().appUrl;
    const text = this.#t(isHere ? "petsPinHere" : "petsPinElsewhere", { target: labelOfPin(pin) });
    const follow = (event: MouseEvent): void => {
      if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
      this.#close();
      // Loading the address that is open already would only lose what the person has typed.
      if (showPin(session, needs, pin.drop) || !url || url === location.href) return event.preventDefault();
      seekPin(session, needs, pin.drop);
      const init = { detail: { url }, bubbles: true, composed: true, cancelable: true };
      if (!this.#host.dispatchEvent(new CustomEvent("apc-pin-navigate", init))) event.preventDefault();
    };
    const href = url ?? (isHere ? location.href : undefined);
    return html`<p part="hint">
      ${href ? html`<a class="link" part="link" href=${href} @click=${follow}>${text}</a>` : text}
    </p>`;
  }

  #close(): void {
    this.#host.shadowRoot!.querySelector<HTMLElement>("[popover]")?.togglePopover?.(false);
  }
}
