import { html, type TemplateResult } from "lit";
import type { LinkedGrant } from "../../src/page/session.js";
import { nameOf, tintOf } from "../shared/agent.js";
import type { MarkState } from "../shared/mark.js";
import { markStrings } from "../shared/mark-strings.js";
import { translator } from "../shared/translate.js";
import { renderArt } from "./art.js";
import { type PetState, stateOf } from "./state.js";
import { petStrings } from "./strings.js";

/** What an agent is doing, in words. */
export function describe(host: Element, { agent }: LinkedGrant, state: PetState): string {
  const isNew = state === "idle" && agent.grants.every(({ connectedAt }) => !connectedAt);
  return translator(host, petStrings)(isNew ? "petUnconnected" : `pet_${state}`);
}

/** A pet that is a mark. The root finds it by its attributes, and handles its gestures. */
export function renderPet(
  host: Element,
  marks: MarkState,
  grant: LinkedGrant,
  state = stateOf(marks, grant),
): TemplateResult {
  const name = nameOf(host, grant.agent);
  return html`<button
    class="pet"
    part="pet mark pet-${state}"
    data-apc-mark
    data-grant=${grant.id}
    data-state=${state}
    data-tint=${tintOf(grant.agent)}
    aria-pressed=${marks.gestures.activeGrant === grant.id}
    aria-label=${translator(host, markStrings)("markLabel", { name })}
    title=${translator(host, petStrings)("petStatus", { name, status: describe(host, grant, state) })}
  >
    ${renderArt(state)}
  </button>`;
}
