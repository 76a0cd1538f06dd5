import { enrol } from "../../src/protocol/lifetime.js";
import type { Params, Ref } from "../../src/protocol/target.js";
import { flag } from "../shared/base.js";
import type { RootContext } from "../shared/context.js";
import { ApcDeclaringElement } from "../shared/declaring-element.js";

/**
 * Declares the screen that the person is on, in keys. Without one, the view comes from the URL.
 * Where there are several, each field comes from the last in the page that sets it.
 *
 * @tag apc-view
 * @slot - Optional content. The element adds no box of its own.
 */
export class ApcView extends ApcDeclaringElement {
  static override properties = {
    screen: {},
    params: {},
    selection: {},
    off: { type: Boolean, converter: flag },
  };

  /** The screen's name. */
  declare screen?: string;
  /** The filters in force, as an object of keys or its JSON. */
  declare params?: Params | string;
  /** The one selected thing, as `kind:id` or `{ kind, id }`. */
  declare selection?: Ref | string | null;
  /** While set, the page reports no view. */
  declare off: boolean;

  /** @internal */
  protected override joined({ session, declared }: RootContext, signal: AbortSignal): void {
    enrol(declared.views, this, signal, session.notify);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    "apc-view": ApcView;
  }
}
