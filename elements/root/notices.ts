import { html, type LitElement, nothing, type ReactiveController } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { onAbort } from "../../src/protocol/lifetime.js";
import { CROSS, icon } from "../shared/icon.js";
import { type Region, regionIn } from "../shared/region.js";
import { loaderStrings } from "../shared/strings.js";
import { failureText, translator } from "../shared/translate.js";

/** What the person is asked to do, with the button that ends it. */
export interface Prompt {
  text(): string;
  button: string;
  end(): void;
}

/** What the root says to the person: a prompt or a refusal in a toast, and all else to screen readers alone. */
export class Notices implements ReactiveController {
  readonly #host: LitElement;
  readonly #draw: Region;
  #prompt?: Prompt;
  #refusal?: string;
  #spoken?: { text: string };

  constructor(host: LitElement, layer: ShadowRoot) {
    this.#host = host;
    this.#draw = regionIn(layer);
    host.addController(this);
  }

  announce(text: string): void {
    this.#spoken = { text };
    this.#host.requestUpdate();
  }

  /** Announces `done` when a request that the person made succeeds, and shows why if it fails. */
  async attempt(request: Promise<unknown>, done?: string): Promise<void> {
    this.dismiss();
    try {
      await request;
      if (done) this.announce(done);
    } catch (error) {
      this.announce((this.#refusal = failureText(this.#host, error)));
    }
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
    this.#refusal = undefined;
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

  #toast(): unknown {
    const prompt = this.#prompt;
    if (!prompt && !this.#refusal) return nothing;
    const label = prompt?.button ?? translator(this.#host, loaderStrings)("dismiss");
    return html`<div class="toast ui card" part="toast">
      <p part="message" class=${this.#refusal ? "danger" : ""}>${this.#refusal ?? prompt?.text()}</p>
      <button part="button" aria-label=${label} @click=${prompt?.end ?? this.dismiss}>
        ${prompt ? label : icon(CROSS)}
      </button>
    </div>`;
  }
}
