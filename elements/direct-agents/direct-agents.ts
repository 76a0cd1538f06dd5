import { ApcPanel, type PanelView } from "../shared/panel.js";

/**
 * Makes, renames and revokes agents, says what a new one will be able to do, and shows how to connect one: each client's install line or link,
 * a first prompt and a QR code. The bar opens it in a popover; it can also stand in a settings page.
 *
 * @tag apc-direct-agents
 * @csspart heading - A heading.
 * @csspart hint - Explanatory text.
 * @csspart form - The form that makes an agent.
 * @csspart label - A field's label.
 * @csspart field - A text field or the scope picker.
 * @csspart abilities - What a new agent will be able to do.
 * @csspart ability - One line of that.
 * @csspart switch - Turns part of that off, or chooses a bearer token.
 * @csspart switch-track - What shows whether it is on.
 * @csspart chip - A group, a pack or a kind to limit the agent by.
 * @csspart button - A button with text.
 * @csspart primary-button - The button that makes the agent.
 * @csspart danger-button - Revoke.
 * @csspart question - Asks before an agent is revoked.
 * @csspart message - Its text.
 * @csspart icon-button - A button that copies.
 * @csspart icon - Every icon.
 * @csspart error - Why a request failed.
 * @csspart clients - The choice of client.
 * @csspart client - One client in that choice.
 * @csspart chosen-client - Also on the one that is chosen.
 * @csspart code - The box around an install line, URL or prompt.
 * @csspart code-text - Its text.
 * @csspart link - A link that installs into an editor.
 * @csspart details - The disclosure around the QR code, or around the limits.
 * @csspart summary - That disclosure's title.
 * @csspart qr - The QR code.
 * @csspart footer - The row under the instructions.
 * @csspart progress - Whether the agent has connected.
 * @csspart list - The agents that exist.
 * @csspart list-item - One of them.
 * @csspart swatch - Its colour.
 * @cssprop [--apc-code-font=ui-monospace, monospace] - The font of install lines.
 * @cssprop [--apc-code-font-size=12px] - Their size.
 * @cssprop --apc-success - The sign that an agent has connected.
 * @cssprop [--apc-qr-size=160px] - The size of the QR code.
 * @cssprop [--apc-qr-ink=#000] - Its dark squares.
 * @cssprop [--apc-qr-paper=#fff] - Its background.
 */
export class ApcDirectAgents extends ApcPanel {
  /** @internal */
  protected override async makeView(): Promise<PanelView> {
    return new (await import("./panel.js")).ConnectPanel(this);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    "apc-direct-agents": ApcDirectAgents;
  }
}
