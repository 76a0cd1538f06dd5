import { html, type TemplateResult } from "lit";

/** A line drawing on a 16 by 16 grid. */
export function icon(path: string): TemplateResult {
  return html`<svg part="icon" viewBox="0 0 16 16" aria-hidden="true"><path d=${path} /></svg>`;
}

export const PLUS = "M8 3.5v9M3.5 8h9";
export const CROSS = "m4.5 4.5 7 7m0-7-7 7";
