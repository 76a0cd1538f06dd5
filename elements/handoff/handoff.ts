import { css, html, nothing } from "lit";
import { showPairingCode } from "../../src/protocol/dock.js";
import { emit } from "../shared/emit.js";
import { COPY, TICK } from "../shared/panel-icons.js";
import { icon } from "../shared/icon.js";
import { hostOf, PairingCard } from "../shared/pairing-card.js";
import { translator } from "../shared/translate.js";
import { handoffStrings } from "./strings.js";

const styles = css`
  .code {
    padding: calc(var(--_space) * 2);
    padding-inline-start: calc(var(--_space) * 4);
    border-radius: var(--_radius);
    background: var(--_fill);
    justify-content: space-between;
  }
  code {
    font-family: var(--apc-code-font, ui-monospace, monospace);
    font-size: var(--apc-pairing-code-size, 2.2em);
    font-weight: var(--apc-strong-weight, 600);
    letter-spacing: 0.08em;
    user-select: all;
    -webkit-user-select: all;
  }
  [role="timer"] {
    font-variant-numeric: tabular-nums;
  }
`;

/**
 * Shows the pairing code that the person types in their dock, and then how the pairing ended. The root
 * shows it by itself after Allow, and exports its parts.
 *
 * @tag apc-handoff
 * @fires {CustomEvent<null>} apc-cancel - The person gave the pairing up.
 * @fires {CustomEvent<null>} apc-done - The person closed the card after the pairing was made or had ended.
 * @csspart handoff - The card.
 * @csspart heading - The state, in a few words.
 * @csspart hint - What to do next.
 * @csspart code - The box around the code.
 * @csspart code-text - The code.
 * @csspart icon-button - Copies it.
 * @csspart icon - That button's icon.
 * @csspart warning - Where not to type it.
 * @csspart countdown - The time that is left.
 * @csspart error - Why a Cancel failed.
 * @csspart button - Cancel, or Done.
 * @cssprop [--apc-pairing-code-size=2.2em] - The size of the code.
 */
export class ApcHandoff extends PairingCard {
  static override styles = [...PairingCard.styles, styles];
  static override properties = {
    hub: {},
    code: {},
    expiresAt: { type: Number, attribute: "expires-at" },
    state: {},
    error: {},
  };

  /** The dock's origin. */
  declare hub?: string;
  /** The six characters. */
  declare code?: string;
  /** When the code lapses, in the milliseconds of `Date.now()`. It is hidden from then on. */
  declare expiresAt?: number;
  /** How far the pairing is; `code` by default. */
  declare state?: "code" | "connecting" | "paired" | "ended" | "expired";
  /** Why the last Cancel failed. */
  declare error?: string;

  #tick?: ReturnType<typeof setTimeout>;
  #copied?: string;

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    clearTimeout(this.#tick);
  }

  protected override render(): unknown {
    const t = translator(this, handoffStrings);
    const leftMs = this.expiresAt ? this.expiresAt - Date.now() : Infinity;
    const given = this.state || "code";
    const state = given === "code" && leftMs <= 0 ? "expired" : given;
    const isOver = given === "paired" || given === "ended" || given === "expired";
    const isCounting = state === "code" && leftMs < Infinity;
    const seconds = Math.ceil(leftMs / 1000);
    const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    clearTimeout(this.#tick);
    if (isCounting && this.isConnected) this.#tick = setTimeout(() => this.requestUpdate(), leftMs % 1000);
    return html`<section class="pairing-card ui card stack" part="handoff" aria-labelledby="heading">
      <div class="stack" aria-live="polite">
        <h2 id="heading" part="heading" tabindex="-1">${t(`handoff_${state}`)}</h2>
        <p class="muted" part="hint">${t(`handoff_${state}Hint`, { hub: hostOf(this.hub) })}</p>
      </div>
      ${state === "code" && this.code ? this.#code(showPairingCode(this.code)) : nothing}
      ${this.error ? html`<p class="danger" part="error" role="alert">${this.error}</p>` : nothing}
      <div class="row end">
        ${isCounting ? html`<p class="muted grow" part="countdown" role="timer">${t("handoffLeft", { time })}</p>` : nothing}
        <button
          class="outlined"
          part="button"
          @click=${() => emit(this, isOver ? "apc-done" : "apc-cancel", null)}
        >
          ${t(isOver ? "handoffDone" : "handoffCancel")}
        </button>
      </div>
    </section>`;
  }

  #code(shown: string): unknown {
    const t = translator(this, handoffStrings);
    const isCopied = this.#copied === shown;
    const label = t(isCopied ? "handoffCopied" : "handoffCopy");
    const copy = async (): Promise<void> => {
      try {
        await navigator.clipboard.writeText(shown);
        this.#copied = shown;
        this.requestUpdate();
      } catch {
        getSelection()?.selectAllChildren(this.shadowRoot!.querySelector("code")!);
      }
    };
    return html`<div class="code row" part="code">
        <code part="code-text" dir="ltr" translate="no">${shown}</code>
        <button part="icon-button" aria-label=${label} title=${label} @click=${copy}>
          ${icon(isCopied ? TICK : COPY)}
        </button>
      </div>
      <p part="warning">${t("handoffWarning")}</p>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    "apc-handoff": ApcHandoff;
  }
  interface GlobalEventHandlersEventMap {
    "apc-cancel": CustomEvent<null>;
    "apc-done": CustomEvent<null>;
  }
}
