import { html, type LitElement, nothing, type TemplateResult } from "lit";
import { repeat } from "lit/directives/repeat.js";
import type { Link } from "../../src/page/link.js";
import type { LinkedGrant, PageSession } from "../../src/page/session.js";
import { MAX_NAME_LENGTH } from "../../src/protocol/constants.js";
import type { PermissionsChange } from "../../src/protocol/control.js";
import { chipStyles } from "../permissions/chips.js";
import { offersDock } from "../root/transport-settings.js";
import type { RootContext } from "../shared/context.js";
import { nameOf, tintOf } from "../shared/agent.js";
import { ignoreDoubleClicks } from "../shared/double-clicks.js";
import { listStyles } from "../shared/list-styles.js";
import { tintStyles } from "../shared/mark.js";
import type { PanelView } from "../shared/panel.js";
import { failureText, translator } from "../shared/translate.js";
import { textStyles } from "../shared/text-styles.js";
import { AccessChoice, answered } from "./access.js";
import {
  addressOf,
  ensureAddress,
  followAddresses,
  keepAddress,
  needsAddress,
  shownAddress,
} from "./addresses.js";
import { addressButton, questionStyles, revokeButton, revokeQuestion } from "./agent-actions.js";
import { renderBrowserAgent } from "./browser-agent.js";
import { DockOffer } from "./dock-offer.js";
import { Instructions } from "./instructions.js";
import { ReachChoice } from "./reach.js";
import { connectStrings } from "./strings.js";
import { panelStyles } from "./styles.js";

/** A backend that does not know `permissions` makes the agent without them. It is not kept unless they can be set now. */
async function confirmLimits(link: Link, grantId: string, change: PermissionsChange): Promise<void> {
  try {
    await link.request("set-permissions", { grantId, change });
  } catch (error) {
    await link.request("revoke", { grantId });
    throw error;
  }
}

/** All that `<apc-direct-agents>` shows. */
export class ConnectPanel implements PanelView {
  readonly styles = [
    textStyles,
    tintStyles,
    panelStyles,
    listStyles,
    chipStyles,
    questionStyles,
    ...AccessChoice.styles,
  ];

  #host: LitElement;
  #t;
  /** The popover around it, if there is one. */
  #place: Element;
  #access: AccessChoice;
  #reach: ReachChoice;
  #loading?: Promise<unknown>;
  #isLoaded = false;
  #instructions: Instructions;
  #dockOffer: DockOffer;
  #isBusy = false;
  #error?: string;

  constructor(host: LitElement) {
    this.#host = host;
    this.#t = translator(host, connectStrings);
    this.#instructions = new Instructions(host);
    this.#dockOffer = new DockOffer(host, this.#attempt);
    this.#place = host.closest("[popover]") ?? host;
    this.#access = new AccessChoice(host, () => host.requestUpdate());
    this.#reach = new ReachChoice(host);
    ignoreDoubleClicks(host);
    followAddresses(host);
    this.#place.addEventListener("beforetoggle", (event) => {
      if ((event as ToggleEvent).newState === "closed") shownAddress.delete(this.#place);
      else this.#reach.refresh();
      this.#error = undefined;
      host.requestUpdate();
    });
  }

  render(context: RootContext): unknown {
    const { root, session, docking } = context;
    const shown = session.grant(shownAddress.get(this.#place));
    const mcpUrl = shown && addressOf(shown.id);
    const grant = mcpUrl ? shown : undefined;
    const browser = session.linkThatCan("admit-browser");
    const isOnlyWay = browser && browser === session.home;
    const hasDock = !grant && offersDock(root, session);
    const isServerless = session.links.every(
      (link) => !link.can("create-agent") || link.reason?.error === "no_server",
    );
    const hidesForm = isOnlyWay || (hasDock && isServerless);
    const offersBrowser = browser && !grant && (isOnlyWay || browser.state?.agents.length === 0);
    if (!grant && !hidesForm && this.#awaits(session.home)) return nothing;
    return html`<div class="ui stack">
      ${grant ? this.#connect(grant, mcpUrl!) : hidesForm ? nothing : this.#form(context)}
      ${hasDock ? this.#dockOffer.render(session, docking, isServerless) : nothing}
      ${offersBrowser ? renderBrowserAgent(this.#host, browser, this.#attempt) : nothing}
      ${this.#error ? html`<p class="danger" part="error" role="alert">${this.#error}</p>` : nothing}
      ${grant ? nothing : this.#list(session)}
    </div>`;
  }

  /** Whether the form is still waiting for the server to say what it offers. */
  #awaits(link?: Link): boolean {
    if (!link || link.status === "offline" || link.status === "unavailable") this.#isLoaded = true;
    else if (!this.#loading)
      this.#loading = answered(this.#access.load(link), this.#reach.load(link)).then(() => {
        this.#isLoaded = true;
        this.#host.requestUpdate();
      });
    return !this.#isLoaded;
  }

  async #create(link: Link, name?: string, scope?: string): Promise<void> {
    const chosen = { ...this.#access.permissions, ...(await this.#reach.permissions(link)) };
    const permissions = Object.keys(chosen).length > 0 ? chosen : undefined;
    const { grantId, mcpUrl } = await link.request("create-agent", { name, scope, permissions });
    if (permissions) await confirmLimits(link, grantId, permissions);
    keepAddress(grantId, mcpUrl);
    this.#access.reset();
    this.#reach.reset();
    this.#showAddress(grantId);
  }

  #showAddress(grantId: string): void {
    shownAddress.set(this.#place, grantId);
    void this.#focusHeading();
  }

  #form(context: RootContext): TemplateResult {
    const { session } = context;
    const t = this.#t;
    const { status, reason, state } = session.home ?? {};
    const scopes = state?.scopes ?? [];
    const refusal =
      reason && reason.error !== "no_server"
        ? failureText(this.#host, { code: reason.error, message: reason.message })
        : undefined;
    const create = (event: SubmitEvent): void => {
      event.preventDefault();
      if (this.#isBusy || !session.home) return;
      const fields = new FormData(event.target as HTMLFormElement);
      const [name, scope] = ["name", "scope"].map(
        (field) => (fields.get(field) as string | null)?.trim() || undefined,
      );
      void this.#attempt(() => this.#create(session.home!, name, scope));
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
      ${status === "unavailable" ? nothing : this.#access.render(session.home, { context })}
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
      ${this.#reach.render(context)}
      ${this.#reach.isLimited ? html`<p class="muted" part="hint" role="status">${t("limitedHint")}</p>` : nothing}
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
    const item = (grant: LinkedGrant): unknown => {
      const { id: grantId, agent, link } = grant;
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
      const connect = (): unknown =>
        this.#isBusy || this.#attempt(() => ensureAddress(grant).then(() => this.#showAddress(grantId)));
      const revoke = (): unknown =>
        this.#attempt(() => link.request("revoke", { grantId }).then(() => this.#focusHeading()));
      const question = revokeQuestion(this.#host, grant, revoke);
      return html`<div class="stack tight" role="group" aria-label=${shown}>
        <div class="row">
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
          ${question ? nothing : revokeButton(this.#host, grant)}
        </div>
        ${question ?? (needsAddress(grant) ? html`<div class="row unconnected">${addressButton(this.#host, grant, connect)}</div>` : nothing)}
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
        shownAddress.delete(this.#place);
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
