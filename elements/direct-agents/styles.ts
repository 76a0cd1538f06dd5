import { css } from "lit";

export const panelStyles = css`
  .tight {
    gap: calc(var(--_space) * 1.5);
  }
  input,
  select {
    inline-size: 100%;
    min-block-size: var(--_control);
    padding: 0 calc(var(--_space) * 2);
    border: var(--_line);
    border-color: color-mix(in srgb, var(--_border), var(--_muted));
    border-radius: var(--_radius);
    background: var(--_surface);
    color: inherit;
    font: inherit;
  }
  h2:focus {
    outline: none;
  }
  ::placeholder {
    color: var(--_muted);
  }
  [aria-disabled="true"] {
    cursor: progress;
  }
  .ruled {
    padding-block-start: calc(var(--_space) * 3);
    border-block-start: var(--_line);
  }
  .clients {
    display: grid;
    grid-template-columns: repeat(3, 1fr);
    gap: var(--_space);
  }
  .clients label {
    position: relative;
    padding: 0;
    color: var(--_muted);
    text-align: center;
  }
  .clients input {
    position: absolute;
    inset: 0;
    margin: 0;
    opacity: 0;
    cursor: inherit;
  }
  .clients label:has(:checked) {
    border-color: var(--_accent);
    background: color-mix(in srgb, var(--_accent) 8%, transparent);
    color: var(--_accent);
  }
  .clients label:has(:focus-visible) {
    outline: var(--_ring) solid var(--_accent);
  }
  .code {
    align-items: start;
    padding: var(--_space);
    border-radius: var(--_radius);
    background: var(--_fill);
  }
  code {
    align-self: center;
    padding: var(--_space) calc(var(--_space) * 2);
    font-family: var(--apc-code-font, ui-monospace, monospace);
    font-size: var(--apc-code-font-size, 12px);
    overflow-wrap: anywhere;
    user-select: all;
    -webkit-user-select: all;
  }
  .swatch {
    flex: none;
    inline-size: calc(var(--apc-mark-size, 24px) * 0.75);
    aspect-ratio: 1;
    border-radius: var(--apc-mark-radius, 50% 50% 50% 12%);
    background: var(--_tint);
    forced-color-adjust: none;
  }
  .unconnected {
    margin-block-end: var(--_space);
    padding-inline-start: calc(var(--apc-mark-size, 24px) * 0.75 + var(--_space) * 2);
  }
  form details > .stack {
    padding-block-start: calc(var(--_space) * 2);
  }
  summary {
    padding-block: calc((var(--_control) - 1lh) / 2);
    margin-block: calc(var(--_space) * -1);
    border-radius: var(--_radius);
    color: var(--_muted);
    cursor: pointer;
  }
  .qr {
    display: block;
    inline-size: var(--apc-qr-size, 160px);
    margin: calc(var(--_space) * 2) auto 0;
    border-radius: var(--_radius);
    background: var(--apc-qr-paper, #fff);
    fill: var(--apc-qr-ink, #000);
    stroke: none;
    shape-rendering: crispEdges;
    forced-color-adjust: none;
  }
  .connected {
    color: var(--_success);
  }
  @media (pointer: coarse) {
    /* Safari on iOS zooms the page when a field with smaller text takes focus. */
    input,
    select {
      font-size: max(1em, 16px);
    }
  }
  @media (forced-colors: active) {
    .clients label:has(:checked) {
      text-decoration: underline;
    }
  }
`;
