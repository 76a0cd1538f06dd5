import { css } from "lit";

/** An agent's card, and the cards that wait for the person. */
export const cardStyles = css`
  .agent {
    display: grid;
    grid-template:
      "stage about" auto
      "body body" 1fr / auto minmax(0, 1fr);
    overflow: clip;
  }
  .stage {
    --apc-pet-size: 72px;
    grid-area: stage;
    display: grid;
    align-content: start;
    justify-items: center;
    gap: calc(var(--_space) * 2);
    padding: calc(var(--_space) * 4);
    padding-inline-end: 0;
  }
  .handle {
    padding: var(--_space);
    border-radius: calc(var(--_radius) * 2);
    cursor: grab;
    transition: scale var(--_duration);
  }
  .handle:hover {
    scale: 1.06;
  }
  .drag-hint {
    display: none;
    color: var(--_muted);
    font-size: 0.9em;
  }
  .about {
    grid-area: about;
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: center;
    gap: var(--_space);
    padding: calc(var(--_space) * 4);
  }
  .body {
    grid-area: body;
    gap: calc(var(--_space) * 4);
    padding: 0 calc(var(--_space) * 4) calc(var(--_space) * 3);
  }
  @container (width > 560px) {
    .agent {
      grid-template:
        "stage about" auto
        "stage body" 1fr / 176px minmax(0, 1fr);
    }
    .stage {
      --apc-pet-size: 104px;
      padding: calc(var(--_space) * 7) calc(var(--_space) * 3);
      background: linear-gradient(
        color-mix(in srgb, var(--_tint) 16%, transparent),
        color-mix(in srgb, var(--_tint) 4%, transparent)
      );
      text-align: center;
    }
    .drag-hint {
      display: block;
      color: inherit;
    }
    .about,
    .body {
      padding-inline: calc(var(--_space) * 6);
    }
  }
  input.name {
    margin-inline-start: calc(var(--_space) * -2 - 1px);
    border-color: transparent;
    background: none;
    font-size: 1.3em;
    font-weight: var(--apc-strong-weight, 600);
    letter-spacing: -0.01em;
    text-overflow: ellipsis;
  }
  input.name:hover {
    border-color: var(--_border);
  }
  .name:not(:focus)::placeholder {
    color: inherit;
  }
  .status {
    display: flex;
    align-items: center;
    gap: 0.5em;
  }
  .status::before {
    content: "";
    flex: none;
    inline-size: 0.55em;
    aspect-ratio: 1;
    border: 1px solid;
    border-radius: 50%;
  }
  [data-connected="true"]::before {
    background: var(--_success);
    color: var(--_success);
  }
  .pointing {
    color: var(--_tint);
    font-weight: var(--apc-font-weight, 500);
  }
  .setup {
    padding: calc(var(--_space) * 4);
    border: var(--_line);
    border-color: var(--_accent);
    border-radius: calc(var(--_radius) * 1.5);
  }
  .app {
    gap: calc(var(--_space) * 3);
    padding-block: calc(var(--_space) * 2.5);
  }
  .app + .app {
    border-block-start: var(--_line);
  }
  .app .wrap {
    row-gap: 0;
  }
  .app a {
    color: inherit;
    font-weight: var(--apc-font-weight, 500);
    overflow-wrap: anywhere;
  }
  .app a:hover {
    text-decoration: underline;
  }
  .monogram {
    display: grid;
    flex: none;
    place-content: center;
    inline-size: 2.5em;
    aspect-ratio: 1;
    border-radius: var(--_radius);
    background: var(--_fill);
    color: var(--_muted);
    font-weight: var(--apc-strong-weight, 600);
    text-transform: uppercase;
  }
  [data-status="paired"] .monogram {
    background: color-mix(in srgb, var(--_tint) 10%, transparent);
    color: inherit;
  }
  .chip {
    padding: 0.1em 0.6em;
    border: 1px solid transparent;
    border-radius: 1em;
    background: color-mix(in srgb, currentColor 9%, transparent);
    font-size: 0.85em;
    font-weight: var(--apc-font-weight, 500);
    white-space: nowrap;
  }
  .good {
    color: var(--_success);
  }
  .wary {
    color: var(--_wary);
  }
  .address {
    margin-block-start: var(--_space);
  }
  .call {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    gap: 0 calc(var(--_space) * 3);
    padding-block: var(--_space);
    font-size: 0.93em;
    font-variant-numeric: tabular-nums;
    overflow-wrap: anywhere;
  }
  .tool,
  input.pairing-code {
    font-family: var(--apc-code-font, ui-monospace, monospace);
  }
  .manage {
    justify-content: end;
    padding-block-start: calc(var(--_space) * 3);
    border-block-start: var(--_line);
    color: var(--_muted);
  }
  .request {
    position: relative;
    padding: calc(var(--_space) * 5);
    border-color: var(--_accent);
    box-shadow: var(--_shadow);
    overflow: clip;
  }
  .ending {
    padding: calc(var(--_space) * 3) calc(var(--_space) * 5);
  }
  h2.host {
    font-size: 1.3em;
    letter-spacing: -0.01em;
  }
  .warning {
    align-items: start;
    padding: calc(var(--_space) * 3);
    border: 1px solid transparent;
    border-radius: var(--_radius);
    background: color-mix(in srgb, var(--_wary) 10%, transparent);
  }
  .warning svg {
    margin-block-start: 0.15em;
    color: var(--_wary);
  }
  input.pairing-code {
    inline-size: 7.5em;
    font-size: 1.3em;
    letter-spacing: 0.08em;
    text-align: center;
    text-transform: uppercase;
  }
  .check {
    font: 600 2em var(--apc-code-font, ui-monospace, monospace);
    letter-spacing: 0.2em;
  }
  .extension {
    padding: calc(var(--_space) * 4);
  }
  .extension a {
    color: var(--_accent);
  }
  .extension ol {
    padding-inline-start: 1.5em;
    list-style: decimal;
    overflow-wrap: anywhere;
  }
  .countdown {
    position: absolute;
    inset-block-end: 0;
    inset-inline-start: 0;
    block-size: 3px;
    background: var(--_accent);
    animation: run-down steps(120);
  }
  @keyframes run-down {
    from {
      inline-size: 100%;
    }
    to {
      inline-size: 0;
    }
  }
`;
