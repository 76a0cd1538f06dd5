import { css, html, nothing } from "lit";
import type { ScopeOption } from "../../src/protocol/messages.js";
import { flag } from "../shared/base.js";
import { emit } from "../shared/emit.js";
import { hostOf, PairingCard } from "../shared/pairing-card.js";
import { translator } from "../shared/translate.js";
import { consentStrings } from "./strings.js";

const styles = css`
  dl {
    display: grid;
    grid-template-columns: auto 1fr;
    gap: var(--_space) calc(var(--_space) * 4);
    padding: calc(var(--_space) * 3);
    border-radius: var(--_radius);
    background: var(--_fill);
  }
  dd {
    font-weight: var(--apc-strong-weight, 600);
  }
  label {
    display: grid;
    gap: calc(var(--_space) * 1.5);
  }
  select {
    inline-size: 100%;
    min-block-size: var(--_control);
    padding-inline: calc(var(--_space) * 2);
    border: var(--_line);
    border-radius: var(--_radius);
    background: var(--_surface);
    color: inherit;
    font: inherit;
  }
`;

/**
 * Asks the person whether an agent from a dock may use the app. The root shows it by itself when a dock
 * sends the person over, and exports its parts.
 *
 * @tag apc-consent
 * @slot abilities - What the agent will be able to do, in place of the general explanation.
 * @slot - More words, under the explanation.
 * @fires {CustomEvent<{ scope?: string }>} apc-allow - The person pressed Allow.
 * @fires {CustomEvent<null>} apc-deny - The person pressed Deny.
 * @csspart consent - The card.
 * @csspart heading - The question.
 * @csspart hint - What the agent will be able to do.
 * @csspart facts - The dock and the account.
 * @csspart fact-name - The name of one of them.
 * @csspart fact-value - Its value.
 * @csspart label - The label of the scope picker.
 * @csspart field - The scope picker.
 * @csspart warning - When not to allow.
 * @csspart error - Why an Allow failed.
 * @csspart button - Both buttons.
 * @csspart primary-button - Allow.
 */
export class ApcConsent extends PairingCard {
  static override styles = [...PairingCard.styles, styles];
  static override properties = {
    hub: {},
    app: {},
    account: {},
    scopes: { attribute: false },
    busy: { type: Boolean, converter: flag },
    error: {},
  };

  /** The dock's origin. */
  declare hub?: string;
  /** The app's name; the page's host by default. */
  declare app?: string;
  /** The signed-in account. Without one, the card names this browser. */
  declare account?: string | null;
  /** The scopes that the person may limit the agent to. */
  declare scopes?: ScopeOption[];
  /** While set, the buttons do nothing. */
  declare busy: boolean;
  /** Why the last Allow failed. */
  declare error?: string;

  protected override render(): unknown {
    const t = translator(this, consentStrings);
    const allow = (): unknown =>
      this.busy ||
      emit(this, "apc-allow", { scope: this.shadowRoot!.querySelector("select")?.value || undefined });
    const deny = (): unknown => this.busy || emit(this, "apc-deny", null);
    return html`<section class="pairing-card ui card stack" part="consent" aria-labelledby="heading">
      <h2 id="heading" part="heading" tabindex="-1">
        ${t("consentHeading", { app: this.app || location.host })}
      </h2>
      <slot name="abilities"><p class="muted" part="hint">${t("consentHint")}</p></slot>
      <slot></slot>
      <dl part="facts">
        <dt class="muted" part="fact-name">${t("consentDock")}</dt>
        <dd part="fact-value" dir="auto">${hostOf(this.hub)}</dd>
        <dt class="muted" part="fact-name">${t("consentAccount")}</dt>
        <dd part="fact-value" dir="auto">${this.account || t("consentBrowser")}</dd>
      </dl>
      ${
        this.scopes?.length
          ? html`<label part="label">
              ${t("consentScope")}
              <select part="field">
                <option value="">${t("consentScopeAll")}</option>
                ${this.scopes.map(({ id, label }) => html`<option value=${id}>${label}</option>`)}
              </select>
            </label>`
          : nothing
      }
      <p part="warning">${t("consentWarning")}</p>
      ${this.error ? html`<p class="danger" part="error" role="alert">${this.error}</p>` : nothing}
      <div class="row end">
        <button class="outlined" part="button" aria-disabled=${this.busy} @click=${deny}>
          ${t("consentDeny")}
        </button>
        <button class="primary" part="button primary-button" aria-disabled=${this.busy} @click=${allow}>
          ${t("consentAllow")}
        </button>
      </div>
    </section>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    "apc-consent": ApcConsent;
  }
  interface GlobalEventHandlersEventMap {
    "apc-allow": CustomEvent<{ scope?: string }>;
    "apc-deny": CustomEvent<null>;
  }
}
