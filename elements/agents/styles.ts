import { css } from "lit";

export const barStyles = css`
  :host {
    display: inline-block;
    vertical-align: middle;
  }
  .bar {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: end;
    padding: calc(var(--_space) * 0.75);
    box-shadow: var(--_bar-shadow, none);
  }
  :host([data-folded]) .bar > :not(slot) {
    display: none;
  }
`;
