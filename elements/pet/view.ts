import { css, html, type LitElement, nothing } from "lit";
import { tintOf } from "../shared/agent.js";
import type { RootContext } from "../shared/context.js";
import { tintStyles } from "../shared/mark.js";
import { followLanguage, translator } from "../shared/translate.js";
import { controls, tokens } from "../shared/tokens.js";
import { renderArt } from "./art.js";
import { renderPet } from "./render.js";
import { PET_STATES, type PetState } from "./state.js";
import { petStrings } from "./strings.js";
import { petStyles } from "./styles.js";

const styles = css`
  :host {
    display: inline-block;
    vertical-align: middle;
  }
  :host([draggable="true"]) {
    cursor: grab;
  }
`;

type PetHost = LitElement & { grant?: string; state?: string; name?: string; tint?: number | string };

/** All that `<apc-pet>` shows. */
export class PetView {
  readonly styles = [tokens, controls, tintStyles, ...petStyles, styles];

  #host: PetHost;
  #t;
  #isDragged = false;

  constructor(host: PetHost) {
    this.#host = host;
    this.#t = translator(host, petStrings);
    followLanguage(host);
    for (const type of ["dragstart", "dragend"]) {
      host.addEventListener(type, (event) =>
        // Once every listener has had its chance to cancel the drag.
        setTimeout(() => {
          this.#isDragged = type === "dragstart" && !event.defaultPrevented;
          host.requestUpdate();
        }),
      );
    }
  }

  render(context?: RootContext): unknown {
    const host = this.#host;
    const forced = PET_STATES.find((state) => state === host.state?.trim().toLowerCase());
    if (!host.grant) return this.#picture(this.#isDragged ? "dragging" : (forced ?? "idle"));
    const grant = context?.session.grant(host.grant);
    const marks = context?.controllers.value;
    return grant && marks ? renderPet(host, marks, grant, forced) : nothing;
  }

  #picture(state: PetState): unknown {
    const { name, tint } = this.#host;
    const label = name ? this.#t("petStatus", { name, status: this.#t(`pet_${state}`) }) : undefined;
    return html`<span
      class="pet"
      part="pet pet-${state}"
      data-state=${state}
      data-tint=${tintOf({ tint: Number(tint ?? 1) - 1 })}
      role=${label ? "img" : nothing}
      aria-label=${label ?? nothing}
    >
      ${renderArt(state)}
    </span>`;
  }
}
