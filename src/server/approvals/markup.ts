import { html, raw } from "hono/html";
import type { Approval, DisplayedField } from "../../protocol/actions.js";
import type { Failure } from "../../protocol/errors.js";
import type { Target } from "../../protocol/target.js";
import { exactJson, printable } from "../../protocol/text.js";
import { SCRIPT } from "./script.js";
import type { Strings } from "./strings.js";

const STYLES = `
:root { color-scheme: light dark; --muted: light-dark(#61646d, #a2a5ae); --line: 1px solid light-dark(#dfe0e5, #383a41); --fill: light-dark(#f3f4f6, #292a30); }
* { box-sizing: border-box; }
body { max-width: 640px; margin: 0 auto; padding: 48px 16px; font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere;
  background: light-dark(#f8f8fa, #131417); color: light-dark(#1a1b1f, #ececef); }
h1 { margin: 0; font-size: 26px; letter-spacing: -0.02em; }
h2 { margin: 0; font-size: 17px; font-weight: 400; }
p { margin: 4px 0; color: var(--muted); }
header { margin-bottom: 24px; }
article, .empty { margin: 12px 0; padding: 20px; border: var(--line); border-radius: 12px; }
article { background: light-dark(#fff, #1c1d21); overflow: hidden; }
.empty { padding: 40px 20px; border-style: dashed; text-align: center; }
main:has(button) .empty, main:has([role=alert]:not([hidden])) .empty { display: none; }
code, pre { font: 13px/1.5 ui-monospace, monospace; }
h2 code { font-size: 15px; font-weight: 600; }
dl { margin: 16px 0; }
dt { margin-top: 12px; font-size: 12px; font-weight: 600; color: var(--muted); }
dd { margin: 2px 0 0; }
pre { margin: 0; padding: 12px; border-radius: 8px; background: var(--fill); white-space: pre-wrap; }
footer { display: flex; gap: 8px; justify-content: end; }
button { min-width: 112px; min-height: 44px; border: var(--line); border-radius: 8px; background: none; color: inherit; font: inherit; font-weight: 600; cursor: pointer; }
button[value=yes] { border-color: transparent; background: light-dark(#c22a2a, #ff9088); color: light-dark(#fff, #14151a); }
button:disabled { opacity: 0.55; cursor: default; }
output { font-weight: 600; }
output, small { display: block; }
output { text-align: end; }
small { font-size: 13px; font-weight: 400; }
figure { margin: 16px 0; padding-inline-start: 12px; border-inline-start: 3px solid light-dark(#dfe0e5, #383a41); }
figcaption { font-size: 12px; font-weight: 600; color: var(--muted); }
figure b { display: block; font-size: 17px; }
figure dl { display: grid; grid-template-columns: fit-content(40%) 1fr; gap: 4px 16px; margin: 4px 0 0; }
figure :is(dt, dd) { margin: 0; font: inherit; white-space: pre-line; }
i { color: var(--muted); }
[role=alert], figure small { color: light-dark(#c22a2a, #ff9088); }
`;

export interface Shell {
  appName: string;
  strings: Strings;
  nonce: string;
}

function shell({ appName, strings, nonce }: Shell, content: unknown): string {
  return String(
    html`<!doctype html>
      <html lang="${strings.lang}">
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width" />
        <title>${strings.title} · ${appName}</title>
        <style nonce="${nonce}">
          ${raw(STYLES)}
        </style>
        <header>
          <p>${appName}</p>
          <h1>${strings.title}</h1>
          <p>${strings.lead}</p>
        </header>
        ${content}
      </html>`,
  );
}

export function refusalPage(page: Shell, reason: string): string {
  return shell(page, html`<main><p class="empty">${reason}</p></main>`);
}

export function approvalsPage(page: Shell, server: string, ticket: string): string {
  const { strings, nonce } = page;
  return shell(
    page,
    html`<main data-server="${server}" data-ticket="${ticket}" aria-live="polite">
        <p role="alert" hidden>${strings.disconnected}</p>
        <p class="empty">${strings.empty}</p>
        <div id="waiting"></div>
        <div id="ended"></div>
      </main>
      ${raw(`<script nonce="${nonce}">${SCRIPT}</script>`)}`,
  );
}

function keyOf({ kind, id, part, params }: Target): string {
  return [`${kind}:${id ?? ""}`, part, params && JSON.stringify(params)].filter(Boolean).join(" ");
}

/** A server tool has no page, and its arguments are only put in words. */
function displayOf({ display, appUrl }: Approval, strings: Strings): unknown {
  if (!display || display.targets.length + display.fields.length === 0) return "";
  const shown = (text: string): unknown =>
    text ? html`<bdi>${printable(text)}</bdi>` : html`<i>${strings.emptyValue}</i>`;
  const entry = ({ value, entered }: DisplayedField): unknown =>
    entered !== undefined &&
    html`<small
      >${entered === value ? strings.sendsEntry : [`${strings.replacesEntry} `, shown(entered)]}</small
    >`;
  const row = (field: DisplayedField): unknown =>
    html`<dt dir="auto">${printable(field.label)}</dt>
      <dd>${shown(field.value)}${entry(field)}</dd>`;
  return html`<figure>
    ${(appUrl || display.targets.length > 0) && html`<figcaption>${strings.onThePage}</figcaption>`}
    ${display.targets.map((text) => html`<b dir="auto">${printable(text)}</b>`)}
    ${display.fields.length > 0 && html`<dl>${display.fields.map(row)}</dl>`}
  </figure>`;
}

/** All of it but the name's grammar is an agent's or a page's own text, so nothing in it may be invisible. */
export function approvalCard(approval: Approval, strings: Strings): string {
  const { agentName, name, description, args, targets, appUrl } = approval;
  const row = (term: string, detail: unknown): unknown =>
    html`<dt>${term}</dt>
      <dd>${detail}</dd>`;
  const hasArguments = Object.keys(args).length > 0;
  return String(
    html`<article>
      <h2>
        <b><bdi>${printable(agentName ?? strings.unnamedAgent)}</bdi></b> ${strings.wantsToRun}
        <code>${name}</code>
      </h2>
      <p dir="auto">${printable(description)}</p>
      ${displayOf(approval, strings)}
      <dl>
        ${targets.length > 0 && row(strings.actsOn, html`<code>${targets.map(keyOf).join(", ")}</code>`)}
        ${appUrl && row(strings.screen, printable(appUrl))}
        ${row(strings.arguments, hasArguments ? html`<pre>${exactJson(args)}</pre>` : strings.none)}
      </dl>
      <footer>
        <button value="no">${strings.deny}</button>
        <button value="yes" disabled>${strings.approve}</button>
      </footer>
    </article>`,
  );
}

/** The page ends a call with these before it has sent anything. */
const NOT_RUN = ["left_screen", "load_failed", "not_submitted", "form_busy", "person_editing"];
/** The call was cut off, and the app may have gone on with it. */
const CUT_OFF = [
  "outcome_unknown",
  "cancelled",
  "revoked",
  "grant_ended",
  "permission_denied",
  "shutting_down",
];

/** What came of a call that was approved. */
export function resultText(
  { hasBegun, failure }: { hasBegun: boolean; failure?: Failure },
  strings: Strings,
): { ending: string; cause?: string } {
  if (!failure) return { ending: strings.done };
  if (!hasBegun || NOT_RUN.includes(failure.error)) return { ending: strings.notRun };
  if (CUT_OFF.includes(failure.error)) return { ending: strings.unknown };
  return { ending: strings.failed, cause: printable(failure.message) };
}

export function outcomeText(outcome: string, strings: Strings): string {
  const texts: Record<string, string> = {
    approved: strings.approved,
    denied: strings.denied,
    approval_expired: strings.expired,
    left_screen: strings.leftScreen,
  };
  return Object.hasOwn(texts, outcome) ? (texts[outcome] ?? "") : strings.withdrawn;
}
