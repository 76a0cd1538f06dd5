// What the panel says of the `dock` transport. It also pairs without a drag, for keyboards and fingers.
import { html, type LitElement, nothing } from "lit";
import type { Lazy } from "../../src/page/lazy.js";
import type { PageSession } from "../../src/page/session.js";
import type { Docking } from "../root/docking/docking.js";
import { failureText, translator } from "../shared/translate.js";
import { dockOfferStrings } from "./strings.js";

export class DockOffer {
  /** The dock's origin, once it has answered. */
  #found?: string;

  constructor(
    private readonly host: LitElement,
    private readonly attempt: (work: () => Promise<unknown>) => unknown,
  ) {}

  render(session: PageSession, docking: Lazy<Docking>, isOnlyWay: boolean): unknown {
    const { host } = this;
    const t = translator(host, dockOfferStrings);
    const reason = session.linkThatCan("pair-with-dock")?.reason;
    const step = this.#found
      ? html`<button class="primary" part="button primary-button" @click=${() => this.#open(docking.value!)}>
          ${t("ownDockChoose")}
        </button>`
      : html`<button class="outlined" part="button" @click=${() => this.attempt(() => this.#find(docking))}>
          ${t("ownDockUse")}
        </button>`;
    return html`<div class="stack">
      <div class="stack tight">
        <h2 part="heading" tabindex="-1">${t("ownDockHeading")}</h2>
        <p class="muted" part="hint">${isOnlyWay ? t("ownDockNoServer") : nothing} ${t("ownDockHint")}</p>
      </div>
      ${step}
      ${
        reason
          ? html`<p class="danger" part="error">
              ${failureText(host, { code: reason.error, message: reason.message })}
            </p>`
          : nothing
      }
    </div>`;
  }

  /** A step of its own, since a window that opens after a wait would be blocked. */
  async #find(docking: Lazy<Docking>): Promise<void> {
    const transport = (await docking.load()).ownDock.transport();
    await transport.check();
    this.#found = transport.dock;
    this.host.requestUpdate();
    await this.host.updateComplete;
    [...this.host.shadowRoot!.querySelectorAll<HTMLElement>("button.primary")].at(-1)?.focus();
  }

  #open(docking: Docking): void {
    docking.chooseIn(this.#found!, () => this.host.closest<HTMLElement>("[popover]")?.hidePopover());
  }
}
