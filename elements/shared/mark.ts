import { css, html, nothing, type TemplateResult } from "lit";
import type { Presence } from "../../src/page/presence.js";
import type { LinkedGrant } from "../../src/page/session.js";
import { initialOf, nameOf, tintOf } from "./agent.js";
import { markStrings } from "./mark-strings.js";
import { translator } from "./translate.js";

const BADGE_LABELS = { unread: "badgeUnread", read: "badgeRead", failed: "badgeFailed" } as const;

/** What a mark shows besides its grant. */
export interface MarkState {
  presence: Presence;
  gestures: { readonly activeGrant?: string };
}

/**
 * An agent's mark, or with `isBadge` its pin's. The root finds it by its attributes, and handles its gestures.
 * The badges of a pin with several things each have a `number`.
 */
export function renderMark(
  host: Element,
  { presence, gestures }: MarkState,
  grant: LinkedGrant,
  isBadge = false,
  number?: number,
): TemplateResult {
  const { recent, finished } = presence.of(grant.id);
  const state = grant.pin?.failed ? "failed" : grant.pin?.read ? "read" : "unread";
  const key = number ? "badgeNumbered" : isBadge ? BADGE_LABELS[state] : "markLabel";
  const label = translator(host, markStrings)(key, { name: nameOf(host, grant.agent), number: number ?? 0 });
  return html`<button
    class="mark"
    part=${isBadge ? `mark badge ${state === "unread" ? "" : `${state}-badge`} ${number ? "numbered-badge" : ""}` : "mark"}
    data-apc-mark
    data-grant=${grant.id}
    data-apc-badge=${isBadge ? (state === "read" ? state : "unread") : nothing}
    data-tint=${tintOf(grant.agent)}
    data-pulse=${recent ? finished % 2 : nothing}
    data-initial=${number ?? initialOf(grant.agent)}
    data-number=${number ?? nothing}
    aria-pressed=${gestures.activeGrant === grant.id}
    aria-label=${label}
    title=${label}
  ></button>`;
}

/** Gives the keyboard to an agent's mark, in whichever of these elements shows it. */
export function focusMark(holders: Iterable<Element>, grantId: string): void {
  for (const { shadowRoot } of holders)
    shadowRoot!.querySelector<HTMLElement>(`[data-grant="${CSS.escape(grantId)}"]`)?.focus();
}

export const tintStyles = css`
  [data-tint] {
    --_tint: var(--apc-tint-1, var(--_accent));
  }
  [data-tint="2"] {
    --_tint: var(--apc-tint-2, light-dark(#0a7a6c, #4fd1bd));
  }
  [data-tint="3"] {
    --_tint: var(--apc-tint-3, light-dark(#b4500b, #f7ac62));
  }
  [data-tint="4"] {
    --_tint: var(--apc-tint-4, light-dark(#bd2a73, #f890c0));
  }
  [data-tint="5"] {
    --_tint: var(--apc-tint-5, light-dark(#0c6fb3, #6cc1f7));
  }
  [data-tint="6"] {
    --_tint: var(--apc-tint-6, light-dark(#7d3fcc, #c9a3fa));
  }
`;

/** The button is the area that takes a finger, and `::before` is the shape that is seen. */
const shapeStyles = css`
  .mark,
  .mark:hover {
    --_size: var(--apc-mark-size, 24px);
    padding: 0;
    background: none;
    cursor: grab;
    touch-action: none;
    user-select: none;
    -webkit-user-select: none;
  }
  .mark::before {
    content: attr(data-initial);
    display: grid;
    place-content: center;
    box-sizing: border-box;
    inline-size: var(--_size);
    block-size: var(--_size);
    border: calc(var(--_ring) * 0.75) solid var(--_tint);
    border-radius: var(--apc-mark-radius, 50% 50% 50% 12%);
    background: var(--_tint);
    color: var(--_on-accent);
    font-size: calc(var(--_size) / 2);
    font-weight: var(--apc-strong-weight, 600);
    transition: var(--_duration);
  }
  .mark[aria-pressed="true"]::before,
  [data-apc-badge="read"]::before {
    background: var(--_surface);
    color: var(--_tint);
  }
  [part~="failed-badge"]::before {
    border-color: var(--_danger);
    background: var(--_surface);
    color: var(--_danger);
  }
  .mark[aria-pressed="true"]::before {
    border-style: dashed;
  }
  .mark[data-number]:is(:hover, :focus-visible)::before {
    content: "×";
  }
  [data-pulse]::before {
    animation: pulse var(--apc-pulse-duration, 900ms) ease-out;
  }
  [data-pulse="1"]::before {
    animation-name: pulse-again;
  }
  /* Only a transform, which costs the page's thread nothing. A second name starts it over. */
  @keyframes pulse {
    25% {
      scale: 1.3;
    }
  }
  @keyframes pulse-again {
    25% {
      scale: 1.3;
    }
  }
  @media (forced-colors: active) {
    [data-apc-badge="unread"]::before {
      forced-color-adjust: none;
      border-color: Highlight;
      background: Highlight;
      color: HighlightText;
    }
  }
`;

export const markStyles = css`
  ${tintStyles}${shapeStyles}
`;
