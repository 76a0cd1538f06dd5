import type { RevokedAnswer } from "../../protocol/payloads.js";
import { renewPacks } from "../access/pack-record.js";
import { isoTime } from "../clock.js";
import type { Core } from "../core.js";
import { DAY_MS } from "../limits.js";
import { digest } from "../secrets.js";
import { readRecord, updateRecord } from "../storage/records.js";
import { type Agent, findGrant, type Grant } from "./owner.js";
import { editOwner, readOwner } from "./owner-record.js";

/** Found by a secret's digest. Once revoked it names nobody, and never expires. */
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

/** Stores a grant's credential, or lets it last longer. A revoked one stays revoked. */
export async function renewCredential(core: Core, ownerId: string, grant: Grant): Promise<void> {
  const renewed = {
    ownerId,
    grantId: grant.id,
    renewedAt: core.clock.now(),
    dock: grant.dock && (true as const),
  };
  await updateRecord<Credential>(
    core.store.records,
    keyOf(grant.credential),
    (stored) => (stored && "revokedAt" in stored ? stored : renewed),
    { ttlMs: core.limits.unusedGrantMs },
  );
}

/** Stores a grant's credential unless another grant has it. Gives its holder's id, or null if it is revoked. */
export async function claimCredential(core: Core, ownerId: string, grant: Grant): Promise<string | null> {
  const { value } = await updateRecord<Credential>(
    core.store.records,
    keyOf(grant.credential),
    (stored) => stored ?? { ownerId, grantId: grant.id, renewedAt: core.clock.now() },
    { ttlMs: core.limits.unusedGrantMs },
  );
  return value && "grantId" in value ? value.grantId : null;
}

export async function revokeCredential(core: Core, credential: string): Promise<void> {
  await updateRecord<Credential>(
    core.store.records,
    keyOf(credential),
    (stored) =>
      stored && "revokedAt" in stored ? stored : { revokedAt: core.clock.now(), dock: stored?.dock },
    { flush: true },
  );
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
export async function revocationOf(core: Core, { credential, host }: Caller): Promise<RevokedAnswer | null> {
  const stored = await readRecord<Credential>(core.store.records, keyOf(credential));
  return stored && "revokedAt" in stored ? revokedAnswer(stored.revokedAt, host) : null;
}

/** Finds the grant that a secret proves, and notes that it is in use. */
export function authenticate(core: Core, secret: string, host: string): Promise<Authentication> {
  return authenticateCredential(core, digest(secret), host);
}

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
