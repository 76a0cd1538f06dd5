import { css, html, nothing } from "lit";
import type { GroupOption } from "../../src/protocol/control.js";
import { CROSS, icon } from "../shared/icon.js";
import { TICK } from "../shared/panel-icons.js";

export const chipStyles = css`
  .chip[aria-checked="false"] {
    color: var(--_muted);
  }
  .chip[aria-checked="true"] {
    border-color: var(--_accent);
    color: var(--_accent);
  }
  .chip svg {
    inline-size: 1em;
  }
`;

export interface Chips {
  label: string;
  role: "switch" | "checkbox";
  options: GroupOption[];
  isOn(id: string): boolean;
  set(id: string, on: boolean): unknown;
}

/** A labelled set of things that are each on or off. */
export function renderChips({ label, role, options, isOn, set }: Chips): unknown {
  if (options.length === 0) return nothing;
  const chip = (option: GroupOption): unknown => {
    const on = isOn(option.id);
    return html`<button
      type="button"
      class="chip"
      part="chip"
      role=${role}
      aria-checked=${on}
      @click=${() => set(option.id, !on)}
    >
      ${on ? icon(TICK) : role === "switch" ? icon(CROSS) : nothing}<bdi part="label">${option.label}</bdi>
    </button>`;
  };
  return html`<div class="stack tight" role="group" aria-label=${label}>
    <p part="label">${label}</p>
    <div class="wrap">${options.map(chip)}</div>
  </div>`;
}

/** `known`, and any of `ids` that it lacks, so that what is set can always be seen and unset. */
export function including(known: GroupOption[], ids: Iterable<string>): GroupOption[] {
  const listed = new Set(known.map(({ id }) => id));
  const others = [...new Set(ids)].filter((id) => !listed.has(id)).sort();
  return [...known, ...others.map((id) => ({ id, label: id }))];
}
