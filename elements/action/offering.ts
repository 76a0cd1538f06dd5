import { html, type PropertyDeclarations } from "lit";
import { DECLARATION_CHANGE } from "../../src/dom/actions/events.js";
import { ApcDeclaringElement } from "../shared/declaring-element.js";
import { ApcBase, flag } from "../shared/base.js";

/** Holds what an author offers. It joins no session: the root looks for it when an agent asks, so thousands do no work. */
export class ApcOffering extends ApcBase {
  static override styles = ApcDeclaringElement.styles;
  static override properties: PropertyDeclarations = {
    name: {},
    description: {},
    handlesScope: { type: Boolean, converter: flag, attribute: "handles-scope" },
    checksEach: { type: Boolean, converter: flag, attribute: "checks-each" },
  };

  /** What agents call it: up to 40 of `a-z 0-9 _`. */
  declare name: string;
  /** What it is for, in a sentence for the agent. */
  declare description?: string;
  /** Its function keeps to the `scope` that it is told, so agents with a scope may have it. */
  declare handlesScope: boolean;
  /** Its function asks `sees` of each thing before it reads, counts or writes it, so any agent may have it. */
  declare checksEach: boolean;

  protected override render(): unknown {
    window.dispatchEvent(new CustomEvent(DECLARATION_CHANGE));
    return html`<slot></slot>`;
  }
}
