// What the app does with a drop and with an Allow.
import {
  type DockDrop,
  HUB_CONFIRM_PATH,
  HUB_CONNECT_PATH,
  HUB_PAIR_PATH,
  PAIRING_CODE_MS,
} from "../../protocol/dock.js";
import { confirmAnswerSchema, connectAnswerSchema, pairAnswerSchema } from "../../protocol/dock-schemas.js";
import { ApcError } from "../../protocol/errors.js";
import { field } from "../../protocol/json.js";
import type { DropAnswer, PendingAnswer } from "../../protocol/pairing.js";
import { type NewAgent, requireScope } from "../agents/agents.js";
import { cleanName } from "../agents/names.js";
import { findGrant } from "../agents/owner.js";
import { readOwner } from "../agents/owner-record.js";
import type { Core } from "../core.js";
import { CONSENT_EXPIRED, IN_PROGRESS, spendConsent, withPairingLock } from "./consents.js";
import { type DockGrant, dockKey } from "./states.js";
import { beginGrant, beginHandoff, dockGrantsOf, endGrant, secretOf, wakeGrants } from "./transitions.js";

/** One owner's request, with a drop whose hub is listed. */
export interface Handshake {
  core: Core;
  serverKey: string;
  ownerId: string;
  /** The app's public origin. */
  origin: string;
  mcpPath: string;
  drop: DockDrop;
  /** Posts `fields` to the hub with the drop's ticket. Gives its answer, or throws its refusal. */
  askHub(path: string, fields: object): Promise<unknown>;
}

const ADVICE: Record<string, string> = {
  ticket_expired: "Its ticket has expired or was used. Drop the agent again.",
  too_many_requests: "Too many requests wait there. Answer them first.",
  too_many_apps: "It has as many apps as it takes. Unpair one first.",
  https_required: "It pairs only with apps on HTTPS.",
  app_blocked: "It has blocked this app.",
  apc_json_unreachable: "It cannot reach this app.",
};

/** A hub's own words are never passed on: only its code, if that is one. */
export function hubRefused(code: string): ApcError {
  const reason = /^[a-z_]{1,40}$/.test(code) ? code : "invalid_answer";
  const advice = Object.hasOwn(ADVICE, reason) ? ` ${ADVICE[reason]}` : "";
  return new ApcError("hub_refused", `The dock refused (${reason}).${advice}`, { reason });
}

const IGNORES_CODE = new ApcError(
  "hub_ignores_pairing_code",
  "That dock would pair without asking for the code, so it was given no access.",
);

const mcpUrlOf = (serverKey: string, grant: DockGrant): string =>
  `${grant.dock.endpoint}/${secretOf(serverKey, grant)}`;

/** Gives nothing if the pairing no longer stands. The ticket is then still good. */
async function confirm(handshake: Handshake, grant: DockGrant): Promise<DropAnswer | undefined> {
  const { core, ownerId, serverKey } = handshake;
  const codeLeftMs = (): number => grant.dock.since + PAIRING_CODE_MS - core.clock.now();
  if (grant.status === "in_flight") throw IN_PROGRESS;
  if (grant.status === "handoff" && codeLeftMs() <= 0) return undefined;
  let answer: unknown;
  try {
    answer = await handshake.askHub(HUB_CONFIRM_PATH, { mcp_url: mcpUrlOf(serverKey, grant) });
  } catch (error) {
    if (error instanceof ApcError && error.details?.reason === "not_paired") return undefined;
    throw error;
  }
  const { data } = confirmAnswerSchema.safeParse(answer);
  if (!data) throw hubRefused("");
  const grantId = grant.id;
  const now = findGrant(await wakeGrants(core, ownerId), grantId)?.grant;
  if (!now) throw CONSENT_EXPIRED;
  const code = now.dock?.code;
  if (!code) return { status: "paired", grantId };
  if (data.status === "paired") return { status: "connecting", grantId };
  return { status: "pending", grantId, pairing_code: code, expiresInMs: codeLeftMs() };
}

export function takeDrop(handshake: Handshake): Promise<DropAnswer> {
  const { core, ownerId, origin, drop } = handshake;
  return withPairingLock(core, ownerId, drop, async () => {
    for (const grant of dockGrantsOf(await readOwner(core, ownerId), drop)) {
      const standing = await confirm(handshake, grant);
      if (standing) return standing;
      await endGrant(core, ownerId, grant.id);
    }
    const answer = await handshake.askHub(HUB_CONNECT_PATH, { app: { origin } });
    if (!connectAnswerSchema.safeParse(answer).success) throw hubRefused("");
    const hasProgress = field(answer, "progress") === true;
    return { status: "connect_requested", key: dockKey(drop), ...(hasProgress && { progress: true }) };
  });
}

async function handOver(handshake: Handshake, grant: DockGrant, code: string): Promise<void> {
  const { core, ownerId, origin, serverKey } = handshake;
  const answer = await handshake.askHub(HUB_PAIR_PATH, {
    app: { name: core.app.name, origin },
    mcp_url: mcpUrlOf(serverKey, grant),
    pairing_code: code,
  });
  if (field(answer, "ok") === true && field(answer, "pairing_code") !== "required") throw IGNORES_CODE;
  const { data } = pairAnswerSchema.safeParse(answer);
  if (!data) throw hubRefused("");
  const name = data.agent?.name;
  const moved = await beginHandoff(core, ownerId, grant.id, {
    code,
    pairingId: data.pairing_id ?? null,
    declared: data.binding !== undefined,
    name: typeof name === "string" ? cleanName(name) : null,
  });
  if (!moved) throw CONSENT_EXPIRED;
}

export function allowPairing(handshake: Handshake, nonce: string, limits: NewAgent): Promise<PendingAnswer> {
  const { core, serverKey, ownerId, origin, mcpPath, drop } = handshake;
  return withPairingLock(core, ownerId, drop, async () => {
    await requireScope(core, ownerId, limits.scope);
    const code = await spendConsent(core, ownerId, drop, nonce);
    const pairing = { hub: drop.hub, agent: drop.agent, endpoint: origin + mcpPath };
    const grant = await beginGrant(core, serverKey, ownerId, pairing, limits);
    try {
      await handOver(handshake, grant, code);
    } catch (error) {
      await endGrant(core, ownerId, grant.id);
      throw error;
    }
    return { status: "pending", grantId: grant.id, pairing_code: code, expiresInMs: PAIRING_CODE_MS };
  });
}
