// A dock grant's states. Those that time alone brings are worked out on reading, so no timer has to survive.
import type { ApcError } from "../../protocol/errors.js";
import type { JsonObject } from "../../protocol/json.js";
import type { GrantStatus } from "../../protocol/messages.js";
import type { DockAgentRef, DockPairing, Grant } from "../agents/owner.js";
import { FinalError } from "../errors.js";
import { hasLapsed } from "../clock.js";
import { DAY_MS } from "../limits.js";
import { digest } from "../secrets.js";

export const IN_FLIGHT_MS = 30_000;
export const HANDOFF_MS = 10 * 60_000;
export const IDLE_MS = 30 * 60_000;
export const LONGEST_DORMANCY_MS = 30 * DAY_MS;

export type DockGrant = Grant & { dock: DockPairing };

export const isDockGrant = (grant: Grant): grant is DockGrant => grant.dock !== undefined;

/** Lets a page tell which grant came of a drop, without the values that bind it. */
export const dockKey = ({ hub, agent }: DockAgentRef): string => digest(`${hub} ${agent}`).slice(0, 32);

const LIFETIMES: Partial<Record<GrantStatus, number>> = { in_flight: IN_FLIGHT_MS, handoff: HANDOFF_MS };

export function hasExpired({ dock, status }: Grant, now: number): boolean {
  if (!dock) return false;
  const lifeMs = LIFETIMES[status];
  return lifeMs
    ? hasLapsed(dock.since + lifeMs, lifeMs, now)
    : now - dock.since >= IDLE_MS + LONGEST_DORMANCY_MS;
}

export function statusAt({ dock, status }: Grant, now: number): GrantStatus {
  return dock && status === "live" && now - dock.since >= IDLE_MS ? "dormant" : status;
}

export const PAIRING = new FinalError(
  "pairing",
  "The person has not finished pairing this app. Wait, or tell them.",
);
export const IDLE = new FinalError(
  "idle",
  "The person is away from this app. It wakes when they open it. Tell them; do not retry.",
);

/** Why a grant serves no app data just now, if it does not. */
export function whyNotLive(grant: Grant, now: number): ApcError | undefined {
  const status = statusAt(grant, now);
  if (status === "live") return undefined;
  return status === "dormant" ? IDLE : PAIRING;
}

/** The standard's own two tools, and what each answers on a dormant grant. */
export const IDLE_SHAPES: ReadonlyMap<string, JsonObject> = new Map([
  ["get_current_view", { view: null, focus: null, idle: true, note: IDLE.message }],
  ["wait_for_focus", { focus: null, timed_out: false, page_open: false, idle: true, note: IDLE.message }],
]);
