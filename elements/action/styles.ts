import { css } from "lit";

export const approvalStyles = css`
  .approvals {
    position: absolute;
    inset: 0;
    display: flex;
    flex-direction: column;
    align-items: center;
    gap: calc(var(--_space) * 2);
    padding: calc(var(--_space) * 3) calc(var(--_space) * 2);
    overflow: clip;
  }
  .spotlight {
    outline: var(--_ring) solid var(--_tint);
    outline-offset: var(--_space);
    border-radius: calc(var(--_radius) / 2);
    background: color-mix(in srgb, var(--_tint) var(--apc-outline-fill, 8%), transparent);
    forced-color-adjust: none;
  }
  .spotlight:first-of-type {
    box-shadow: 0 0 0 200vmax var(--apc-spotlight-shade, light-dark(#14151a29, #00000066));
  }
  .approval,
  .approval-notice {
    /* Over an agent's own note, which must not hide what is being approved. */
    z-index: 2;
    max-inline-size: calc(100vw - var(--_space) * 4);
    pointer-events: auto;
  }
  .approval-notice {
    padding: var(--_space);
    padding-inline-start: calc(var(--_space) * 3);
  }
  .approval {
    inline-size: var(--apc-note-width, 360px);
    padding: calc(var(--_space) * 3);
    padding-block-end: 0;
    gap: calc(var(--_space) * 2);
    overflow: auto;
    overscroll-behavior: contain;
    grid-auto-rows: max-content;
  }
  .approval p {
    max-block-size: 7em;
    overflow: hidden;
  }
  .approval figure {
    display: grid;
    gap: var(--_space);
    margin: 0;
    padding-inline-start: calc(var(--_space) * 2);
    border-inline-start: 2px solid color-mix(in srgb, currentColor 20%, transparent);
    overflow-wrap: anywhere;
  }
  .approval figcaption,
  .approval small {
    display: block;
    font-size: 0.85em;
  }
  .approval small {
    color: var(--_danger);
  }
  .approval dl {
    display: grid;
    grid-template-columns: fit-content(40%) 1fr;
    gap: var(--_space) calc(var(--_space) * 3);
    margin: 0;
  }
  .approval dd {
    margin: 0;
  }
  .approval bdi {
    white-space: pre-line;
  }
  .filled {
    outline: var(--_ring) dashed var(--_tint);
    outline-offset: 2px;
    border-radius: calc(var(--_radius) / 2);
    forced-color-adjust: none;
  }
  .filled-note {
    max-inline-size: min(var(--apc-note-width, 360px), 100vw - var(--_space) * 4);
    padding: var(--_space);
    padding-inline-start: calc(var(--_space) * 3);
    pointer-events: auto;
  }
  .approval pre {
    max-block-size: 18vh;
    margin: 0;
    padding: calc(var(--_space) * 2);
    overflow: auto;
    border-radius: var(--_radius);
    background: var(--_fill);
    font-family: ui-monospace, monospace;
    font-size: 0.92em;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
  .approval .row {
    position: sticky;
    inset-block-end: 0;
    padding-block: var(--_space) calc(var(--_space) * 3);
    background: var(--_surface);
    flex-wrap: wrap;
    justify-content: end;
  }
  .approve:disabled {
    opacity: 0.6;
  }
`;
