export default /* css */ `:root {
  color-scheme: dark;
  --apc-surface: #04100a;
  --apc-fill: #081a10;
  --apc-text: #7dffa6;
  --apc-muted: #4cc477;
  --apc-border: #23894a;
  --apc-accent: #7dffa6;
  --apc-on-accent: #04100a;
  --apc-danger: #ff8a70;
  --apc-success: #7dffa6;
  --apc-tint-2: #ffd166;
  --apc-tint-3: #6ee7ff;
  --apc-tint-4: #ff9de2;
  --apc-tint-5: #ffffff;
  --apc-tint-6: #c4b5ff;
  --apc-font: ui-monospace, Menlo, Consolas, monospace;
  --apc-font-size: 12px;
  --apc-radius: 0px;
  --apc-mark-radius: 0;
  --apc-mark-size: 18px;
  --apc-badge-size: 18px;
  --apc-name-width: 150px;
  --apc-shadow: 0 0 18px #2bff8833;
  --apc-duration: 0s;
  --apc-pet-face: #04100a;
  --apc-pet-ink: #7dffa6;
  --apc-pet-blush: transparent;
  --apc-pet-pin: #ffd166;
  --apc-pet-book: #04100a;
}
::part(bar) {
  border-style: dashed;
}
::part(agent-name) {
  text-transform: lowercase;
}
::part(agent-name)::before {
  content: "~/" / "";
}
::part(heading) {
  text-transform: uppercase;
  letter-spacing: 0.12em;
}
::part(heading)::after {
  content: " █" / "";
}
::part(hint)::before {
  content: "# " / "";
}
::part(button) {
  border: 0;
  padding-inline: 4px;
  text-transform: uppercase;
}
::part(button)::before {
  content: "[" / "";
}
::part(button)::after {
  content: "]" / "";
}
::part(field) {
  border-width: 0 0 1px;
}
::part(code) {
  border: 1px dashed var(--apc-border);
}
::part(icon) {
  stroke-linecap: square;
  stroke-linejoin: miter;
}
::part(outline) {
  border-style: dashed;
  border-width: 1px;
}
::part(pet-body),
::part(pet-ear),
::part(pet-limb) {
  fill: var(--apc-surface);
  stroke: currentColor;
  stroke-width: 1.2;
}
::part(pet-shadow) {
  display: none;
}
`;
