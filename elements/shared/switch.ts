import { css, html, type TemplateResult } from "lit";

export const switchStyles = css`
  .switch,
  .switch:hover {
    inline-size: 100%;
    justify-content: space-between;
    padding: 0;
    background: none;
    font-weight: inherit;
    text-align: start;
  }
  .track {
    display: flex;
    flex: none;
    inline-size: 2.4em;
    padding: 0.15em;
    border: var(--_line);
    border-color: transparent;
    border-radius: 1em;
    background: var(--_muted);
    transition: background var(--_duration);
  }
  .track::before {
    content: "";
    border: 0.5em solid var(--_surface);
    border-radius: 50%;
  }
  [aria-checked="true"] > .track {
    justify-content: end;
    background: var(--_accent);
  }
  .moot .track {
    opacity: 0.45;
  }
`;

/** `isMoot` says that another switch, which is off, overrides it. */
export function renderSwitch(
  label: string,
  isOn: boolean,
  toggle: () => unknown,
  isMoot = false,
): TemplateResult {
  return html`<button
    type="button"
    class="switch ${isMoot ? "moot" : ""}"
    part="switch"
    role="switch"
    aria-checked=${isOn}
    @click=${toggle}
  >
    ${label}<span class="track" part="switch-track"></span>
  </button>`;
}
