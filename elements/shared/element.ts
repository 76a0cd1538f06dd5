import { ContextConsumer, ContextRoot } from "@lit/context";
import { enrol } from "../../src/protocol/lifetime.js";
import { ApcBase } from "./base.js";
import { type RootContext, rootContext } from "./context.js";

let lateRoots: ContextRoot | undefined;

/** The base of the elements that a root serves. Each renders again when the root's session changes. */
export class ApcElement extends ApcBase {
  /** @internal */
  protected context?: RootContext;

  #membership?: AbortController;

  constructor() {
    super();
    new ContextConsumer(this, {
      context: rootContext,
      subscribe: true,
      callback: (context) => {
        this.#membership?.abort();
        const { signal } = (this.#membership = new AbortController());
        this.context = context;
        enrol(context.session.watchers, () => this.requestUpdate(), signal);
        this.joined?.(context, signal);
      },
    });
  }

  /**
   * Called when a root takes this element in. `signal` aborts when it leaves.
   * @internal
   */
  protected joined?(context: RootContext, signal: AbortSignal): void;

  override connectedCallback(): void {
    // It asks again on our behalf when a root arrives after its children.
    if (!lateRoots) (lateRoots = new ContextRoot()).attach(document as unknown as HTMLElement);
    super.connectedCallback();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#membership?.abort();
  }
}
