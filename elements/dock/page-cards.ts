// What the dock shows for pages with no server: their policies, and the way to send one an agent without a drag.
import { html, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import type { PolicyInit, Risk } from "../../src/protocol/actions.js";
import type { DockDrop } from "../../src/protocol/dock.js";
import type { DockAgentState, PairingState } from "../../src/protocol/dock-owner.js";
import { SEND_FRAGMENT } from "../../src/protocol/dock-pages.js";
import { translator } from "../shared/translate.js";
import { type DockController, hostOf } from "./controller.js";
import { dockPageStrings } from "./strings.js";

/** What runs unasked comes first. */
const RISKS_SHOWN: Risk[] = ["write", "read", "destructive"];

export function policyList(
  { host }: DockController,
  { unknownTool, tools = {}, rateLimit }: PolicyInit,
): TemplateResult {
  const t = translator(host, dockPageStrings);
  const line = (risk: Risk): unknown => {
    const names = Object.keys(tools).filter((name) => tools[name] === risk);
    if (risk === unknownTool)
      names.push(t(Object.keys(tools).length > 0 ? "pagePolicyOthers" : "pagePolicyAll"));
    return names.length > 0
      ? html`<li part="rule">${t(`pagePolicy_${risk}`, { actions: names.join(", ") })}</li>`
      : nothing;
  };
  const limit = rateLimit?.perToolPerMin;
  return html`<div class="stack tight" part="policy">
    <p class="muted" part="hint">${t("pagePolicy")}</p>
    <ul class="stack tight">
      ${RISKS_SHOWN.map(line)}${limit ? html`<li part="rule">${t("pagePolicyRate", { limit })}</li>` : nothing}
    </ul>
  </div>`;
}

export function proposalCard(
  dock: DockController,
  agent: DockAgentState,
  { id, app, proposal }: PairingState,
  identity: unknown,
): unknown {
  if (!proposal) return nothing;
  const t = translator(dock.host, dockPageStrings);
  const answer = (accept: boolean) => (): unknown =>
    dock.attempt(id, () => dock.hub.send("answer-policy", { pairing: id, proposal: proposal.id, accept }));
  // Drawn anew for each proposal, so that a press that began on one cannot end on the next.
  return keyed(
    proposal.id,
    html`<section class="card request stack" part="request" aria-label=${hostOf(app)}>
      ${identity}
      <p part="text">${t("pagePolicyChanged", { name: dock.nameOf(agent) })}</p>
      ${policyList(dock, proposal.policy)} ${dock.failureAt(id)}
      <div class="row wrap">
        <button class="primary" part="button primary-button" @click=${answer(false)}>
          ${t("pagePolicyKeep")}
        </button>
        <button class="outlined" part="button" @click=${answer(true)}>${t("pagePolicyAccept")}</button>
      </div>
    </section>`,
  );
}

/** The origin of the page that opened this one to ask for an agent. */
function askingOrigin(): string | undefined {
  const key = SEND_FRAGMENT.slice(1, -1);
  const origin = new URLSearchParams(location.hash.slice(1)).get(key) ?? "";
  return /^https?:/.test(origin) && URL.canParse(origin) ? new URL(origin).origin : undefined;
}

export function sendCard(dock: DockController): unknown {
  const origin = askingOrigin();
  if (!origin) return nothing;
  const t = translator(dock.host, dockPageStrings);
  const { hub, agents } = dock.state;
  const asker = window.opener as Window | null;
  const dismiss = (): void => {
    history.replaceState(null, "", location.pathname);
    dock.update();
  };
  const send = ({ id: agent, ticket }: DockAgentState): void => {
    // The browser delivers it only if the page is of the origin that the card names.
    asker?.postMessage(JSON.stringify({ v: 1, agent, hub, ticket } satisfies DockDrop), origin);
    dismiss();
    void dock.focus("h1");
  };
  const button = (agent: DockAgentState): TemplateResult =>
    html`<button class="outlined" part="button" @click=${() => send(agent)}>${dock.nameOf(agent)}</button>`;
  return html`<section class="card request stack" part="request" aria-label=${hostOf({ origin })}>
    <h2 class="host" part="heading" dir="ltr">${hostOf({ origin })}</h2>
    <p part="text">${t(!asker ? "pageSendCut" : agents.length > 0 ? "pageSend" : "pageSendNobody")}</p>
    <div class="row wrap">
      ${asker ? agents.map(button) : nothing}
      <button part="button" @click=${dismiss}>${dock.t("dockDismiss")}</button>
    </div>
  </section>`;
}
