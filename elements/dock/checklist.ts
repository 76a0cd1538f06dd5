import { html, nothing } from "lit";
import type { DockAgentState } from "../../src/protocol/dock-owner.js";
import { icon } from "../shared/icon.js";
import { TICK } from "../shared/panel-icons.js";
import type { DockController } from "./controller.js";

const STEPS = {
  add: () => true,
  connect: ({ connected }) => connected,
  pair: ({ pairings }) => pairings.some(({ status }) => status === "paired"),
  point: ({ hasReadPin }) => hasReadPin,
} satisfies Record<string, (agent: DockAgentState) => boolean>;

/** Ticks itself. Once all is done, it stays only for a person who saw it unfinished on this visit. */
export class Checklist {
  #wasUnfinished = false;

  render({ t, state }: DockController): unknown {
    const steps = (Object.keys(STEPS) as (keyof typeof STEPS)[]).map((step) => ({
      step,
      done: state.agents.some(STEPS[step]),
    }));
    const next = steps.find(({ done }) => !done);
    if (!(this.#wasUnfinished ||= next !== undefined)) return nothing;
    return html`<section class="card checklist stack" part="checklist" aria-labelledby="steps">
      <h2 id="steps" part="heading">${t(next ? "dockSteps" : "dockStepsDone")}</h2>
      <ol class="stack">
        ${steps.map(
          ({ step, done }, index) =>
            html`<li
              class="step ${done ? "done" : ""}"
              part="step ${done ? "done-step" : ""}"
              aria-current=${step === next?.step ? "step" : nothing}
            >
              <span
                class="number"
                part="step-number"
                role="img"
                aria-label=${t(done ? "dockStepDone" : "dockStepOpen")}
                >${done ? icon(TICK) : index + 1}</span
              >
              <div>
                <b part="text">${t(`dockStep_${step}`)}</b>
                ${done ? nothing : html`<p class="muted" part="hint">${t(`dockStepHint_${step}`)}</p>`}
              </div>
            </li>`,
        )}
      </ol>
    </section>`;
  }
}
