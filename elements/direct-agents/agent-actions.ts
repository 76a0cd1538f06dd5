// What both an agent's menu and the connect panel offer: its address, and Revoke, which asks first.
import { css, html, type LitElement, nothing, type TemplateResult } from "lit";
import type { LinkedGrant } from "../../src/page/session.js";
import { nameOf } from "../shared/agent.js";
import { translator } from "../shared/translate.js";
import { agentActionStrings } from "./action-strings.js";
import { addressOf, needsAddress } from "./addresses.js";

export const questionStyles = css`
  .question {
    padding: calc(var(--_space) * 3);
    border-radius: var(--_radius);
    background: var(--_fill);
  }
  .question .outlined {
    background: var(--_surface);
  }
`;

/** The grant that each element asks about. */
const asked = new WeakMap<Element, string>();

export function addressButton(host: Element, grant: LinkedGrant, show: (event: Event) => unknown): unknown {
  if (!needsAddress(grant)) return nothing;
  const t = translator(host, agentActionStrings);
  return html`<button class="outlined grow" part="button" @click=${show}>
    ${t(addressOf(grant.id) ? "showAddress" : "renewAddress")}
  </button>`;
}

async function setQuestion(host: LitElement, grantId: string, focus?: string): Promise<void> {
  asked.set(host, grantId);
  host.requestUpdate();
  await host.updateComplete;
  if (focus) host.shadowRoot!.querySelector<HTMLElement>(focus)?.focus();
}

export function revokeButton(host: LitElement, { id }: LinkedGrant, look = ""): TemplateResult {
  const ask = (event: Event): void => {
    const popover = event.composedPath().find((node) => (node as HTMLElement).popover === "auto");
    popover?.addEventListener("beforetoggle", () => void setQuestion(host, ""), { once: true });
    void setQuestion(host, id, ".question button");
  };
  return html`<button
    class="outlined danger ${look}"
    part="button danger-button"
    data-revoke=${id}
    @click=${ask}
  >
    ${translator(host, agentActionStrings)("revoke")}
  </button>`;
}

/** Undefined unless the person has pressed this grant's Revoke. */
export function revokeQuestion(
  host: LitElement,
  { id, agent }: LinkedGrant,
  revoke: (event: Event) => unknown,
): TemplateResult | undefined {
  if (asked.get(host) !== id) return undefined;
  const t = translator(host, agentActionStrings);
  const cancel = (): unknown => setQuestion(host, "", `[data-revoke="${CSS.escape(id)}"]`);
  return html`<div class="question stack" part="question" role="group" aria-labelledby="question">
    <p id="question" part="message">${t("revokeQuestion", { name: nameOf(host, agent) })}</p>
    <div class="row">
      <button class="outlined grow" part="button" @click=${cancel}>${t("revokeCancel")}</button>
      <button class="outlined grow danger" part="button danger-button" @click=${revoke}>
        ${t("revoke")}
      </button>
    </div>
  </div>`;
}
