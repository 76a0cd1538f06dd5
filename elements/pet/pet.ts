import { ApcElement } from "../shared/element.js";
import { LazyView } from "../shared/lazy-view.js";
import type { PetState } from "./state.js";

export type { PetState };

/**
 * One agent as a small character, whose pose shows what it is doing. With `grant` it is that agent's mark.
 * Without, it is a picture that needs no root, and `draggable="true"` makes it a native drag source.
 *
 * @tag apc-pet
 * @csspart pet - The box that takes the pointer.
 * @csspart mark - Also on that box, when the pet is a mark.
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
 * @cssprop [--apc-pet-size=44px] - The size of a pet. Its target is never less than the touch size.
 * @cssprop --apc-pet-coat - Its colour, in place of the agent's tint.
 * @cssprop --apc-pet-face - Its face.
 * @cssprop --apc-pet-ink - Its eyes and mouth.
 * @cssprop --apc-pet-blush - Its cheeks and the inside of its ears.
 * @cssprop --apc-pet-pin - The pin that it holds up.
 * @cssprop --apc-pet-book - The book that it reads during a call.
 * @cssprop [--apc-pet-duration=700ms] - The length of one hop, nod or wave.
 */
export class ApcPet extends ApcElement {
  static override properties = { grant: {}, state: {}, name: {}, tint: {} };

  /** The id of a grant, whose agent the pet then follows. */
  declare grant?: string;
  /** Forces a pose. */
  declare state?: PetState;
  /** The name of a pet with no `grant`. With none, screen readers skip it. */
  declare name?: string;
  /** The colour of a pet with no `grant`, from 1 to 6. */
  declare tint?: number | string;

  readonly #view = new LazyView(this, async () => new (await import("./view.js")).PetView(this));

  protected override render(): unknown {
    return this.#view.get()?.render(this.context);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    "apc-pet": ApcPet;
  }
}
