import { css } from "lit";

/** What the permissions and the activity have in common. */
export const listStyles = css`
  ul {
    margin: 0;
    padding: 0;
    list-style: none;
  }
  .wrap {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: var(--_space);
  }
  .chip {
    flex: initial;
    min-block-size: calc(var(--_control) * 0.75);
    border: var(--_line);
    font-size: 0.92em;
    text-align: start;
    overflow-wrap: anywhere;
  }
  button:disabled {
    color: var(--_muted);
    cursor: default;
  }
  [role="status"]:empty {
    position: absolute;
  }
`;
