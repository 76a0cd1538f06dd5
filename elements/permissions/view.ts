import { html, type LitElement, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { repeat } from "lit/directives/repeat.js";
import { lineage, matches } from "../../src/dom/tree.js";
import type { Link } from "../../src/page/link.js";
import type { LinkedGrant } from "../../src/page/session.js";
import { ALL_PERMITTED, type Pack, type PermissionsChange, SWITCHES } from "../../src/protocol/control.js";
import { groupBy } from "../../src/protocol/group-by.js";
import { panelStyles } from "../direct-agents/styles.js";
import { BackendWatch } from "../shared/backend-watch.js";
import type { RootContext } from "../shared/context.js";
import type { PanelView } from "../shared/panel.js";
import { listStyles } from "../shared/list-styles.js";
import { ignoreDoubleClicks } from "../shared/double-clicks.js";
import { titlesIn } from "../shared/titles.js";
import { nameOf } from "../shared/agent.js";
import { failureText, translator } from "../shared/translate.js";
import { textStyles } from "../shared/text-styles.js";
import { including, renderChips } from "./chips.js";
import { fillByPointing } from "./filling.js";
import { Offered } from "./offered.js";
import { Packs, type PackSurroundings } from "./packs.js";
import { permissionStrings } from "./strings.js";
import { permissionStyles } from "./styles.js";

/** All that `<apc-permissions>` shows. */
export class PermissionsView implements PanelView {
  readonly styles = [textStyles, panelStyles, listStyles, permissionStyles];

  #host: LitElement & { grant?: string };
  #t;
  #backends: BackendWatch<Packs>;
  #offered: Offered;
  #failure?: unknown;

  constructor(host: LitElement & { grant?: string }) {
    this.#host = host;
    this.#t = translator(host, permissionStrings);
    this.#backends = new BackendWatch(host, "packs-changed", (link) => new Packs(link));
    this.#offered = new Offered(host);
    ignoreDoubleClicks(host);
    // The app may have come to have other kinds and groups.
    this.#backends.onReturn(() => {
      this.#offered.refresh();
      for (const link of this.#backends.data.keys()) void this.#backends.refresh(link);
    });
  }

  render(context: RootContext): unknown {
    this.#backends.follow(context);
    this.#offered.look(context);
    const only = this.#host.grant?.trim();
    const grants = context.session.grants.filter(({ id, agent }) => id === (only || agent.grants[0]!.id));
    const failure = this.#failure ?? this.#backends.failure;
    return html`<div class="ui stack">
      ${failure ? html`<p class="danger" part="error" role="alert">${failureText(this.#host, failure)}</p>` : nothing}
      ${grants.length === 0 ? html`<p class="muted" part="hint">${this.#t("nobodyToPermit")}</p>` : nothing}
      ${[...groupBy(grants, ({ link }) => link)].map(([link, own]) => this.#backend(context, link, own))}
    </div>`;
  }

  #attempt = async (request?: Promise<unknown>): Promise<void> => {
    if (request)
      this.#failure = await request.then(
        () => undefined,
        (error: unknown) => error,
      );
    this.#host.requestUpdate();
    await this.#host.updateComplete;
    if (request) this.#host.shadowRoot!.querySelector("[role=alert]")?.scrollIntoView({ block: "nearest" });
  };

  #backend(context: RootContext, link: Link, grants: LinkedGrant[]): unknown {
    const packs = this.#backends.data.get(link);
    const { kinds, groups } = this.#offered;
    const groupKind = packs?.groupKind ?? context.root.groups?.kind;
    const resolved = [...context.declared.resolvers].map(([kind]) => kind);
    const fill = async (pack: Pack, click: MouseEvent): Promise<void> => {
      // A menu or a dialog around this would cover what the person wants to point at.
      const menu = lineage(this.#host).find((each) => matches(each, "[popover=''],[popover=auto]")) as
        HTMLElement | undefined;
      menu?.hidePopover();
      const controllers = context.controllers.value!;
      await fillByPointing(this.#host, context, grants[0]!, { ...pack, groupKind }, click);
      if (menu?.isConnected && !controllers.gestures.activeGrant) menu.showPopover();
    };
    const around = {
      t: this.#t,
      kinds,
      groups,
      groupKind,
      resolved,
      titleOf: titlesIn(context),
      attempt: this.#attempt,
      fill,
    };
    return html`${repeat(
      grants,
      ({ id }) => id,
      (grant) => this.#agent(grant, packs, around),
    )}
    ${packs?.render(around)}`;
  }

  #agent(
    { id: grantId, agent, link }: LinkedGrant,
    packs: Packs | undefined,
    around: PackSurroundings,
  ): unknown {
    const t = this.#t;
    const name = nameOf(this.#host, agent);
    const { permissions = ALL_PERMITTED } = agent;
    const { hiddenKinds } = permissions;
    const set = (change: PermissionsChange): Promise<void> =>
      this.#attempt(link.request("set-permissions", { grantId, change }));
    const active = packs?.all?.find(({ id }) => id === permissions.pack);
    const shortfall = active && packs!.shortfallOf(active, around);
    const switches = SWITCHES.map((each) => {
      const isMoot = each !== "access" && (!permissions.access || (each === "view" && !permissions.read));
      return html`<button
        class="switch ${isMoot ? "moot" : ""}"
        part="switch"
        role="switch"
        aria-checked=${permissions[each]}
        @click=${() => set({ [each]: !permissions[each] })}
      >
        ${t(`switch_${each}`)}<span class="track" part="switch-track"></span>
      </button>`;
    });
    return html`<div class="stack" role="group" aria-label=${name}>
      <div>
        ${this.#host.grant ? nothing : html`<h2><bdi part="heading">${name}</bdi></h2>`}${switches}
        ${link.state?.viewShared === false ? html`<p class="muted" part="hint">${t("viewOffForAll")}</p>` : nothing}
      </div>
      ${renderChips({
        label: t("kindsSeen"),
        role: "switch",
        options: including([], [...this.#offered.kinds, ...(packs?.kinds ?? []), ...hiddenKinds]),
        isOn: (kind) => !hiddenKinds.includes(kind),
        set: (kind, on) => set({ kinds: { [kind]: on } }),
      })}
      ${packs?.all && this.#packChoice(packs.all, permissions.pack, (pack) => set({ pack }))}
      ${shortfall ? html`<p class="danger" part="hint">${shortfall}</p>` : nothing}
    </div>`;
  }

  #packChoice(packs: Pack[], active: string | null, choose: (pack: string | null) => unknown): unknown {
    const t = this.#t;
    const option = (id: string, label: string): unknown =>
      html`<option value=${id} .selected=${live(id === (active ?? ""))}>${label}</option>`;
    return html`<label class="stack tight" part="label">
      ${t("activePack")}
      <select
        part="field"
        @change=${({ target }: Event) => choose((target as HTMLSelectElement).value || null)}
      >
        ${option("", t("noPack"))}
        ${packs.map(({ id, name, proposed }) => option(id, proposed ? t("proposedPack", { name }) : name))}
        ${active && !packs.some(({ id }) => id === active) ? option(active, t("lostPack")) : nothing}
      </select>
    </label>`;
  }
}
