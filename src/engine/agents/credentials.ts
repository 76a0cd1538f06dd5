import type { RevokedAnswer } from "../../protocol/payloads.js";
import { renewPacks } from "../access/pack-record.js";
import { isoTime } from "../clock.js";
import type { Core } from "../core.js";
import { DAY_MS } from "../limits.js";
import { readRecord, updateRecord } from "../storage/records.js";
import type { SwapOptions } from "../storage/store.js";
import { type Agent, findGrant, type Grant } from "./owner.js";
import { editOwner, readOwner } from "./owner-record.js";

/** Found by a secret's digest. Once revoked it names nobody. */
type Credential = ({ ownerId: string; grantId: string; renewedAt: number } | { revokedAt: number }) & {
  dock?: true;
};

/** An agent that has proved which grant it holds. */
export interface Caller {
  ownerId: string;
  grantId: string;
  credential: string;
  /** The app's host, as the agent reached it. */
  host: string;
}

export type Authenticated = { status: "valid"; caller: Caller; agent: Agent; grant: Grant };

export type Authentication =
  Authenticated | { status: "revoked"; answer: RevokedAnswer; wasDock?: true } | { status: "unknown" };

const keyOf = (credential: string): string => `credential:${credential}`;

/** Once revoked, a credential never changes again. */
async function editCredential(
  core: Core,
  credential: string,
  edit: (stored: Credential | null) => Credential,
  options: SwapOptions = { ttlMs: core.limits.unusedGrantMs },
): Promise<Credential | null> {
  const change = (stored: Credential | null): Credential =>
    stored && "revokedAt" in stored ? stored : edit(stored);
  return (await updateRecord(core.store.records, keyOf(credential), change, options)).value;
}

function liveCredential({ clock }: Core, ownerId: string, { id, dock }: Grant): Credential {
  return { ownerId, grantId: id, renewedAt: clock.now(), dock: dock && true };
}

/** Stores a grant's credential, or lets it last longer. */
export async function renewCredential(core: Core, ownerId: string, grant: Grant): Promise<void> {
  await editCredential(core, grant.credential, () => liveCredential(core, ownerId, grant));
}

/** Stores a grant's credential unless another grant has it. Gives its holder's id, or null if it is revoked. */
export async function claimCredential(core: Core, ownerId: string, grant: Grant): Promise<string | null> {
  const fresh = liveCredential(core, ownerId, grant);
  const held = await editCredential(core, grant.credential, (stored) => stored ?? fresh);
  return held && "grantId" in held ? held.grantId : null;
}

export async function revokeCredential(core: Core, credential: string, forGood = true): Promise<void> {
  const revokedAt = core.clock.now();
  const options = { flush: true, ttlMs: forGood ? undefined : core.limits.unusedGrantMs };
  await editCredential(core, credential, (stored) => ({ revokedAt, dock: stored?.dock }), options);
}

function revokedAnswer(revokedAt: number, host: string): RevokedAnswer {
  return {
    error: "revoked",
    revoked_by: host,
    revoked_at: isoTime(revokedAt),
    message: `The person revoked this agent in ${host}. Do not retry; only they can connect it again.`,
  };
}

/** Why a grant is no longer among its owner's: null if it merely ended. */
export async function revocationOf(core: Core, caller: Caller): Promise<RevokedAnswer | null> {
  const { ownerId, grantId, credential, host } = caller;
  const unsavedAt = core.revokes.unsavedAt(ownerId, grantId);
  if (unsavedAt !== undefined) return revokedAnswer(unsavedAt, host);
  const stored = await readRecord<Credential>(core.store.records, keyOf(credential));
  return stored && "revokedAt" in stored ? revokedAnswer(stored.revokedAt, host) : null;
}

/** Finds the grant of a secret's digest, and notes that it is in use. */
export async function authenticateCredential(
  core: Core,
  credential: string,
  host: string,
): Promise<Authentication> {
  const stored = await readRecord<Credential>(core.store.records, keyOf(credential));
  if (!stored) return { status: "unknown" };
  const kind = stored.dock && { wasDock: stored.dock };
  if ("revokedAt" in stored)
    return { status: "revoked", answer: revokedAnswer(stored.revokedAt, host), ...kind };

  const caller = { ownerId: stored.ownerId, grantId: stored.grantId, credential, host };
  const owner = await readOwner(core, caller.ownerId);
  const found = findGrant(owner, caller.grantId);
  if (!found) {
    // Cancel is decided in the owner's record, and may not have reached this one yet.
    if (owner.latelyRevoked.includes(caller.grantId)) await revokeCredential(core, credential);
    const answer = await revocationOf(core, caller);
    return answer ? { status: "revoked", answer, ...kind } : { status: "unknown" };
  }
  const unsavedAt = core.revokes.unsavedAt(caller.ownerId, found.agent);
  if (unsavedAt !== undefined) return { status: "revoked", answer: revokedAnswer(unsavedAt, host), ...kind };
  await keepAlive(core, caller.ownerId, found.grant);
  return { status: "valid", caller, ...found };
}

async function keepAlive(core: Core, ownerId: string, grant: Grant): Promise<void> {
  const now = core.clock.now();
  if (now - grant.usedAt < Math.min(DAY_MS, core.limits.unusedGrantMs / 4)) return;
  await renewCredential(core, ownerId, grant);
  await renewPacks(core, ownerId);
  await editOwner(core, ownerId, (owner) => {
    const current = findGrant(owner, grant.id);
    if (current) current.grant.usedAt = now;
  });
}
