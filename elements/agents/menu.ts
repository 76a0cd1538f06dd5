import { css, html, type LitElement, nothing, type TemplateResult } from "lit";
import { ref } from "lit/directives/ref.js";
import type { LinkedGrant } from "../../src/page/session.js";
import "../activity/define.js";
import { ensureAddress, shownAddress } from "../direct-agents/addresses.js";
import {
  addressButton,
  questionStyles,
  revokeButton,
  revokeQuestion,
} from "../direct-agents/agent-actions.js";
import "../permissions/define.js";
import type { Controllers } from "../root/controllers.js";
import { unpin } from "../root/unpin.js";
import { labelOfPin, nameOf } from "../shared/agent.js";
import { ignoreDoubleClicks } from "../shared/double-clicks.js";
import { BAR_PARTS } from "../shared/parts.js";
import { translator } from "../shared/translate.js";
import { menuStrings } from "./list-strings.js";

export const styles = [
  questionStyles,
  css`
    dl {
      display: grid;
      grid-template-columns: auto 1fr;
      gap: var(--_space) calc(var(--_space) * 4);
    }
    .menu .row {
      flex-wrap: wrap;
    }
    .menu .row .grow {
      flex: auto;
    }
    details {
      border-block-end: var(--_line);
    }
    details:first-child {
      border-block-start: var(--_line);
    }
    details[open] {
      padding-block-end: calc(var(--_space) * 3);
    }
    summary {
      padding-block: calc((var(--_control) - 1lh) / 2);
      cursor: pointer;
    }
    [popover]:has(details[open]) {
      inline-size: var(--apc-panel-width, 380px);
    }
  `,
];

const guard = (menu?: Element): void => menu && ignoreDoubleClicks(menu);

/** The grant and the section that were opened last in each bar. */
const opened = new WeakMap<Element, string>();

/** A section's element exists only while it is open, so that it loads and fetches nothing before. */
function renderSection(host: LitElement, grantId: string, name: "permissions" | "activity"): unknown {
  const key = `${grantId} ${name}`;
  const isOpen = opened.get(host) === key;
  const toggle = (event: Event): void => {
    event.preventDefault();
    opened.set(host, isOpen ? "" : key);
    host.requestUpdate();
  };
  const content =
    name === "activity"
      ? html`<apc-activity grant=${grantId} exportparts=${BAR_PARTS}></apc-activity>`
      : html`<apc-permissions grant=${grantId} exportparts=${BAR_PARTS}></apc-permissions>`;
  return html`<details part="details" ?open=${isOpen}>
    <summary part="summary" @click=${toggle}>${translator(host, menuStrings)(`open_${name}`)}</summary>
    ${isOpen ? content : nothing}
  </details>`;
}

/** What an agent's menu holds. */
export function renderMenu(
  host: LitElement,
  { notices, editPin }: Pick<Controllers, "notices" | "editPin">,
  grant: LinkedGrant,
  status: string,
): TemplateResult {
  const t = translator(host, menuStrings);
  const name = nameOf(host, grant.agent);
  const { pin, scope, link, id: grantId } = grant;
  const fact = (key: keyof typeof menuStrings, value?: string | null): unknown =>
    value &&
    html`<dt class="muted" part="fact-name">${t(key)}</dt>
      <dd part="fact-value" dir="auto">${value}</dd>`;
  // The pressed button is about to go, and focus must not fall to the page's start.
  const leave = (event: Event, next: string): void => {
    (event.target as Element).closest<HTMLElement>("[popover]")!.hidePopover();
    host.shadowRoot!.querySelector<HTMLElement>(next)?.focus();
  };
  const onUnpin = (event: Event): void => {
    leave(event, `[data-grant="${CSS.escape(grantId)}"]`);
    unpin(host, grant, notices);
  };
  const edit = (event: Event): void => {
    leave(event, `[data-grant="${CSS.escape(grantId)}"]`);
    editPin(grantId);
  };
  const { grants } = grant.agent;
  const paths = grants.map(
    ({ path, dock }) => t(`path_${path}`) + (dock ? ` (${new URL(dock.hub).host})` : ""),
  );
  const unlink = (event: Event): void => {
    leave(event, "[part=add-button]");
    void notices.attempt(link.request("unlink", { grantId }), t("unlinked", { name }));
  };
  const revoke = (event: Event): void => {
    leave(event, "[part=add-button]");
    void notices.attempt(link.request("revoke", { grantId }), t("revoked", { name }));
  };
  const connect = (event: Event): void => {
    leave(event, "[part=add-button]");
    const panel = host.shadowRoot!.getElementById("panel")!;
    const show = (): void => {
      shownAddress.set(panel, grantId);
      panel.showPopover();
    };
    void notices.attempt(ensureAddress(grant).then(show));
  };
  const buttons = html`<div class="row">
    ${addressButton(host, grant, connect)}
    <button class="outlined grow" part="button" ?hidden=${!pin} @click=${edit}>${t("menuEdit")}</button>
    <button class="outlined grow" part="button" ?hidden=${!pin} @click=${onUnpin}>${t("unpin")}</button>
    <button class="outlined grow" part="button" ?hidden=${grants.length < 2} @click=${unlink}>
      ${t("unlink")}
    </button>
    ${revokeButton(host, grant, "grow")}
  </div>`;
  return html`<div class="stack" ${ref(guard)}>
    <div>
      <h2 part="heading" dir="auto">${name}</h2>
      <p class="muted" part="hint">${status}</p>
    </div>
    <dl part="facts">
      ${fact("factPin", pin && labelOfPin(pin))} ${fact("factPath", paths.join(", "))}
      ${fact("factScope", link.state?.scopes.find(({ id }) => id === scope)?.label ?? scope)}
    </dl>
    <div>${renderSection(host, grantId, "permissions")}${renderSection(host, grantId, "activity")}</div>
    <p class="muted" part="hint">${t("menuHint")}</p>
    ${revokeQuestion(host, grant, revoke) ?? buttons}
  </div>`;
}
