import { css } from "lit";
import { claim } from "../../src/dom/own-ui.js";
import { ApcBase } from "./base.js";
import { textStyles } from "./text-styles.js";
import { controls, tokens } from "./tokens.js";
import { followLanguage } from "./translate.js";

/** The parts of `<apc-consent>` and `<apc-handoff>`, for whoever draws them in a shadow root. */
export const CARD_PARTS =
  "consent,handoff,heading,hint,facts,fact-name,fact-value,label,field,warning,countdown,progress,code,code-text,icon,icon-button,error,button,primary-button,link,abilities,ability,switch,switch-track";

export const cardStyles = css`
  .pairing-card {
    padding: calc(var(--_space) * 5);
  }
  .pairing-card h2 {
    font-size: var(--apc-heading-size, 1.2em);
    outline: none;
  }
  .pairing-card .end {
    flex-wrap: wrap;
    justify-content: end;
  }
  .pairing-card .primary {
    padding-inline: calc(var(--_space) * 4);
  }
  .pairing-card [aria-disabled="true"] {
    cursor: progress;
  }
`;

/** A dock's origin as people check it. */
export const hostOf = (hub = ""): string => hub.trim().replace(/^https?:\/\/|\/$/gi, "");

/** What the two cards of a pairing share. They draw their properties, and need no root. */
export class PairingCard extends ApcBase {
  static override styles = [
    tokens,
    controls,
    textStyles,
    cardStyles,
    css`
      :host {
        display: block;
        max-inline-size: var(--apc-panel-width, 380px);
      }
    `,
  ];

  constructor() {
    super();
    claim(this);
    followLanguage(this);
  }

  /** Moves the keyboard to the card's heading, so that no stray key presses a button. */
  override focus(): void {
    void this.updateComplete.then(() => this.shadowRoot!.querySelector("h2")?.focus());
  }
}
