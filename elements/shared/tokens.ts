import { css } from "lit";

/** Each public `--apc-` token is read once, here or where its only user is styled, into a private name. */
export const tokens = css`
  :host {
    --_surface: var(--apc-surface, light-dark(#fff, #1c1d21));
    --_text: var(--apc-text, light-dark(#1a1b1f, #ececef));
    --_muted: var(--apc-muted, light-dark(#61646d, #a2a5ae));
    --_border: var(--apc-border, light-dark(#dfe0e5, #383a41));
    --_fill: var(--apc-fill, light-dark(#f3f4f6, #292a30));
    --_accent: var(--apc-accent, light-dark(#4650dd, #9aa3ff));
    --_on-accent: var(--apc-on-accent, light-dark(#fff, #14151a));
    --_danger: var(--apc-danger, light-dark(#c22a2a, #ff9088));
    --_success: var(--apc-success, light-dark(#157a3c, #62d68c));
    --_shadow: var(--apc-shadow, 0 1px 2px #00000012, 0 6px 20px -4px #00000024);
    --_font: var(--apc-font-size, 13px) / var(--apc-line-height, 1.4) var(--apc-font, system-ui, sans-serif);
    --_space: var(--apc-space, 4px);
    --_radius: var(--apc-radius, 8px);
    --_line: var(--apc-border-width, 1px) solid var(--_border);
    --_ring: var(--apc-outline-width, 2px);
    --_control: var(--apc-control-size, 32px);
    --_duration: var(--apc-duration, 150ms);
  }
  @media (pointer: coarse) {
    :host {
      --_control: var(--apc-touch-size, 44px);
    }
  }
`;

/** The base of all that we draw. `.ui` undoes what the page would pass down by inheritance. */
export const controls = css`
  * {
    box-sizing: border-box;
  }
  :host([hidden]),
  [hidden] {
    display: none !important;
  }
  .ui {
    font: var(--_font);
    color: var(--_text);
    letter-spacing: normal;
    text-align: start;
    text-transform: none;
    text-indent: 0;
    white-space: normal;
  }
  /* A name, or English for want of a translation, keeps its own direction and the page's alignment. */
  p,
  h2,
  [dir="auto"] {
    unicode-bidi: plaintext;
    text-align: -webkit-match-parent;
    text-align: match-parent;
  }
  .card {
    background: var(--_surface);
    border: var(--_line);
    border-radius: calc(var(--_radius) * 1.5);
    box-shadow: var(--_shadow);
  }
  button,
  .button {
    display: inline-flex;
    flex: none;
    align-items: center;
    justify-content: center;
    gap: calc(var(--_space) * 1.5);
    min-inline-size: var(--_control);
    min-block-size: var(--_control);
    padding: 0 calc(var(--_space) * 2);
    border: 0;
    border-radius: var(--_radius);
    background: none;
    color: inherit;
    font: inherit;
    font-weight: var(--apc-font-weight, 500);
    text-decoration: none;
    cursor: pointer;
  }
  button:hover,
  .button:hover {
    background: var(--_fill);
  }
  .outlined {
    border: var(--_line);
    padding-inline: calc(var(--_space) * 3);
  }
  .failed {
    margin-top: 0;
  }
  :focus-visible {
    outline: var(--_ring) solid var(--_accent);
    outline-offset: calc(var(--_ring) / 2);
  }
  svg {
    flex: none;
    inline-size: var(--apc-icon-size, 16px);
    fill: none;
    stroke: currentColor;
    stroke-width: 1.5;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  @media (prefers-reduced-motion) {
    *,
    ::before,
    ::after {
      animation: none !important;
      transition: none !important;
    }
  }
`;
