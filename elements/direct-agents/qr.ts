import { generate } from "lean-qr/nano";
import { html, type TemplateResult } from "lit";

/** Readers need this many blank squares around the code. */
const BORDER = 4;

export function renderQr(text: string, label: string): TemplateResult {
  const code = generate(text);
  const places = [...Array(code.size).keys()];
  const squares = places.flatMap((y) => places.map((x) => (code.get(x, y) ? `M${x} ${y}h1v1h-1z` : "")));
  const side = code.size + BORDER * 2;
  const viewBox = `${-BORDER} ${-BORDER} ${side} ${side}`;
  return html`<svg class="qr" part="qr" role="img" aria-label=${label} viewBox=${viewBox}>
    <path d=${squares.join("")} />
  </svg>`;
}
