import { css, html, LitElement } from "lit";

/**
 * Wraps something pointable, and draws the badges of the agents pinned there as part of the page.
 * Any other element with `data-focus` gets the same badges, floating.
 *
 * @tag apc-pin
 * @attr data-focus - The key, as `kind:id`.
 * @attr data-focus-part - A part of that thing, such as `total` or `step:new`.
 * @attr data-focus-params - A JSON object of keys.
 * @slot - What the key names.
 * @csspart badges - The stack of badges.
 * @csspart badge - One agent's badge.
 * @csspart read-badge - Also on a badge whose agent has looked.
 * @csspart failed-badge - In its place, if the agent tried to read the pin and could not.
 * @csspart numbered-badge - Also on each badge of a pin with several things.
 * @csspart edit-button - Shown beside a badge on hover and focus. It opens the pin's editor.
 * @csspart mark - Also on each badge.
 * @csspart unpin-button - Shown beside a badge on hover and focus.
 * @csspart icon - The icon in each of those buttons.
 * @cssprop [--apc-badge-size=20px] - The size of a badge.
 */
export class ApcPin extends LitElement {
  static override styles = css`
    :host(:not([hidden])) {
      display: inline-block;
      position: relative;
    }
  `;

  #badges: unknown;

  /**
   * The root hands badges to the few elements that have any, so that a list of thousands does no work.
   * @internal
   */
  showBadges(badges?: unknown): void {
    this.#badges = badges;
    this.requestUpdate();
  }

  protected override render(): unknown {
    return html`<slot></slot>${this.#badges}`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    "apc-pin": ApcPin;
  }
}
