import { html, type LitElement, nothing, type TemplateResult } from "lit";
import { repeat } from "lit/directives/repeat.js";
import type { LinkedGrant, PageSession } from "../../src/page/session.js";
import { MAX_NAME_LENGTH } from "../../src/protocol/constants.js";
import { offersDock } from "../root/transport-settings.js";
import type { RootContext } from "../shared/context.js";
import { nameOf, tintOf } from "../shared/agent.js";
import { tintStyles } from "../shared/mark.js";
import type { PanelView } from "../shared/panel.js";
import { failureText, translator } from "../shared/translate.js";
import { textStyles } from "../shared/text-styles.js";
import { renderBrowserAgent } from "./browser-agent.js";
import { DockOffer } from "./dock-offer.js";
import { Instructions } from "./instructions.js";
import { connectStrings } from "./strings.js";
import { panelStyles } from "./styles.js";

/** All that `<apc-direct-agents>` shows. */
export class ConnectPanel implements PanelView {
  readonly styles = [textStyles, tintStyles, panelStyles];

  #host: LitElement;
  #t;
  /** The agent that was just made. Its address is kept nowhere else. */
  #made?: { grantId: string; mcpUrl: string };
  #instructions: Instructions;
  #dockOffer: DockOffer;
  #isBusy = false;
  #error?: string;

  constructor(host: LitElement) {
    this.#host = host;
    this.#t = translator(host, connectStrings);
    this.#instructions = new Instructions(host);
    this.#dockOffer = new DockOffer(host, this.#attempt);
  }

  render({ root, session, docking }: RootContext): unknown {
    const grant = session.grant(this.#made?.grantId);
    const browser = session.linkThatCan("admit-browser");
    const isOnlyWay = browser && browser === session.home;
    const hasDock = !grant && offersDock(root, session);
    const isServerless = session.links.every(
      (link) => !link.can("create-agent") || link.reason?.error === "no_server",
    );
    const hidesForm = isOnlyWay || (hasDock && isServerless);
    const offersBrowser = browser && !grant && (isOnlyWay || browser.state?.agents.length === 0);
    return html`<div class="ui stack">
      ${grant ? this.#connect(grant, this.#made!.mcpUrl) : hidesForm ? nothing : this.#form(session)}
      ${hasDock ? this.#dockOffer.render(session, docking, isServerless) : nothing}
      ${offersBrowser ? renderBrowserAgent(this.#host, browser, this.#attempt) : nothing}
      ${this.#error ? html`<p class="danger" part="error" role="alert">${this.#error}</p>` : nothing}
      ${grant ? nothing : this.#list(session)}
    </div>`;
  }

  #form(session: PageSession): TemplateResult {
    const t = this.#t;
    const { status, reason, state } = session.home ?? {};
    const scopes = state?.scopes ?? [];
    const refusal =
      reason && reason.error !== "no_server"
        ? failureText(this.#host, { code: reason.error, message: reason.message })
        : undefined;
    const create = (event: SubmitEvent): void => {
      event.preventDefault();
      if (this.#isBusy) return;
      const fields = new FormData(event.target as HTMLFormElement);
      const [name, scope] = ["name", "scope"].map(
        (field) => (fields.get(field) as string | null)?.trim() || undefined,
      );
      void this.#attempt(async () => {
        this.#made = await session.request("create-agent", { name, scope });
        void this.#focusHeading();
      });
    };
    return html`<form class="stack" part="form" @submit=${create}>
      <div class="stack tight">
        <h2 part="heading" tabindex="-1">${t("addHeading")}</h2>
        <p class="muted" part="hint">${t("addHint")}</p>
      </div>
      <label class="stack tight" part="label">
        ${t("nameLabel")}
        <input
          part="field"
          name="name"
          maxlength=${MAX_NAME_LENGTH}
          autocomplete="off"
          placeholder=${t("namePlaceholder")}
        />
      </label>
      ${
        scopes.length > 0
          ? html`<label class="stack tight" part="label">
              ${t("scopeLabel")}
              <select part="field" name="scope">
                <option value="">${t("scopeAll")}</option>
                ${scopes.map(({ id, label }) => html`<option value=${id}>${label}</option>`)}
              </select>
            </label>`
          : nothing
      }
      <button class="primary" part="button primary-button" aria-disabled=${this.#isBusy}>
        ${t("create")}
      </button>
      ${
        status === "unavailable" && !this.#error
          ? html`<p class="danger" part="error">${refusal ?? t("noServer")}</p>`
          : nothing
      }
    </form>`;
  }

  #list(session: PageSession): unknown {
    const grants = session.grants.filter(({ path }) => path === "direct");
    if (grants.length === 0) return nothing;
    const item = ({ id: grantId, agent }: LinkedGrant): unknown => {
      const shown = nameOf(this.#host, agent);
      const rename = ({ target }: Event): void => {
        const field = target as HTMLInputElement;
        const name = field.value.trim();
        void this.#attempt(async () => {
          try {
            if (name) await session.request("rename-agent", { grantId, name });
          } finally {
            field.value = session.grant(grantId)?.agent.name ?? "";
          }
        });
      };
      return html`<div class="row">
        <span class="swatch" part="swatch" data-tint=${tintOf(agent)}></span
        ><input
          part="field list-item"
          maxlength=${MAX_NAME_LENGTH}
          autocomplete="off"
          aria-label=${this.#t("renameLabel", { name: shown })}
          placeholder=${shown}
          .value=${agent.name ?? ""}
          @change=${rename}
        />
      </div>`;
    };
    return html`<div class="stack tight ruled" part="list">
      <h2 part="heading">${this.#t("listHeading", { count: grants.length })}</h2>
      <p class="muted" part="hint">${this.#t("listHint")}</p>
      ${repeat(grants, ({ id }) => id, item)}
    </div>`;
  }

  #connect(grant: LinkedGrant, mcpUrl: string): TemplateResult {
    const app = grant.link.state?.appName ?? location.host;
    return this.#instructions.render({
      name: nameOf(this.#host, grant.agent),
      app,
      mcpUrl,
      connected: grant.connectedAt !== null,
      promptHint: this.#t("promptHint"),
      prompt: this.#t("firstPrompt", { app }),
      finish: () => {
        this.#made = undefined;
        void this.#focusHeading();
        (this.#host.closest("[popover]") as HTMLElement | null)?.hidePopover();
      },
    });
  }

  #attempt = async (work: () => Promise<unknown>): Promise<void> => {
    this.#isBusy = true;
    this.#error = undefined;
    this.#host.requestUpdate();
    await work().catch((error: unknown) => (this.#error = failureText(this.#host, error)));
    this.#isBusy = false;
    this.#host.requestUpdate();
  };

  /** The control that had focus goes with the step that it was in. */
  async #focusHeading(): Promise<void> {
    this.#host.requestUpdate();
    await this.#host.updateComplete;
    this.#host.shadowRoot!.querySelector("h2")?.focus();
  }
}
