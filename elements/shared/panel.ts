import { css, type CSSResult } from "lit";
import { claim } from "../../src/dom/own-ui.js";
import type { RootContext } from "./context.js";
import { ApcElement } from "./element.js";
import { LazyView } from "./lazy-view.js";
import { controls, tokens } from "./tokens.js";

export interface PanelView {
  readonly styles: CSSResult[];
  render(context: RootContext): unknown;
}

/** A block of our own interface, all of which loads when it is first shown. */
export abstract class ApcPanel extends ApcElement {
  static override styles = [
    tokens,
    controls,
    css`
      :host {
        display: block;
      }
    `,
  ];

  readonly #view = new LazyView(this, () => this.makeView());

  constructor() {
    super();
    claim(this);
  }

  /** @internal */
  protected abstract makeView(): Promise<PanelView>;

  protected override render(): unknown {
    const view = this.#view.get();
    return this.#view.notice() ?? (this.context && view?.render(this.context));
  }
}
