import { css } from "lit";

export const badgeStyles = css`
  .badges {
    display: flex;
    position: absolute;
    inset-block-start: 0;
    inset-inline-end: calc(var(--_control) * -0.75);
    translate: 0 -50%;
    pointer-events: auto;
    --_control: calc(var(--apc-badge-size, 20px) + var(--_space));
  }
  .badges.passive,
  .badges.passive * {
    pointer-events: none;
  }
  .badge {
    display: flex;
    position: relative;
  }
  .badge .mark {
    --_size: var(--apc-badge-size, 20px);
  }
  .tools {
    position: absolute;
    inset-block-end: 100%;
    inset-inline-end: 0;
    display: flex;
    opacity: 0;
    pointer-events: none;
  }
  .tools button {
    padding: 0;
    border-radius: 50%;
    background: var(--_surface);
  }
  .badge:hover .tools,
  .badge:has(:focus-visible) .tools {
    opacity: 1;
    pointer-events: auto;
  }
  @media print {
    .badges {
      display: none;
    }
  }
  @media (pointer: coarse) {
    .badge .mark::after {
      content: "";
      position: absolute;
      inset: calc((100% - var(--apc-touch-size, 44px)) / 2) calc(var(--_space) * -1);
    }
  }
`;

/** The tracker measures from the top left corner in either direction of text, so these are physical. */
export const overlayStyles = css`
  .drawings {
    position: absolute;
    inset: 0;
  }
  /* Tabbing through a page scrolls it, so a badge takes the focus even while its target is out of sight. */
  [data-tabbing] > [data-out-of-sight] {
    visibility: visible !important;
    opacity: 0;
  }
  .placed {
    position: absolute;
    inset: 0 auto auto 0;
    visibility: hidden;
  }
  .outline {
    border: var(--_ring) solid var(--_tint);
    border-radius: calc(var(--_radius) / 2);
    background: color-mix(in srgb, var(--_tint) var(--apc-outline-fill, 8%), transparent);
    forced-color-adjust: none;
  }
  .label {
    position: absolute;
    inset-block-end: 100%;
    inset-inline-start: calc(var(--_ring) * -1);
    margin-block-end: var(--_space);
    padding: calc(var(--_space) / 2) calc(var(--_space) * 1.5);
    border-radius: calc(var(--_radius) / 2);
    background: var(--_tint);
    color: var(--_on-accent);
    font-size: var(--apc-small-font-size, 11px);
    white-space: pre;
  }
  [data-at-top] .label {
    inset-block: 0 auto;
  }
  .pointable {
    border-width: var(--apc-border-width, 1px);
    border-style: dashed;
    background: none;
    opacity: 0.6;
  }
  .prompt {
    flex-wrap: wrap;
    justify-content: end;
    max-inline-size: min(var(--apc-note-width, 360px) * 1.4, 100% - var(--_space) * 4);
  }
  .prompt .keys {
    flex-basis: 100%;
    contain: inline-size;
    font-size: var(--apc-small-font-size, 11px);
  }
  @media (pointer: coarse) {
    .keys {
      display: none;
    }
  }
  .flash {
    --_flash: var(--apc-flash-duration, 1800ms);
    animation: flash var(--_flash) ease-in forwards;
  }
  @keyframes flash {
    60% {
      opacity: 1;
    }
    to {
      opacity: 0;
    }
  }
  .ghost {
    z-index: 2;
  }
  .ghost::before {
    position: absolute;
    inset: auto auto var(--_space) var(--_space);
    box-shadow: var(--_shadow);
  }
  .spoken {
    position: absolute;
    clip-path: inset(50%);
  }
  @media (forced-colors: active) {
    .outline.placed {
      --_tint: Highlight;
      --_on-accent: HighlightText;
    }
  }
  :host([data-dragging]) {
    cursor: grabbing !important;
  }
`;
