import { html } from "lit";
import { ApcElement } from "../shared/element.js";
import { LazyView } from "../shared/lazy-view.js";

/**
 * The person's agents as pets, for an app's header. Three stand in a row, and a "+N" button lists them all,
 * with what each is doing and a link to its pin. Its pets take the tokens of `<apc-pet>`.
 *
 * @tag apc-pets
 * @slot empty - Shown while there is no agent.
 * @fires {CustomEvent<{ url: string }>} apc-pin-navigate - A link to a pin on another screen was followed. Cancel it to route there yourself.
 * @csspart pets - The row.
 * @csspart more-button - The "+N" button.
 * @csspart menu - Its popover.
 * @csspart heading - The popover's heading.
 * @csspart list - The list of agents.
 * @csspart agent - One agent in that list.
 * @csspart agent-name - Its name.
 * @csspart agent-status - What it is doing.
 * @csspart hint - Where it is pinned.
 * @csspart link - The link to its pin.
 * @csspart pet - Each pet's box.
 * @csspart mark - Also on that box.
 * @csspart pet-dragging - Also on that box, while it is carried or a target is being chosen.
 * @csspart pet-pairing - Also on that box, while it pairs.
 * @csspart pet-offline - Also on that box, while its backend is out of reach.
 * @csspart pet-pinned - Also on that box, while its pin is unread.
 * @csspart pet-calling - Also on that box, while a call runs.
 * @csspart pet-read - Also on that box, for six seconds after a call.
 * @csspart pet-waiting - Also on that box, while it waits for a pin.
 * @csspart pet-idle - Also on that box, in no other state.
 * @csspart pet-art - The drawing.
 * @csspart pet-shadow - Its shadow on the ground.
 * @csspart pet-body - Its body.
 * @csspart pet-ear - Each ear.
 * @csspart pet-limb - Each arm and foot.
 * @csspart pet-face - The patch behind its eyes.
 * @csspart pet-eyes - Its eyes.
 * @csspart pet-mouth - Its mouth.
 * @csspart pet-cheek - Each cheek.
 * @csspart pet-prop - What it holds, or the sign beside it.
 * @cssprop [--apc-pets-width=300px] - The width of the popover.
 */
export class ApcPets extends ApcElement {
  static override properties = { max: {} };

  /** How many pets stand in the row: 3 unless set. */
  declare max?: number | string;

  readonly #view = new LazyView(this, async () => new (await import("./view.js")).PetsView(this));

  protected override render(): unknown {
    if (!this.context?.session.agents.length) return html`<slot name="empty"></slot>`;
    const { session, controllers } = this.context;
    const view = this.#view.get();
    return controllers.value && view?.render(session, controllers.value);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    "apc-pets": ApcPets;
  }
  interface GlobalEventHandlersEventMap {
    "apc-pin-navigate": CustomEvent<{ url: string }>;
  }
}
