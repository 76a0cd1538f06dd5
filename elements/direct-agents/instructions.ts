import { html, type LitElement, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { randomId } from "../../src/page/random.js";
import { COPY, TICK } from "../shared/panel-icons.js";
import { icon } from "../shared/icon.js";
import { renderSwitch } from "../shared/switch.js";
import { translator } from "../shared/translate.js";
import { clientSetups, isLocal, serverName, withBearer } from "./clients.js";
import { renderQr } from "./qr.js";
import { connectStrings } from "./strings.js";

export interface NewAddress {
  /** The agent's. */
  name: string;
  /** What the client should call the server. */
  app: string;
  mcpUrl: string;
  connected: boolean;
  promptHint: string;
  prompt: string;
  finish(): void;
}

/** How to give an agent's new address to each client. */
export class Instructions {
  #host: LitElement;
  #t;
  #clientIndex = 0;
  #usesBearer = false;
  /** What makes the server's name unique, by the URL or the token that is shown. */
  readonly #suffixes = new Map<string, string>();
  #copied?: { text: string; byHand: boolean };

  constructor(host: LitElement) {
    this.#host = host;
    this.#t = translator(host, connectStrings);
  }

  render({ name, app, mcpUrl, connected, promptHint, prompt, finish }: NewAddress): TemplateResult {
    const t = this.#t;
    const bearer = withBearer(mcpUrl);
    const endpoint = (this.#usesBearer && bearer) || { url: mcpUrl };
    const suffix = this.#suffixFor(endpoint.token ?? mcpUrl);
    const setups = clientSetups(serverName(app, mcpUrl, suffix), endpoint);
    const { client, command, variable, link } = setups[this.#clientIndex]!;
    const choose = (index: number): void => {
      this.#clientIndex = index;
      this.#host.requestUpdate();
    };
    const toggleBearer = (): void => {
      this.#usesBearer = !this.#usesBearer;
      this.#host.requestUpdate();
    };
    return html`<div class="stack tight">
        <h2 part="heading" tabindex="-1">${t("connectHeading", { name })}</h2>
        <p class="muted" part="hint">${t("secretHint")}</p>
      </div>
      <div class="clients" part="clients" role="radiogroup" aria-label=${t("clientLabel")}>
        ${setups.map(
          (setup, index) =>
            html`<label
              class="button outlined"
              part="client ${index === this.#clientIndex ? "chosen-client" : ""}"
            >
              <input
                type="radio"
                name="client-${suffix}"
                .checked=${index === this.#clientIndex}
                @change=${() => choose(index)}
              />
              ${setup.client ?? t("otherClient")}
            </label>`,
        )}
      </div>
      <div class="stack tight">
        <p class="muted" part="hint">
          ${t(command ? "commandHint" : link ? "linkHint" : "urlHint", { client: client ?? "" })}
          ${!client && isLocal(mcpUrl) ? t("localHint") : nothing}
        </p>
        ${this.#copyable(command ?? endpoint.url, "ltr")}
        ${variable ? this.#secondLine(t("variableHint", { client: client! }), variable) : nothing}
        ${endpoint.token && !command ? this.#secondLine(t("headerHint"), `Authorization: Bearer ${endpoint.token}`) : nothing}
        ${link ? html`<a class="button primary" part="link" href=${link}>${t("openIn", { client: client! })}</a>` : nothing}
        ${bearer ? renderSwitch(t("useBearer"), this.#usesBearer, toggleBearer) : nothing}
      </div>
      <div class="stack tight">
        <p class="muted" part="hint">${promptHint}</p>
        ${this.#copyable(prompt, "auto")}
      </div>
      <details part="details">
        <summary part="summary">${t("qrSummary")}</summary>
        ${guard([mcpUrl, t("qrLabel")], () => renderQr(mcpUrl, t("qrLabel")))}
      </details>
      <div class="row ruled" part="footer">
        <p class="row grow ${connected ? "connected" : "muted"}" part="progress" role="status">
          ${connected ? [icon(TICK), t("clientConnected", { name })] : t("awaitingClient")}
        </p>
        <button class="outlined" part="button" @click=${() => ((this.#copied = undefined), finish())}>
          ${t("done")}
        </button>
      </div>`;
  }

  #suffixFor(secret: string): string {
    if (!this.#suffixes.has(secret)) this.#suffixes.set(secret, randomId().slice(0, 5));
    return this.#suffixes.get(secret)!;
  }

  #secondLine(hint: string, line: string): TemplateResult {
    return html`<p class="muted" part="hint">${hint}</p>
      ${this.#copyable(line, "ltr")}`;
  }

  #copyable(text: string, dir: "ltr" | "auto"): TemplateResult {
    const copied = this.#copied?.text === text ? this.#copied : undefined;
    const isCopied = copied && !copied.byHand;
    const label = this.#t(isCopied ? "copied" : "copy");
    const copy = async (event: Event): Promise<void> => {
      const code = (event.currentTarget as Element).previousElementSibling!;
      try {
        await navigator.clipboard.writeText(text);
        this.#copied = { text, byHand: false };
      } catch {
        // Pages on plain HTTP have no clipboard API.
        getSelection()?.selectAllChildren(code);
        this.#copied = { text, byHand: !document.execCommand("copy") };
      }
      this.#host.requestUpdate();
    };
    return html`<div class="code row" part="code">
        <code class="grow" part="code-text" dir=${dir}>${text}</code>
        <button part="icon-button" aria-label=${label} title=${label} @click=${copy}>
          ${icon(isCopied ? TICK : COPY)}
        </button>
      </div>
      ${copied?.byHand ? html`<p class="muted" part="hint" role="status">${this.#t("copyByHand")}</p>` : nothing}`;
  }
}
