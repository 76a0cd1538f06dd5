import type { Ref } from "../../src/protocol/target.js";
import { ApcPanel, type PanelView } from "../shared/panel.js";

/**
 * A live list of what agents did or were denied, with Undo for writes that supply one, and an export.
 * An agent's menu in the bar has it too.
 *
 * @tag apc-activity
 * @fires {CustomEvent<Ref>} apc-activity-target - The person chose a target in the list. Cancel it to show the thing yourself; otherwise the page scrolls to it.
 * @csspart field - The filter.
 * @csspart button - Export, Undo, and the buttons that turn the page.
 * @csspart list - The entries.
 * @csspart list-item - One entry.
 * @csspart message - What happened.
 * @csspart time - When.
 * @csspart chip - A target in an entry.
 * @csspart label - Its text.
 * @csspart outcome - Why a call was denied or failed, or that it was undone.
 * @csspart hint - Explanatory text.
 * @csspart error - Why a request failed.
 * @csspart footer - The row under the list.
 * @cssprop [--apc-activity-height=360px] - The height past which the list scrolls.
 */
export class ApcActivity extends ApcPanel {
  static override properties = { grant: {} };

  /** The id of a grant, to show only its agent. */
  declare grant?: string;

  /** @internal */
  protected override async makeView(): Promise<PanelView> {
    return new (await import("./view.js")).ActivityView(this);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    "apc-activity": ApcActivity;
  }
  interface GlobalEventHandlersEventMap {
    "apc-activity-target": CustomEvent<Ref>;
  }
}
