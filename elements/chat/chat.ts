import { flag } from "../shared/base.js";
import { ApcElement } from "../shared/element.js";
import { LazyView } from "../shared/lazy-view.js";

/**
 * A chat bubble for people who bring no agent. The server runs the model, as one more agent of the
 * person's: it has a mark, takes pins and passes the gate. With no model it says how to connect one.
 *
 * @tag apc-chat
 * @slot - The greeting, shown while the conversation is empty.
 * @slot no-model - Shown when the server has no model.
 * @csspart bubble - The button that opens and closes the chat.
 * @csspart panel - The box around the chat.
 * @csspart header - The row with the mark and the name.
 * @csspart heading - The agent's name.
 * @csspart mark - What the person drags.
 * @csspart button - Tries again after an answer has failed, or when the chat could not be loaded.
 * @csspart icon-button - A button with only an icon.
 * @csspart icon - Every icon.
 * @csspart log - The conversation.
 * @csspart hint - The greeting, the pin and other explanatory text.
 * @csspart user-message - What the person wrote.
 * @csspart agent-message - What the model wrote.
 * @csspart code - Code in the model's text.
 * @csspart link - A link in the model's text, and the one to the approvals page.
 * @csspart tool-call - One tool call and how it went.
 * @csspart tool-name - The tool that it called.
 * @csspart tool-status - How it went.
 * @csspart tool-arguments - Its arguments.
 * @csspart progress - Shown while the agent is at work.
 * @csspart error - Why an answer ended early.
 * @csspart form - The field and its button.
 * @csspart field - Where the person writes.
 * @csspart primary-button - Send, or Stop.
 * @cssprop [--apc-chat-offset=72px] - The bubble's distance from the bottom. Unset, it grows to leave room for the floating bar.
 * @cssprop [--apc-chat-bubble-size=48px] - The size of the bubble.
 * @cssprop [--apc-chat-width=380px] - The width of the panel.
 * @cssprop [--apc-chat-height=520px] - The height of the panel.
 */
export class ApcChat extends ApcElement {
  static override properties = { open: { type: Boolean, converter: flag, reflect: true } };

  /** Whether the panel shows. The tab remembers it from page to page. */
  declare open: boolean;

  readonly #bubble = new LazyView(this, async () => new (await import("./bubble.js")).Bubble(this));

  protected override render(): unknown {
    const bubble = this.#bubble.get();
    return this.context && bubble?.render(this.context);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    "apc-chat": ApcChat;
  }
}
