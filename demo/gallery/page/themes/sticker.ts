export default /* css */ `:root {
  color-scheme: light;
  --apc-surface: #ffffff;
  --apc-fill: #ffe14d;
  --apc-text: #16102b;
  --apc-muted: #453d63;
  --apc-border: #16102b;
  --apc-accent: #5b21e6;
  --apc-on-accent: #ffffff;
  --apc-danger: #b0002f;
  --apc-success: #086130;
  --apc-tint-2: #d10f6f;
  --apc-tint-3: #007a6c;
  --apc-tint-4: #c2410c;
  --apc-tint-5: #0b63d6;
  --apc-tint-6: #16102b;
  --apc-font: ui-rounded, "Arial Rounded MT Bold", system-ui, sans-serif;
  --apc-font-weight: 800;
  --apc-strong-weight: 900;
  --apc-radius: 16px;
  --apc-border-width: 3px;
  --apc-outline-width: 4px;
  --apc-outline-fill: 18%;
  --apc-control-size: 38px;
  --apc-mark-size: 32px;
  --apc-badge-size: 28px;
  --apc-mark-radius: 30% 70% 60% 40% / 50% 35% 65% 50%;
  --apc-shadow: 5px 5px 0 #16102b;
  --apc-pet-size: 56px;
}
::part(bar) {
  gap: 6px;
  border: 0;
  background: none;
  box-shadow: none;
}
::part(agent),
::part(add-button),
::part(share-button),
::part(more-button) {
  border: 3px solid var(--apc-border);
  border-radius: 22px;
  background: #b8f7ff;
  box-shadow: 3px 3px 0 var(--apc-border);
}
::part(share-button) {
  rotate: -6deg;
}
::part(add-button) {
  background: #ffb3dc;
  rotate: 3deg;
}
::part(heading) {
  font-size: 1.3em;
  letter-spacing: -0.03em;
}
::part(button) {
  box-shadow: 3px 3px 0 var(--apc-border);
}
::part(badge) {
  rotate: 12deg;
}
::part(note),
::part(toast) {
  background: #b8f7ff;
}
::part(code) {
  background: #e9e2ff;
}
::part(icon) {
  stroke-width: 2.6;
}
::part(pet-body),
::part(pet-ear),
::part(pet-limb) {
  stroke: var(--apc-border);
  stroke-width: 1.6;
}
::part(pet-art) {
  filter: drop-shadow(2px 2px 0 #ffffff) drop-shadow(-2px -2px 0 #ffffff);
}
`;
