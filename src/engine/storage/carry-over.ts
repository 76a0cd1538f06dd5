// What a restored backup takes from the store that it replaces, so that going back in time gives no access back.
import { permissionsOf } from "../access/permissions.js";
import { renewCredential, revocationOf } from "../agents/credentials.js";
import { findGrant, type Owner } from "../agents/owner.js";
import { editOwner, listOwnerIds, readOwner } from "../agents/owner-record.js";
import {
  AUDIT_HEAD,
  AUDIT_LOG,
  auditLines,
  type ChainLink,
  FIRST_LINK,
  follow,
  linkOf,
} from "../audit/chain.js";
import type { Core } from "../core.js";
import { SIGN_OUT_PREFIX, signOut } from "../pages/sign-out.js";
import { updateRecord } from "./records.js";
import type { Store } from "./store.js";

const AUDIT_BATCH = 1_000;

/** A revoked credential's key and value, as they stand together in a row. */
const REVOKED_ROW = /(credential:[0-9a-f]{32,64})(\{"revokedAt":\d{1,15}(?:,"dock":true)?\})/g;

/** A revoke is for good, so any trace of one counts, however damaged the file around it. */
export async function carryOverRevokes({ records }: Store, text: AsyncIterable<string>): Promise<void> {
  for await (const piece of text) {
    for (const [, key = "", value = ""] of piece.matchAll(REVOKED_ROW)) {
      const stored = await records.get(key);
      if (stored !== value) await records.swap(key, stored, value);
    }
  }
}

/** Switches that were changed since, and a secret that has replaced a revoked one. */
async function carryOverSettings(core: Core, ownerId: string, later: Owner): Promise<void> {
  const take = (owner: Owner): void => {
    if (later.agents.length > 0) owner.viewShared &&= later.viewShared;
    for (const agent of owner.agents) {
      for (const grant of agent.grants) {
        const found = findGrant(later, grant.id);
        if (!found) continue;
        grant.credential = found.grant.credential;
        if (permissionsOf(found.agent).revision > permissionsOf(agent).revision)
          agent.permissions = found.agent.permissions;
      }
    }
  };
  const { agents } = await editOwner(core, ownerId, take);
  for (const grant of agents.flatMap(({ grants }) => grants)) await renewCredential(core, ownerId, grant);
}

/** The entries that follow the backup's last, for as long as they can be read and their chain holds. */
async function carryOverAudit({ records, logs }: Store, replaced: Store): Promise<void> {
  let length = await logs.length(AUDIT_LOG);
  const [lastLine = ""] = length > 0 ? await logs.read(AUDIT_LOG, length - 1, 1) : [];
  let last: ChainLink = linkOf(lastLine) ?? FIRST_LINK;
  const lines: string[] = [];
  async function write(): Promise<void> {
    if (lines.length === 0) return;
    await logs.append(AUDIT_LOG, length, lines);
    length += lines.splice(0).length;
    await updateRecord(records, AUDIT_HEAD, () => last);
  }
  const later = auditLines(replaced, length);
  for (;;) {
    const { value: line } = await later.next().catch(() => ({ value: undefined }));
    const link = typeof line === "string" && follow(last, line);
    if (!link || typeof link === "string") return write();
    last = link;
    if (lines.push(line) === AUDIT_BATCH) await write();
  }
}

/** Call it after `carryOverRevokes`. Gives how many of the backup's agents stay revoked. */
export async function carryOver(core: Core, replaced?: Store): Promise<number> {
  let revoked = 0;
  for (const ownerId of await listOwnerIds(core)) {
    const later = replaced && (await readOwner({ ...core, store: replaced }, ownerId).catch(() => undefined));
    if (later) await carryOverSettings(core, ownerId, later);
    for (const { id, credential } of (await readOwner(core, ownerId)).agents.flatMap(
      ({ grants }) => grants,
    )) {
      if (await revocationOf(core, { ownerId, grantId: id, credential, host: "" }))
        revoked += await core.revokes.revoke(ownerId, id);
    }
  }
  if (!replaced) return revoked;
  for (const key of await replaced.records.keys(SIGN_OUT_PREFIX).catch(() => []))
    await signOut(core, key.slice(SIGN_OUT_PREFIX.length));
  await carryOverAudit(core.store, replaced);
  return revoked;
}
