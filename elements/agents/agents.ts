import { html, nothing } from "lit";
import { claim } from "../../src/dom/own-ui.js";
import { retryLoads } from "../../src/page/lazy.js";
import { enrol } from "../../src/protocol/lifetime.js";
import type { RootContext } from "../shared/context.js";
import { ApcElement } from "../shared/element.js";
import { icon, PLUS } from "../shared/icon.js";
import { LazyView } from "../shared/lazy-view.js";
import { CONNECT_PARTS } from "../shared/parts.js";
import { tendWhileOpen, popoverStyles } from "../shared/popover.js";
import { translator } from "../shared/translate.js";
import { controls, tokens } from "../shared/tokens.js";
import { barStrings } from "./strings.js";
import { barStyles } from "./styles.js";

/**
 * The bar: each agent's mark and state, a menu to unpin or revoke it, the switch for sharing the view,
 * and a button to add an agent. With no agent it is that one button.
 *
 * @tag apc-agents
 * @slot - Shown in the panel, under the form that adds an agent.
 * @slot grip - Shown first in the bar. The floating bar has its grip here.
 * @csspart bar - The box around it all.
 * @csspart agent - One agent: its mark and its button.
 * @csspart mark - What the person drags.
 * @csspart agent-button - Opens an agent's menu.
 * @csspart agent-name - An agent's name.
 * @csspart agent-status - What an agent is doing.
 * @csspart menu - An agent's menu.
 * @csspart facts - The pin, path and scope in a menu.
 * @csspart fact-name - The name of one such fact.
 * @csspart fact-value - Its value.
 * @csspart heading - A heading in a menu or the panel.
 * @csspart hint - Explanatory text.
 * @csspart error - Why a menu could not be loaded.
 * @csspart button - A button with text.
 * @csspart details - The permissions and the activity in a menu. Their elements' parts are exported too.
 * @csspart summary - The title of each.
 * @csspart danger-button - Revoke.
 * @csspart question - Asks before an agent is revoked.
 * @csspart message - Its text.
 * @csspart share-button - The switch for sharing the view.
 * @csspart add-button - Opens the panel.
 * @csspart panel - The popover around `<apc-direct-agents>`, whose parts are exported too.
 * @csspart icon - Every icon.
 * @cssprop [--apc-panel-width=380px] - The width of the panel.
 * @cssprop [--apc-menu-width=260px] - The width of an agent's menu.
 * @cssprop [--apc-name-width=104px] - The width of an agent's name and status.
 */
export class ApcAgents extends ApcElement {
  static override styles = [tokens, controls, popoverStyles, barStyles];

  readonly #list = new LazyView(this, async () => new (await import("./list.js")).AgentList(this));
  #hasOpened = false;

  constructor() {
    super();
    claim(this);
  }

  /** @internal */
  protected override joined({ session, declared }: RootContext, signal: AbortSignal): void {
    // Later, since the root may be rendering this very bar.
    enrol<Element>(declared.bars, this, signal, () => queueMicrotask(session.notify));
  }

  protected override render(): unknown {
    const { context } = this;
    const t = translator(this, barStrings);
    const list = context?.session.agents.length ? this.#list.get() : undefined;
    const controllers = context?.controllers.value;
    const agents = controllers && list?.render(context.session, controllers);
    return html`<div class="bar ui card" part="bar" role="group" aria-label=${t("barLabel")}>
      <slot name="grip"></slot>${agents}
      <button part="add-button" popovertarget="panel" aria-label=${t("addAgent")} title=${t("addAgent")}>
        ${icon(PLUS)}${agents ? nothing : t("addAgent")}
      </button>
      <div
        id="panel"
        class="card"
        part="panel"
        popover
        role="dialog"
        aria-label=${t("addAgent")}
        @beforetoggle=${this.#onToggle}
      >
        ${this.#hasOpened ? html`<apc-direct-agents exportparts=${CONNECT_PARTS}></apc-direct-agents>` : nothing}
        <slot></slot>
      </div>
    </div>`;
  }

  #onToggle(event: ToggleEvent): void {
    tendWhileOpen(event);
    this.#hasOpened = true;
    retryLoads();
    this.requestUpdate();
  }
}

declare global {
  interface HTMLElementTagNameMap {
    "apc-agents": ApcAgents;
  }
}
