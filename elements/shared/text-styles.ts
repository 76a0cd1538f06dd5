import { css } from "lit";

/** Text and buttons, as panels and menus set them. */
export const textStyles = css`
  p,
  h2,
  dl,
  dd {
    margin: 0;
    font: inherit;
    overflow-wrap: anywhere;
  }
  h2,
  b {
    font-weight: var(--apc-strong-weight, 600);
  }
  h2 {
    font-size: var(--apc-heading-size, 1.1em);
  }
  .muted {
    color: var(--_muted);
  }
  .danger {
    color: var(--_danger);
  }
  /* Its border shows only in forced colours. */
  .primary,
  .primary:hover {
    border: var(--_line);
    border-color: transparent;
    background: var(--_accent);
    color: var(--_on-accent);
  }
  .stack {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: calc(var(--_space) * 3);
  }
  .row {
    display: flex;
    align-items: center;
    gap: calc(var(--_space) * 2);
  }
  .grow {
    flex: 1;
    min-inline-size: 0;
  }
`;
