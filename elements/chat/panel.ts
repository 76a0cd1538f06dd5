import { html, type LitElement, nothing } from "lit";
import type { Entry } from "../../src/page/chat-history.js";
import { Conversation, isUnderWay } from "../../src/page/conversation.js";
import type { PageSession } from "../../src/page/session.js";
import { MAX_CHAT_TEXT_LENGTH } from "../../src/protocol/chat.js";
import type { Failure } from "../../src/protocol/errors.js";
import { labelOfPin } from "../shared/agent.js";
import type { RootContext } from "../shared/context.js";
import { ignoreDoubleClicks } from "../shared/double-clicks.js";
import { icon, PLUS } from "../shared/icon.js";
import { markStyles, renderMark } from "../shared/mark.js";
import { failureText, translator } from "../shared/translate.js";
import { textStyles } from "../shared/text-styles.js";
import { renderFirstMark } from "./first-mark.js";
import { draw } from "./markup.js";
import { chatStrings } from "./strings.js";
import { chatStyles } from "./styles.js";

const ARROW = "M8 13V3M3.5 7.5 8 3l4.5 4.5";
const SQUARE = "M4.5 4.5h7v7h-7z";

/** By session, so that an answer goes on while a router replaces the element. */
const conversations = new WeakMap<PageSession, Conversation>();

export type ChatHost = LitElement & { open: boolean };

export class ChatPanel {
  readonly styles = [textStyles, markStyles, chatStyles];
  #host: ChatHost;
  #t;
  #talk!: Conversation;

  constructor(host: ChatHost) {
    this.#host = host;
    this.#t = translator(host, chatStrings);
    ignoreDoubleClicks(host);
  }

  render({ session, controllers }: RootContext): unknown {
    const t = this.#t;
    const talk = (this.#talk = conversations.get(session) ?? new Conversation(session));
    conversations.set(session, talk);
    talk.onChange = () => this.#host.requestUpdate();
    const { link, grant, turn } = talk;
    const entries = link ? talk.entries : [];
    const last = entries.at(-1);
    const hasFailed = last?.type === "end" && last.failure && last.failure.error !== "stopped";
    const name = grant?.agent.name ?? t("chatName");
    const action = t(turn ? "chatStop" : "chatSend");
    // What the person wants to point at may lie under the panel.
    return html`<section
      class="ui card ${controllers.value?.gestures.activeGrant ? "aside" : ""}"
      part="panel"
      aria-label=${name}
      ?hidden=${!this.#host.open}
      @keydown=${this.#onKey}
    >
      <div class="row" part="header">
        ${grant && controllers.value ? renderMark(this.#host, controllers.value, grant) : link && renderFirstMark(this.#host, controllers, talk, name)}
        <div class="grow">
          <h2 part="heading">${name}</h2>
          <p class="muted" part="hint">${grant?.pin && labelOfPin(grant.pin)}</p>
        </div>
        <button
          part="icon-button"
          aria-label=${t("chatClear")}
          title=${t("chatClear")}
          ?hidden=${!entries.length}
          @click=${() => (talk.clear(), this.#focusField())}
        >
          ${icon(PLUS)}
        </button>
      </div>
      <div
        class="scroll"
        part="log"
        role="log"
        tabindex="0"
        aria-label=${name}
        aria-busy=${!!turn && last?.type === "text"}
      >
        <div class="stack">
          ${entries.length ? entries.map(this.#entry) : html`<div class="muted" part="hint">${this.#hint(session)}</div>`}
          <p class="muted" part="progress" ?hidden=${!turn || isUnderWay(last)}>${t("chat_running")}</p>
          <button
            class="outlined"
            part="button"
            ?hidden=${!hasFailed}
            @click=${() => (talk.retry(name), this.#focusField())}
          >
            ${t("chatRetry")}
          </button>
        </div>
      </div>
      ${
        link &&
        html`<div class="row" part="form">
          <textarea
            class="grow"
            part="field"
            dir="auto"
            rows="1"
            aria-label=${t("chatField")}
            placeholder=${t("chatField")}
            @input=${() => this.#find("textarea").setCustomValidity("")}
          ></textarea>
          <button
            class="primary"
            part="primary-button"
            aria-label=${action}
            title=${action}
            @click=${({ detail }: MouseEvent) => (turn ? talk.stop() : this.#send(), detail || this.#focusField())}
          >
            ${icon(turn ? SQUARE : ARROW)}
          </button>
        </div>`
      }
    </section>`;
  }

  #find(selector: string): HTMLTextAreaElement {
    return this.#host.shadowRoot!.querySelector(selector)!;
  }

  /** The button that was pressed is about to go, or to mean something else. */
  #focusField(): void {
    this.#find("textarea").focus();
  }

  #hint({ home }: PageSession): unknown {
    if (this.#talk.link) return html`<slot>${this.#t("chatGreeting")}</slot>`;
    if (home?.reason) return this.#explain(home.reason);
    if (home?.state) return html`<slot name="no-model">${this.#t("chatNoModel")}</slot>`;
    return this.#t(home?.status === "offline" ? "chat_cut_off" : "chat_running");
  }

  /** Our own word for a status or a failure's code, if there is one. */
  #word(code?: string): string | undefined {
    const key = `chat_${code}` as keyof typeof chatStrings;
    return key in chatStrings ? this.#t(key) : undefined;
  }

  #explain({ error: code, message }: Failure): string {
    return this.#word(code) ?? failureText(this.#host, { code, message });
  }

  #entry = (entry: Entry): unknown => {
    if (entry.type === "user") return html`<p class="user" part="user-message" dir="auto">${entry.text}</p>`;
    if (entry.type === "text") {
      return html`<div class="stack" part="agent-message" dir="auto">${entry.blocks.map(draw)}</div>`;
    }
    if (entry.type === "end") {
      const { failure } = entry;
      const tone = failure?.error === "stopped" ? "muted" : "danger";
      return failure && html`<p class=${tone} part="error">${this.#explain(failure)}</p>`;
    }
    const { name, args, status, error, approvalsUrl = "" } = entry;
    return html`<div class="call" part="tool-call">
      <p class="row">
        <b class="grow" part="tool-name">${name}</b>
        <span part="tool-status" class=${status === "failed" ? "danger" : "muted"} title=${error ?? nothing}
          >${this.#word(error) ?? this.#word(status)}</span
        >
      </p>
      <code class="muted" part="tool-arguments" dir="ltr" ?hidden=${args === "{}"}>${args}</code>
      ${
        status === "waiting" && approvalsUrl.startsWith("http")
          ? html`<a class="button primary" part="link" href=${approvalsUrl} target="_blank" rel="noopener"
              >${this.#t("chatApprove")}</a
            >`
          : nothing
      }
    </div>`;
  };

  #onKey = (event: KeyboardEvent): void => {
    // Safari ends a composition before the Enter that confirms it, which has only this code to tell it by.
    if (event.isComposing || event.keyCode === 229) return;
    if (event.key === "Escape") {
      this.#host.open = false;
      this.#find("#bubble").focus();
    } else if (event.key === "Enter" && !event.shiftKey && event.target === this.#find("textarea")) {
      event.preventDefault();
      if (!this.#talk.turn) this.#send();
    }
  };

  #send(): void {
    const field = this.#find("textarea");
    const text = field.value.trim();
    const max = MAX_CHAT_TEXT_LENGTH;
    if (text.length > max) field.setCustomValidity(this.#t("chatTooLong", { max }));
    if (!text || !field.reportValidity()) return;
    field.value = "";
    this.#find(".scroll").scrollTop = 0;
    void this.#talk.send(text, this.#t("chatName"));
  }
}
