import { css, html } from "lit";
import { claim } from "../../src/dom/own-ui.js";
import { recall, remember } from "../../src/page/storage.js";
import type { RootContext } from "../shared/context.js";
import { CROSS, icon } from "../shared/icon.js";
import { LazyView } from "../shared/lazy-view.js";
import { translator } from "../shared/translate.js";
import { controls, tokens } from "../shared/tokens.js";
import { bubbleStrings } from "./bubble-strings.js";
import type { ChatHost, ChatPanel } from "./panel.js";

const OPEN_KEY = "apc:chat-open";
const SPEECH = "M2 2.5h12v9H7l-3 2.5v-2.5H2z";

const styles = css`
  :host {
    --_offset: var(--apc-chat-offset, max(72px, var(--_bar-height, 0px) + 20px));
    --_bubble: var(--apc-chat-bubble-size, 48px);
    position: fixed;
    z-index: 1000;
    inset-block-end: var(--_offset);
    inset-inline-end: var(--apc-bar-inset, 16px);
  }
  #bubble {
    --apc-icon-size: calc(var(--_bubble) * 0.42);
    --_control: var(--_bubble);
    display: flex;
    /* It shows only in forced colours. */
    border: var(--_line);
    border-color: transparent;
    border-radius: 50%;
    background: var(--_accent);
    color: var(--_on-accent);
    box-shadow: var(--_shadow);
  }
  section {
    position: absolute;
    inset-block-end: calc(100% + var(--_space) * 2);
    inset-inline-end: 0;
    inline-size: min(var(--apc-chat-width, 380px), 100vw - 32px);
  }
  .notice {
    padding: calc(var(--_space) * 3);
  }
  @media print {
    :host {
      display: none;
    }
  }
`;

/** The button alone. All else loads when it is first opened. */
export class Bubble {
  readonly styles = [tokens, controls, styles];
  #host: ChatHost;
  #panel: LazyView<ChatPanel>;
  /** Only a press moves the focus: a chat that is open as the page loads does not. */
  #wantsFocus = false;
  /** On a phone the floating bar wraps, and would cover the bubble. */
  #barSize?: ResizeObserver;

  constructor(host: ChatHost) {
    claim((this.#host = host));
    this.#panel = new LazyView(host, async () => new (await import("./panel.js")).ChatPanel(host));
    host.open ||= !!recall(OPEN_KEY);
  }

  render(context: RootContext): unknown {
    const host = this.#host;
    const { open } = host;
    const panel = open ? this.#panel.get() : this.#panel.value;
    const notice = open && this.#panel.notice();
    const bar = context.controllers.value?.layer.root.querySelector("apc-agents");
    if (bar && globalThis.ResizeObserver) {
      this.#barSize ??= new ResizeObserver(([size]) =>
        host.style.setProperty("--_bar-height", `${size!.contentRect.height}px`),
      );
      this.#barSize.observe(bar);
    }
    queueMicrotask(() => {
      const section = host.shadowRoot!.querySelector("section");
      if (section) context.controllers.value?.sheet.avoid(section);
    });
    if (open !== !!recall(OPEN_KEY)) remember(OPEN_KEY, open);
    if (panel && this.#wantsFocus) {
      this.#wantsFocus = false;
      queueMicrotask(() => host.shadowRoot!.querySelector("textarea")?.focus());
    }
    return html`<button
        id="bubble"
        part="bubble"
        aria-label=${translator(host, bubbleStrings)("chatLabel")}
        aria-expanded=${open}
        @click=${({ detail }: MouseEvent) => detail < 2 && (this.#wantsFocus = host.open = !open)}
      >
        ${icon(open ? CROSS : SPEECH)}
      </button>
      ${notice ? html`<section class="card notice" part="panel">${notice}</section>` : panel?.render(context)}`;
  }
}
