// An owner's agents, grants and pins are one record, so every change among them is one conditional write.
import type { Core } from "../core.js";
import { hasExpired } from "../pairing/states.js";
import { readRecord, updateRecord } from "../storage/records.js";
import { emptyOwner, type Owner, removeGrants } from "./owner.js";

const OWNER_PREFIX = "owner:";

function withoutExpiredGrants(core: Core, stored: Owner | null): Owner {
  if (!stored) return emptyOwner();
  const now = core.clock.now();
  removeGrants(stored, (grant) => now - grant.usedAt >= core.limits.unusedGrantMs || hasExpired(grant, now));
  return stored;
}

export async function readOwner(core: Core, ownerId: string): Promise<Owner> {
  return withoutExpiredGrants(core, await readRecord<Owner>(core.store.records, OWNER_PREFIX + ownerId));
}

/** `edit` alters the owner in place, and may run more than once. */
export async function editOwner(
  core: Core,
  ownerId: string,
  edit: (owner: Owner) => void,
  { flush = false } = {},
): Promise<Owner> {
  let owner = emptyOwner();
  const { changed } = await updateRecord<Owner>(
    core.store.records,
    OWNER_PREFIX + ownerId,
    (stored) => {
      owner = withoutExpiredGrants(core, stored);
      edit(owner);
      return owner;
    },
    { ttlMs: core.limits.unusedGrantMs, flush },
  );
  if (changed) await core.events.publish(ownerId, { type: "owner" });
  return owner;
}

export async function listOwnerIds(core: Core): Promise<string[]> {
  return (await core.store.records.keys(OWNER_PREFIX)).map((key) => key.slice(OWNER_PREFIX.length));
}
