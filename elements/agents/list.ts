import { css, html, type LitElement } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { retryLoads } from "../../src/page/lazy.js";
import type { Presence } from "../../src/page/presence.js";
import type { LinkedGrant, PageSession } from "../../src/page/session.js";
import type { Controllers } from "../root/controllers.js";
import { mainGrant, nameOf } from "../shared/agent.js";
import { icon } from "../shared/icon.js";
import { LazyView } from "../shared/lazy-view.js";
import { markStyles, renderMark } from "../shared/mark.js";
import { tendWhileOpen } from "../shared/popover.js";
import { translator } from "../shared/translate.js";
import { textStyles } from "../shared/text-styles.js";
import { agentListStrings } from "./list-strings.js";

const EYE = "M1.5 8Q4 3.5 8 3.5T14.5 8Q12 12.5 8 12.5T1.5 8m4.7 0a1.8 1.8 0 1 0 0-.01";
const SLASH = "M3 13.5l10-11";
const CHEVRON = "m5 6.5 3 3 3-3";

const styles = css`
  .agent {
    display: flex;
    align-items: center;
  }
  .bar:not(:has(.crowded)) {
    flex-wrap: nowrap;
  }
  /* Three to a line, in columns, with the two buttons in the last place. */
  .bar:has(.many) {
    display: grid;
    grid-template-columns: auto repeat(6, minmax(0, auto));
  }
  .bar:has(.many) > slot {
    display: flex;
  }
  .many {
    grid-column: span 2;
  }
  .many:nth-child(3n + 1 of .many) {
    grid-column: 2 / span 2;
  }
  .many ~ button {
    grid-column: 7;
    justify-self: start;
  }
  .many ~ [role="switch"] {
    grid-column: 6;
    justify-self: end;
  }
  .summary {
    display: grid;
    flex: initial;
    /* Not by its text, so that a change of status does not move a mark from under the pointer. */
    grid-template-columns: minmax(0, var(--apc-name-width, 104px)) auto;
    padding-inline: var(--_space);
    text-align: start;
  }
  .summary span span {
    display: block;
    overflow: hidden;
    line-height: 1.2;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .summary .muted {
    font-size: var(--apc-small-font-size, 11px);
    font-weight: normal;
  }
  .summary svg,
  [role="switch"] {
    color: var(--_muted);
  }
  .away .mark {
    --_tint: var(--_muted);
  }
  .menu {
    inline-size: var(--apc-menu-width, 260px);
  }
  @media (max-width: 640px) {
    /* With no name between them, this shows which mark a menu belongs to. */
    .crowded {
      margin: calc(var(--_space) / 2);
      border-radius: var(--_radius);
      background: var(--_fill);
    }
    .crowded .summary {
      display: flex;
    }
    .crowded .summary > span {
      position: absolute;
      clip-path: inset(50%);
      inline-size: 0;
      overflow: hidden;
    }
  }
`;

/** What an agent is doing, as the key of a string. */
function statusOf(presence: Presence, grant: LinkedGrant): keyof typeof agentListStrings {
  const { waiting, calls } = presence.of(grant.id);
  if (grant.link.status === "offline" || grant.link.status === "unavailable") return "statusOffline";
  if (grant.status === "in_flight" || grant.status === "handoff") return "statusPairing";
  if (!grant.connectedAt) return "statusUnconnected";
  if (calls.size > 0) return "statusCalling";
  if (grant.pin?.failed) return "statusFailed";
  if (waiting && grant.path !== "dock") return "statusWaiting";
  return grant.pin ? (grant.pin.read ? "statusRead" : "statusUnread") : "statusIdle";
}

type Needs = Pick<Controllers, "presence" | "gestures" | "notices" | "editPin">;

/** The part of the bar that exists only once there is an agent. */
export class AgentList {
  readonly styles = [markStyles, textStyles, styles];
  #host: LitElement;
  #t;
  #menu: LazyView<typeof import("./menu.js")>;
  #wantsMenu = false;

  constructor(host: LitElement) {
    this.#host = host;
    this.#t = translator(host, agentListStrings);
    this.#menu = new LazyView(host, () => import("./menu.js"));
  }

  render(session: PageSession, needs: Needs): unknown {
    const links = [...new Set(session.grants.map(({ link }) => link))];
    if (this.#wantsMenu) this.#menu.get();
    const shared = links.some((link) => link.state?.viewShared);
    const label = this.#t("shareView", { count: session.agents.length });
    const toggle = (): unknown =>
      needs.notices.attempt(
        Promise.all(links.map((link) => link.request("share-view", { shared: !shared }))),
      );
    const grants = session.agents.flatMap((agent) => mainGrant(session, agent) ?? []);
    // By agent, so that an open menu never comes to stand for another.
    const rows = repeat(
      grants,
      ({ agent }) => agent.id,
      (grant) => this.#agent(session, needs, grant),
    );
    return html`${rows}
      <button
        part="share-button"
        role="switch"
        aria-checked=${shared}
        aria-label=${label}
        title=${label}
        @click=${toggle}
      >
        ${icon(shared ? EYE : EYE + SLASH)}
      </button>`;
  }

  #agent(session: PageSession, needs: Needs, grant: LinkedGrant): unknown {
    const name = nameOf(this.#host, grant.agent);
    const state = statusOf(needs.presence, grant);
    const status = this.#t(state);
    const isAway = state === "statusOffline" || state === "statusPairing";
    const id = `menu-${session.grants.indexOf(grant)}`;
    const { length: count } = session.agents;
    return html`<div
      class="agent ${count > 1 ? "crowded" : ""} ${count > 3 ? "many" : ""} ${isAway ? "away" : ""}"
      part="agent"
    >
      ${renderMark(this.#host, needs, grant)}
      <button class="summary" part="agent-button" popovertarget=${id}>
        <span>
          <span part="agent-name" dir="auto">${name}</span>
          <span class="muted" part="agent-status">${status}</span>
        </span>
        ${icon(CHEVRON)}
      </button>
      <div
        id=${id}
        class="menu card"
        part="menu"
        popover
        role="dialog"
        aria-label=${name}
        @beforetoggle=${this.#onToggle}
      >
        ${this.#menu.notice() ?? this.#menu.value?.renderMenu(this.#host, needs, grant, status)}
      </div>
    </div>`;
  }

  #onToggle = (event: ToggleEvent): void => {
    tendWhileOpen(event);
    this.#wantsMenu = true;
    retryLoads();
    this.#host.requestUpdate();
  };
}
