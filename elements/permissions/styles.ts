import { css } from "lit";
import { switchStyles } from "../shared/switch.js";
import { chipStyles } from "./chips.js";

export const permissionStyles = css`
  ${switchStyles}
  ${chipStyles}
  summary {
    padding-block: calc((var(--_control) - 1lh) / 2);
    overflow-wrap: anywhere;
  }
  summary b {
    color: var(--_text);
  }
  details > div {
    margin-block: var(--_space) calc(var(--_space) * 2);
    padding-inline-start: calc(var(--_space) * 3);
    border-inline-start: var(--_line);
  }
`;
