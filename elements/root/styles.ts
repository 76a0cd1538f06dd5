import { css, unsafeCSS } from "lit";
import { LAYER_CSS } from "../../src/dom/layer.js";
import { controls, tokens } from "../shared/tokens.js";

export const rootStyles = css`
  :host(:not([hidden])) {
    display: block;
  }
`;

export const layerStyles = [
  unsafeCSS(LAYER_CSS),
  tokens,
  controls,
  css`
    apc-agents {
      --_bar-shadow: var(--_shadow);
      --_inset: var(--apc-bar-inset, 16px);
      position: absolute;
      z-index: 1;
      inset: max(var(--_inset), env(safe-area-inset-top)) var(--_inset)
        max(var(--_inset), env(safe-area-inset-bottom));
      inline-size: fit-content;
      block-size: fit-content;
      margin-block-start: auto;
      margin-inline-start: auto;
      pointer-events: auto;
    }
    [data-corner*="left"] {
      margin: auto auto 0 0;
    }
    [data-corner*="right"] {
      margin: auto 0 0 auto;
    }
    [data-corner*="top"] {
      margin-block-start: 0;
    }
    [slot="grip"] {
      min-inline-size: 24px;
      padding: 0;
      color: var(--_muted);
      touch-action: none;
    }
    .toast {
      position: absolute;
      z-index: 1;
      /* Clear of a bar in the page's header, and of one that floats. */
      inset: auto 0 calc(var(--apc-bar-inset, 16px) + var(--_control) * 1.5);
      display: flex;
      align-items: center;
      gap: calc(var(--_space) * 2);
      inline-size: max-content;
      max-inline-size: min(var(--apc-note-width, 360px), 100% - var(--_space) * 4);
      margin: auto;
      padding: var(--_space);
      padding-inline-start: calc(var(--_space) * 3);
      pointer-events: auto;
    }
    .toast p {
      flex: auto;
      margin: 0;
    }
    @media print {
      * {
        display: none !important;
      }
    }
  `,
];
