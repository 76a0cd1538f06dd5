import { css, html, type PropertyValues } from "lit";
import { ApcElement } from "./element.js";

/** An element that tells its root something, and draws only its children. */
export class ApcDeclaringElement extends ApcElement {
  static override styles = css`
    :host(:not([hidden])) {
      display: contents;
    }
  `;

  protected override willUpdate(changed: PropertyValues): void {
    if (changed.size > 0) this.context?.session.notify();
  }

  protected override render(): unknown {
    return html`<slot></slot>`;
  }
}
