// What waits for the person: requests to connect, and pairings that need their code.
import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { repeat } from "lit/directives/repeat.js";
import type {
  AppLabel,
  ApprovedRequest,
  ConnectRequestState,
  DockAgentState,
  EndingState,
  PairingState,
} from "../../src/protocol/dock-owner.js";
import { icon } from "../shared/icon.js";
import { type DockController, hostOf, submitted } from "./controller.js";
import { policyList, proposalCard, sendCard } from "./page-cards.js";

const ALERT = "M8 2 1.5 13.5h13zM8 6.5v3M8 11.5v.01";

export function trustChip({ t }: DockController, { verified }: AppLabel): TemplateResult {
  return html`<span class="chip ${verified ? "good" : "wary"}" part="chip"
    >${t(verified ? "dockVerified" : "dockUnverified")}</span
  >`;
}

/** The host comes first, since it is the one thing that an app cannot choose freely. */
function identity(dock: DockController, app: AppLabel): TemplateResult {
  return html`<div class="stack tight">
    <div class="row wrap">
      <h2 class="host" part="heading" dir="ltr">${hostOf(app)}</h2>
      ${trustChip(dock, app)}
    </div>
    <p class="muted" part="hint">${app.verified ? app.name : dock.t("dockClaims", { app: app.name })}</p>
  </div>`;
}

function warning({ t }: DockController, name: string): TemplateResult {
  return html`<div class="warning row" part="warning">
    ${icon(ALERT)}
    <p part="text">${t("dockWarning", { name })}</p>
  </div>`;
}

/** The browser runs it down, so the page keeps no timer. */
function countdown(id: string, ms = 0): unknown {
  return guard(
    [id],
    () => html`<div class="countdown" part="countdown" style="animation-duration:${ms}ms"></div>`,
  );
}

function readerCard(
  dock: DockController,
  { id, agent, check, expiresInMs }: ConnectRequestState,
): TemplateResult {
  const { t, hub } = dock;
  const answer = (type: "approve-reader" | "deny-connect") => () =>
    dock.attempt(id, () => hub.send(type, { request: id }));
  return html`<section class="card request stack" part="request" aria-label=${t("dockReader")}>
    <h2 part="heading">${t("dockReader")}</h2>
    <p part="text">${t("dockReaderAsks", { name: dock.nameOf(agent) })}</p>
    <p class="check" part="text" dir="ltr">${check}</p>
    ${dock.failureAt(id)}
    <div class="row wrap">
      <button
        class="primary"
        part="button primary-button"
        aria-disabled=${dock.isBusy(id)}
        @click=${answer("approve-reader")}
      >
        ${t("dockConnect")}
      </button>
      <button class="outlined" part="button" @click=${answer("deny-connect")}>${t("dockDeny")}</button>
    </div>
    ${countdown(id, expiresInMs)}
  </section>`;
}

function requestCard(
  dock: DockController,
  { id, agent, app, warn, expiresInMs }: ConnectRequestState,
): TemplateResult {
  const { t, hub } = dock;
  const name = dock.nameOf(agent);
  const deny = (): unknown => dock.attempt(id, () => hub.send("deny-connect", { request: id }));
  const approve = (): unknown =>
    dock.attempt(id, async () => {
      const { url } = await hub.send("approve-connect", { request: id, acceptWarning: warn });
      dock.sentTo = { agent, origin: app.origin, url };
      open(url, "_blank", "noopener");
    });
  const button = (label: string, isDefault: boolean, click: () => unknown): TemplateResult =>
    html`<button
      class=${isDefault ? "primary" : "outlined"}
      part="button ${isDefault ? "primary-button" : ""}"
      aria-disabled=${dock.isBusy(id)}
      @click=${click}
    >
      ${label}
    </button>`;
  return html`<section class="card request stack" part="request" aria-label=${hostOf(app)}>
    ${identity(dock, app)}
    <p part="text">${t("dockWantsToPair", { name })}</p>
    ${warn ? warning(dock, name) : nothing} ${dock.failureAt(id)}
    <div class="row wrap">
      ${warn ? [button(t("dockDeny"), true, deny), button(t("dockConnectAnyway"), false, approve)] : [button(t("dockConnect"), true, approve), button(t("dockDeny"), false, deny)]}
    </div>
    ${countdown(id, expiresInMs)}
  </section>`;
}

function codeCard(
  dock: DockController,
  agent: DockAgentState,
  { id, app, warn, policy, expiresInMs }: PairingState,
): TemplateResult {
  const { t, hub } = dock;
  const name = dock.nameOf(agent);
  const pair = submitted(async (code, form) => {
    await dock.attempt(id, () => hub.send("enter-code", { pairing: id, code, acceptWarning: warn }));
    form.querySelector("input")!.select();
  });
  return html`<form class="card request stack" part="request" aria-label=${hostOf(app)} @submit=${pair}>
    ${identity(dock, app)} ${warn ? warning(dock, name) : nothing} ${policy && policyList(dock, policy)}
    <p part="text">${t("dockTypeCode", { name })}</p>
    <div class="row wrap">
      <input
        class="pairing-code"
        part="field"
        dir="ltr"
        aria-label=${t("dockCodeLabel")}
        placeholder="•••-•••"
        autocomplete="off"
        autocapitalize="characters"
        spellcheck="false"
        required
      />
      <button class="primary" part="button primary-button" aria-disabled=${dock.isBusy(id)}>
        ${t("dockPair")}
      </button>
      <button
        class="outlined"
        part="button"
        type="button"
        @click=${() => dock.attempt(id, () => hub.send("unpair", { pairing: id }))}
      >
        ${t("dockDeny")}
      </button>
    </div>
    ${dock.failureAt(id)}
    <p class="muted" part="hint">${t("dockOwnCodeOnly")}</p>
    ${countdown(id, expiresInMs)}
  </form>`;
}

function continueCard(
  dock: DockController,
  { id, agent, origin, expiresInMs }: ApprovedRequest,
): TemplateResult {
  const { sentTo, t, hub } = dock;
  const host = hostOf({ origin });
  const url = sentTo?.agent === agent && sentTo.origin === origin && sentTo.url;
  const cancel = (): unknown => dock.attempt(id, () => hub.send("deny-connect", { request: id }));
  return html`<section class="card request stack" part="request" aria-label=${host}>
    <h2 part="heading">${t("dockContinueIn", { host })}</h2>
    <p class="muted" part="hint">
      ${t("dockContinueHint", { name: dock.nameOf(agent) })} ${url ? t("dockNoTab") : nothing}
    </p>
    ${dock.failureAt(id)}
    <div class="row wrap">
      ${url ? html`<a class="button outlined" part="link" href=${url} target="_blank" rel="noopener">${t("dockOpenApp")}</a>` : nothing}
      <button class="outlined" part="button" @click=${cancel}>${t("dockCancel")}</button>
    </div>
    ${countdown(id, expiresInMs)}
  </section>`;
}

function endingCard(dock: DockController, { id, agent, kind, origin, reason }: EndingState): TemplateResult {
  const { t, hub } = dock;
  const app = kind === "reader" ? t("dockReader") : hostOf({ origin });
  const dismiss = (): unknown => dock.attempt(id, () => hub.send("dismiss-ending", { ending: id }));
  return html`<section class="card ending row" part="ending" aria-label=${app}>
    <p class="grow" part="text">${t(`dockEnding_${reason}`, { app, name: dock.nameOf(agent) })}</p>
    <button class="outlined" part="button" @click=${dismiss}>${t("dockDismiss")}</button>
  </section>`;
}

export function renderInbox(dock: DockController): TemplateResult {
  const { agents, requests, approved = [], endings = [] } = dock.state;
  const cards = [
    ...agents.flatMap((agent) =>
      agent.pairings
        .filter(({ status }) => status === "pending")
        .map((pairing) => ({ id: pairing.id, card: codeCard(dock, agent, pairing) })),
    ),
    ...agents.flatMap((agent) =>
      agent.pairings
        .filter(({ proposal }) => proposal)
        .map((pairing) => ({
          id: pairing.id,
          card: proposalCard(dock, agent, pairing, identity(dock, pairing.app)),
        })),
    ),
    ...endings.map((ending) => ({ id: `${ending.id} ended`, card: endingCard(dock, ending) })),
    ...approved.map((request) => ({ id: request.id, card: continueCard(dock, request) })),
    // New ones come last, so that a button never moves under the pointer.
    ...requests.map((request) => ({
      id: request.id,
      card: (request.check ? readerCard : requestCard)(dock, request),
    })),
  ];
  const isShown = (place: string): boolean => [...agents, ...cards].some(({ id }) => id === place);
  return html`<div class="inbox stack" aria-live="polite">
    ${dock.failureAt((place) => !isShown(place))}${sendCard(dock)}${repeat(
      cards,
      ({ id }) => id,
      ({ card }) => card,
    )}
  </div>`;
}
