import { html, nothing, type TemplateResult } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { MAX_NAME_LENGTH } from "../../src/protocol/constants.js";
import type { DockAgentState, PairingState, Pointing, RecentCall } from "../../src/protocol/dock-owner.js";
import { SEVERAL_KIND } from "../../src/protocol/pins.js";
import { UNMARKED_KIND } from "../../src/protocol/target.js";
import type { PetState } from "../pet/state.js";
import { petStrings } from "../pet/strings.js";
import { labelOf, tintOf } from "../shared/agent.js";
import { languageOf, translator } from "../shared/translate.js";
import { type DockController, hostOf, submitted } from "./controller.js";
import { trustChip } from "./inbox.js";
import { pet, type Pets } from "./pets.js";

export function statusOf(dock: DockController, agent: DockAgentState, pose: PetState): string {
  return translator(
    dock.host,
    petStrings,
  )(pose === "idle" && !agent.connected ? "petUnconnected" : `pet_${pose}`);
}

function pointingText({ t, host }: DockController, { app, target, count = 1, asOf }: Pointing): string {
  if (app.kind === "reader") return t("dockPointsAtPage");
  const where = app.verified ? app.name : hostOf(app);
  const several =
    count > 1 ? t("dockThings", { count }) : target?.kind === SEVERAL_KIND && t("dockSeveralThings");
  const unmarked = target?.kind === UNMARKED_KIND && t("dockUnmarked");
  const text = target
    ? t("dockPointsAt", { target: several || unmarked || labelOf(target), app: where })
    : t("dockDroppedOn", { app: where });
  if (!asOf) return text;
  const isToday = new Date(asOf).toDateString() === new Date().toDateString();
  const clock = new Intl.DateTimeFormat(languageOf(host), {
    timeStyle: "short",
    dateStyle: isToday ? undefined : "medium",
  });
  return t(target ? "dockAsOf" : "dockAt", { text, time: clock.format(new Date(asOf)) });
}

function rotate(dock: DockController, agent: DockAgentState): void {
  const { t, hub } = dock;
  const { id } = agent;
  dock.ask({
    title: t("dockRotateTitle", { name: dock.nameOf(agent) }),
    text: t("dockRotateText"),
    action: t("dockRotate"),
    place: id,
    run: async () => dock.showAddress(id, (await hub.send("rotate-url", { agent: id })).mcpUrl),
  });
}

/** For an agent whose address went with a reload, or with Done. */
function addressOffer(dock: DockController, agent: DockAgentState): unknown {
  if (agent.connected) return nothing;
  return html`<div class="row wrap" part="setup">
    <p class="muted grow" part="hint">${dock.t("dockAddressLost")}</p>
    <button class="outlined" part="button" @click=${() => rotate(dock, agent)}>
      ${dock.t("dockGetAddress")}
    </button>
  </div>`;
}

function appRow(
  dock: DockController,
  agent: DockAgentState,
  { id, app, status, idle }: PairingState,
): TemplateResult {
  const { t, hub } = dock;
  const host = app.kind === "reader" ? t("dockReader") : hostOf(app);
  const isLive = status === "paired" || status === "connecting";
  const run = (): Promise<unknown> => hub.send("unpair", { pairing: id });
  const unpair = (): unknown =>
    isLive
      ? dock.ask({
          title: t("dockUnpairLabel", { host }),
          text: t("dockUnpairText", { name: dock.nameOf(agent) }),
          action: t("dockUnpair"),
          place: agent.id,
          run,
        })
      : dock.attempt(agent.id, run);
  const standing = status === "paired" ? idle && t("dock_idle") : status !== "pending" && t(`dock_${status}`);
  return html`<li class="app row" part="app" data-status=${idle && isLive ? "idle" : status}>
    <span class="monogram" part="monogram" aria-hidden="true">${app.name.match(/[\p{L}\p{N}]/u)?.[0]}</span>
    <div class="grow">
      ${
        app.kind === "reader"
          ? html`<b part="text">${host}</b>`
          : html`<div class="row wrap">
              <a part="app-name" href=${app.origin} target="_blank" rel="noopener" dir="auto"
                >${app.verified ? app.name : host}</a
              >${trustChip(dock, app)}
            </div>`
      }
      <p class="muted" part="hint">
        ${standing || (app.kind === "reader" ? t("dockReaderRow") : app.verified ? host : t("dockClaims", { app: app.name }))}
      </p>
    </div>
    <button
      class="muted"
      part="button"
      aria-label=${t(isLive ? "dockUnpairLabel" : "dockClearLabel", { host })}
      @click=${unpair}
    >
      ${t(isLive ? "dockUnpair" : "dockClear")}
    </button>
  </li>`;
}

function appList(dock: DockController, agent: DockAgentState): TemplateResult {
  const { t, hub } = dock;
  const pairings = agent.pairings.filter(({ status }) => status !== "pending");
  const connect = submitted((address, form) =>
    dock.attempt(agent.id, async () => {
      await hub.send("request-connect", { agent: agent.id, address });
      form.reset();
      await dock.focus(".inbox .request:last-child button");
    }),
  );
  return html`<div class="stack tight">
    <h3 part="heading">${t("dockApps")}</h3>
    ${
      pairings.length > 0
        ? html`<ul>
            ${repeat(
              pairings,
              ({ id }) => id,
              (pairing) => appRow(dock, agent, pairing),
            )}
          </ul>`
        : html`<p class="muted" part="hint">${t("dockNoApps")}</p>`
    }
    <form class="row address" @submit=${connect}>
      <input
        class="grow"
        part="field"
        dir="ltr"
        inputmode="url"
        autocomplete="off"
        autocapitalize="none"
        spellcheck="false"
        required
        aria-label=${t("dockAddressLabel")}
        placeholder="shop.example"
      />
      <button class="outlined" part="button" aria-disabled=${dock.isBusy(agent.id)}>
        ${t("dockConnectApp")}
      </button>
    </form>
  </div>`;
}

function callList(dock: DockController, { calls, pairings }: DockAgentState): unknown {
  if (calls.length === 0) return nothing;
  const clock = new Intl.DateTimeFormat(languageOf(dock.host), { timeStyle: "medium" });
  const row = ({ at, tool, app: appId, outcome }: RecentCall): TemplateResult => {
    const app = pairings.find((pairing) => pairing.app.id === appId)?.app;
    return html`<li class="call" part="call">
      <time class="muted" part="hint" datetime=${at}>${clock.format(new Date(at))}</time>
      <span class="tool" part="tool" dir="ltr">${tool}</span>
      <span class="muted" part="hint" dir="auto"
        >${app && app.kind !== "reader" ? (app.verified ? app.name : hostOf(app)) : appId}</span
      >
      ${outcome === "ok" ? nothing : html`<span class="chip wary" part="chip">${outcome}</span>`}
    </li>`;
  };
  return html`<details part="details">
    <summary part="summary">${dock.t("dockCalls", { count: calls.length })}</summary>
    <ul>
      ${calls.map(row)}
    </ul>
  </details>`;
}

function footer(dock: DockController, agent: DockAgentState): TemplateResult {
  const { t, hub } = dock;
  const { id } = agent;
  const name = dock.nameOf(agent);
  const remove = (): void =>
    dock.ask({
      title: t("dockRemoveTitle", { name }),
      text: t("dockRemoveText"),
      action: t("dockRemove"),
      place: id,
      run: () => hub.send("remove-agent", { agent: id }).then(() => dock.focus("h1")),
    });
  return html`<div class="row wrap manage" part="footer">
    <button part="button" @click=${() => rotate(dock, agent)}>${t("dockRotate")}</button>
    <button part="button" @click=${remove}>${t("dockRemove")}</button>
  </div>`;
}

export function agentCard(
  dock: DockController,
  pets: Pets,
  agent: DockAgentState,
  setup: unknown,
): TemplateResult {
  const { t, hub } = dock;
  const name = dock.nameOf(agent);
  const pose = pets.poseOf(agent);
  const rename = async ({ target }: Event): Promise<void> => {
    const field = target as HTMLInputElement;
    await dock.attempt(agent.id, () => hub.send("rename-agent", { agent: agent.id, name: field.value }));
    field.value = dock.state.agents.find(({ id }) => id === agent.id)?.name ?? "";
  };
  return html`<section
    class="card agent"
    part="agent"
    data-agent=${agent.id}
    data-tint=${tintOf(agent)}
    aria-label=${name}
  >
    <div class="stage" part="stage">
      ${pets.handle(agent, pet(tintOf(agent), pose))}
      <p class="drag-hint" part="hint">${t("dockDragHint")}</p>
    </div>
    <div class="about">
      <input
        class="name"
        part="field"
        dir="auto"
        maxlength=${MAX_NAME_LENGTH}
        autocomplete="off"
        aria-label=${t("dockRename", { name })}
        placeholder=${name}
        .value=${agent.name ?? ""}
        @change=${rename}
      />
      <p class="status muted" part="status" data-connected=${agent.connected && !hub.offline}>
        ${statusOf(dock, agent, pose)}
      </p>
      ${agent.pointing ? html`<p class="pointing" part="status">${pointingText(dock, agent.pointing)}</p>` : nothing}
    </div>
    <div class="body stack">
      ${setup ?? addressOffer(dock, agent)} ${appList(dock, agent)} ${dock.failureAt(agent.id)}
      ${callList(dock, agent)} ${footer(dock, agent)}
    </div>
  </section>`;
}
