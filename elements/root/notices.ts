import { html, type LitElement, nothing, type ReactiveController } from "lit";
import { keyed } from "lit/directives/keyed.js";
import type { PageSession } from "../../src/page/session.js";
import { onAbort } from "../../src/protocol/lifetime.js";
import { CROSS, icon } from "../shared/icon.js";
import { type Region, regionIn } from "../shared/region.js";
import { loaderStrings } from "../shared/strings.js";
import { failureText, translator } from "../shared/translate.js";
import { pointingStrings } from "./strings.js";

/** A request that is answered sooner needs no word of waiting. */
const SLOW_MS = 1_000;
const MISS_SHOWN_MS = 8_000;

/** What the person is asked to do. */
export interface Prompt {
  text(): string;
  /** What the keys do. */
  keys?: string;
  buttons(): unknown;
}

interface Notice {
  text: string;
  kind: "refused" | "offline" | "waiting" | "missed";
}

/** What the root says to the person: a prompt or a notice in a toast, and all else to screen readers alone. */
export class Notices implements ReactiveController {
  readonly #host: LitElement;
  readonly #draw: Region;
  readonly #t;
  #prompt?: Prompt;
  #notice?: Notice;
  #spoken?: { text: string };

  constructor(host: LitElement, layer: ShadowRoot, session: PageSession) {
    this.#host = host;
    this.#draw = regionIn(layer);
    this.#t = translator(host, { ...loaderStrings, ...pointingStrings });
    host.addController(this);
    session.statusWatchers.add(
      ({ status }) => status === "online" && this.#notice?.kind === "offline" && this.dismiss(),
    );
  }

  announce(text: string): void {
    this.#spoken = { text };
    this.#host.requestUpdate();
  }

  /** Announces `done` when a request that the person made succeeds, shows why if it fails, and says which it did. */
  async attempt(request: Promise<unknown>, done?: string): Promise<boolean> {
    const waiting: Notice = { text: this.#t("stillTrying"), kind: "waiting" };
    const timer = setTimeout(() => this.#show(waiting), SLOW_MS);
    this.dismiss();
    try {
      await request;
      if (done) this.announce(done);
      return true;
    } catch (error) {
      const isOffline = (error as { code?: string }).code === "offline";
      this.#show({ text: failureText(this.#host, error), kind: isOffline ? "offline" : "refused" });
      return false;
    } finally {
      clearTimeout(timer);
      this.#takeDown(waiting);
    }
  }

  /** Says for a while that a drop found nothing. */
  miss(text: string): void {
    const notice: Notice = { text, kind: "missed" };
    this.#show(notice);
    setTimeout(() => this.#takeDown(notice), MISS_SHOWN_MS);
  }

  prompt(prompt: Prompt, signal: AbortSignal): void {
    this.#prompt = prompt;
    this.dismiss();
    onAbort(signal, () => {
      if (this.#prompt === prompt) this.#prompt = undefined;
      this.dismiss();
    });
  }

  readonly dismiss = (): void => {
    this.#notice = undefined;
    this.#host.requestUpdate();
  };

  hostUpdated(): void {
    // A new node each time, so that the same words are spoken again.
    const spoken = this.#spoken && keyed(this.#spoken, html`<p>${this.#spoken.text}</p>`);
    this.#draw(
      html`${this.#toast()}
        <div class="spoken" role="status">${spoken}</div>`,
    );
  }

  #show(notice: Notice): void {
    this.#notice = notice;
    this.announce(notice.text);
  }

  #takeDown(notice: Notice): void {
    if (this.#notice === notice) this.dismiss();
  }

  #toast(): unknown {
    const prompt = this.#prompt;
    if (!prompt && !this.#notice) return nothing;
    const { text = prompt?.text(), kind } = this.#notice ?? {};
    const close = html`<button part="icon-button" aria-label=${this.#t("dismiss")} @click=${this.dismiss}>
      ${icon(CROSS)}
    </button>`;
    return html`<div
      class="toast ui card ${prompt ? "prompt" : ""}"
      part="toast ${kind === "missed" ? kind : ""}"
    >
      <p part="message" class=${kind === "refused" || kind === "offline" ? "danger" : ""}>${text}</p>
      ${prompt ? prompt.buttons() : close}
      ${prompt?.keys ? html`<p class="keys muted" part="hint">${prompt.keys}</p>` : nothing}
    </div>`;
  }
}
