import type { DockState } from "../../src/protocol/dock-owner.js";
import { ApcBase } from "../shared/base.js";
import { LazyView } from "../shared/lazy-view.js";

/**
 * The dock's own page: a person's agents, and the apps that each is paired with. It works only on its
 * hub's origin, needs no root, and is registered by `apc-elements/elements/dock/define` alone.
 * It also has the parts of `<apc-pet>`, and in its setup those of `<apc-direct-agents>`.
 *
 * @tag apc-dock
 * @csspart header - The row with the dock's name and its main buttons.
 * @csspart logo - The mark before the dock's name.
 * @csspart text - Plain text.
 * @csspart step-number - A step's number, or its tick.
 * @csspart monogram - An app's initial.
 * @csspart app-name - The link to an app.
 * @csspart tool - The tool's name in a recent call.
 * @csspart heading - Each heading.
 * @csspart welcome - What a person with no agent sees.
 * @csspart checklist - The newcomer's steps.
 * @csspart step - Each step.
 * @csspart done-step - Also on a step that is done.
 * @csspart agent - Each agent's card.
 * @csspart stage - The tinted ground that its pet stands on.
 * @csspart handle - What is dragged onto an app.
 * @csspart status - What an agent is doing, and where it points.
 * @csspart app - Each paired app.
 * @csspart chip - A short label, such as "Not verified".
 * @csspart call - Each recent call.
 * @csspart request - Each card that waits for the person: a request, or a code.
 * @csspart ending - Each card that says why a pairing was not made.
 * @csspart policy - What a page with no server lets agents do.
 * @csspart rule - One line of that.
 * @csspart warning - The warning about an unverified app.
 * @csspart countdown - The bar that shows how long a request has left.
 * @csspart setup - The box with an agent's new address.
 * @csspart dialog - The box that asks before something is ended.
 * @csspart extension - The card about the browser extension.
 * @csspart notice - The line that says that the hub is out of reach.
 * @csspart hint - Secondary text.
 * @csspart error - Why something failed.
 * @csspart field - Each text field.
 * @csspart button - Each button.
 * @csspart primary-button - Also on the button that goes ahead.
 * @csspart link - Each link that looks like a button.
 * @csspart icon - Each icon.
 * @csspart details - Each section that folds.
 * @csspart summary - Its title.
 * @csspart footer - The last row of the dock, of a card or of the setup.
 * @cssprop [--apc-dock-width=1040px] - The most that the dock's content spans.
 */
export class ApcDock extends ApcBase {
  static override properties = {
    name: {},
    tokenUrl: { attribute: "token-url" },
    preview: { attribute: false },
  };

  /** The dock's title, and the name by which clients list it. */
  declare name?: string;
  /** A route that answers with the signed-in person's token, as text. Set it before the element is attached. */
  declare tokenUrl?: string;
  /** A state to draw with no hub, for theming. Set it before the element is attached. */
  declare preview?: DockState;

  readonly #view = new LazyView(this, async () => new (await import("./view.js")).DockView(this));

  protected override render(): unknown {
    return this.#view.get()?.render() ?? this.#view.notice();
  }
}

declare global {
  interface HTMLElementTagNameMap {
    "apc-dock": ApcDock;
  }
}
