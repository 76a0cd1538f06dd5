import { ApcPanel, type PanelView } from "../shared/panel.js";

/**
 * Each agent's switches for access, reading, writing, the view and each kind, and the context packs that
 * limit what it reaches. An agent's menu in the bar has it too.
 *
 * @tag apc-permissions
 * @attr data-filling - Set by the element while the person adds to a pack by pointing, so that a layout can uncover the page.
 * @csspart heading - An agent's name, and the title of the packs.
 * @csspart hint - Explanatory text.
 * @csspart switch - A switch, with its label. Its state is `aria-checked`.
 * @csspart switch-track - Its sliding part.
 * @csspart chip - A kind or a group that can be on or off, and a thing in a pack.
 * @csspart label - The text of a chip, the name of a pack, and the label of a field.
 * @csspart field - The choice of pack, and a pack's name.
 * @csspart list - The packs.
 * @csspart details - One pack.
 * @csspart summary - Its name and size.
 * @csspart list-item - Its contents.
 * @csspart form - The form that makes a pack.
 * @csspart button - A button with text.
 * @csspart danger-button - The button that deletes a pack.
 * @csspart icon - Every icon.
 * @csspart error - Why a request failed.
 */
export class ApcPermissions extends ApcPanel {
  static override properties = { grant: {} };

  /** The id of a grant, to show only its agent. */
  declare grant?: string;

  /** @internal */
  protected override async makeView(): Promise<PanelView> {
    return new (await import("./view.js")).PermissionsView(this);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    "apc-permissions": ApcPermissions;
  }
}
