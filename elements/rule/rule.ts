import type { Rule } from "../../src/dom/marking.js";
import { enrol } from "../../src/protocol/lifetime.js";
import type { RootContext } from "../shared/context.js";
import { ApcDeclaringElement } from "../shared/declaring-element.js";

/**
 * Makes markup that you cannot edit pointable, such as a third-party grid. It is matched when the person
 * points, anywhere in the page, and changes nothing there.
 *
 * @tag apc-rule
 * @slot - Optional content. The element adds no box of its own.
 */
export class ApcRule extends ApcDeclaringElement {
  static override properties = { selector: {}, kind: {}, idFrom: { attribute: "id-from" } };

  /** A CSS selector for the elements. */
  declare selector: string;
  /** The kind of thing that they show. */
  declare kind?: string;
  /** The attribute that holds each one's id. The default is `id`. */
  declare idFrom?: string;

  /** @internal */
  protected override joined({ session, declared }: RootContext, signal: AbortSignal): void {
    enrol<Rule>(declared.rules, this, signal, session.notify);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    "apc-rule": ApcRule;
  }
}
