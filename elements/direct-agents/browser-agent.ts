import { html, nothing } from "lit";
import type { Link } from "../../src/page/link.js";
import { failureText, translator } from "../shared/translate.js";
import { browserAgentStrings } from "./strings.js";

/** What the panel says of the `webmcp` transport, whose one agent is let in and never made. */
export function renderBrowserAgent(
  host: Element,
  link: Link,
  attempt: (work: () => Promise<unknown>) => unknown,
): unknown {
  const t = translator(host, browserAgentStrings);
  const { state, reason } = link;
  const isOut = state?.agents.length === 0;
  const admit = html`<button
    class="outlined"
    part="button"
    @click=${() => attempt(() => link.request("admit-browser", {}))}
  >
    ${t("admitBrowser")}
  </button>`;
  return html`<div class="stack tight">
    <h2 part="heading" tabindex="-1">${t("browserHeading")}</h2>
    <p class="muted" part="hint" role="status">
      ${reason ? failureText(host, { code: reason.error, message: reason.message }) : state && t(isOut ? "browserIsOut" : "browserIsIn")}
    </p>
    ${isOut ? admit : nothing}
  </div>`;
}
