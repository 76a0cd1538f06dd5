// What a restored backup takes from the store that it replaces, so that going back in time gives no access back.
import { editPacks, readPacks } from "../access/pack-record.js";
import { permissionsOf } from "../access/permissions.js";
import { renewCredential, revocationOf, revokeCredential } from "../agents/credentials.js";
import { findGrant, type Grant, grantsOf, requireGrant } from "../agents/owner.js";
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

const isRevoked = async (core: Core, ownerId: string, { id, credential }: Grant): Promise<boolean> =>
  (await revocationOf(core, { ownerId, grantId: id, credential, host: "" })) !== null;

/** The switches and active packs that were changed since, and a secret that has replaced a revoked one. */
async function carryOverOwner(core: Core, replaced: Core, ownerId: string): Promise<void> {
  const later = await readOwner(replaced, ownerId);
  const renewed: Grant[] = [];
  for (const grant of grantsOf(await readOwner(core, ownerId))) {
    // A second trace, for a credential whose own row was lost.
    if (later.latelyRevoked.includes(grant.id)) await revokeCredential(core, grant.credential);
    const current = findGrant(later, grant.id)?.grant;
    if (current && (await isRevoked(core, ownerId, grant))) renewed.push(current);
  }
  const packIds: (string | null)[] = [];
  await editOwner(core, ownerId, (owner) => {
    owner.viewShared &&= later.viewShared;
    for (const { id, credential } of renewed) requireGrant(owner, id).grant.credential = credential;
    for (const agent of owner.agents) {
      const { permissions } = later.agents.find(({ id }) => id === agent.id) ?? {};
      if (!permissions || permissions.revision <= permissionsOf(agent).revision) continue;
      agent.permissions = permissions;
      packIds.push(permissions.pack);
    }
  });
  for (const grant of renewed) await renewCredential(core, ownerId, grant);
  const active = (await readPacks(replaced, ownerId)).filter(({ id }) => packIds.includes(id));
  await editPacks(core, ownerId, (packs) => [...packs.filter(({ id }) => !packIds.includes(id)), ...active]);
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
    // What cannot be read stays as the backup has it.
    if (replaced) await carryOverOwner(core, { ...core, store: replaced }, ownerId).catch(() => {});
    for (const grant of grantsOf(await readOwner(core, ownerId))) {
      if (await isRevoked(core, ownerId, grant)) revoked += await core.revokes.revoke(ownerId, grant.id);
    }
  }
  if (!replaced) return revoked;
  for (const key of await replaced.records.keys(SIGN_OUT_PREFIX).catch(() => []))
    await signOut(core, key.slice(SIGN_OUT_PREFIX.length));
  await carryOverAudit(core.store, replaced);
  return revoked;
}
