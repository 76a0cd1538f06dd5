export default /* css */ `:root {
  --apc-surface: light-dark(#fffaf0, #26201a);
  --apc-fill: light-dark(#f5ecd9, #1c1713);
  --apc-text: light-dark(#2b2118, #f1e6d0);
  --apc-muted: light-dark(#6b5a45, #bfae92);
  --apc-border: light-dark(#2b2118, #bfae92);
  --apc-accent: light-dark(#8f1d1d, #f0a08c);
  --apc-on-accent: light-dark(#fffaf0, #26201a);
  --apc-tint-2: light-dark(#27496d, #9fc0e2);
  --apc-tint-3: light-dark(#4a5a23, #bccf8a);
  --apc-tint-4: light-dark(#7a4b12, #e2bb7c);
  --apc-tint-5: light-dark(#56345f, #d3b0dc);
  --apc-tint-6: light-dark(#3d3a35, #cfc9bf);
  --apc-font: "Iowan Old Style", Georgia, "Liberation Serif", serif;
  --apc-font-size: 15px;
  --apc-small-font-size: 13px;
  --apc-name-width: 116px;
  --apc-radius: 0px;
  --apc-mark-radius: 50%;
  --apc-mark-size: 28px;
  --apc-badge-size: 24px;
  --apc-shadow: none;
  --apc-outline-fill: 0%;
  --apc-pet-blush: #d9b99b;
  --apc-pet-pin: #b8860b;
}
::part(bar) {
  border-width: 3px 0 1px;
  border-style: double none solid;
}
::part(menu),
::part(panel),
::part(note),
::part(toast) {
  border: 4px double var(--apc-border);
}
::part(mark)::before {
  outline: 1px dotted var(--apc-on-accent);
  outline-offset: -4px;
  font-style: italic;
}
::part(heading) {
  font-size: 1.25em;
  font-weight: 400;
  font-variant-caps: small-caps;
  text-align: center;
}
::part(hint),
::part(agent-status) {
  font-style: italic;
}
::part(agent-name),
::part(button),
::part(add-button),
::part(client) {
  font-variant-caps: small-caps;
  letter-spacing: 0.05em;
}
::part(field),
::part(client) {
  border-width: 0 0 1px;
  border-style: dotted;
  background: none;
}
::part(icon) {
  stroke-width: 0.9;
}
::part(outline) {
  border-width: 0 0 4px;
  border-style: double;
}
::part(pet-art) {
  filter: sepia(0.45);
}
`;
