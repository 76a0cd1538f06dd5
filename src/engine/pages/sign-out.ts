// A page's connection rests on a login that was checked once. A sign-out makes every page prove it again.
import type { Core } from "../core.js";
import { newId } from "../secrets.js";
import { readRecord, updateRecord } from "../storage/records.js";
import { forgetPages } from "./open-pages.js";

export const SIGN_OUT_PREFIX = "sign-out:";

/** Names the owner's latest sign-out, for as long as a login from before it could still be in use. */
export async function lastSignOut({ store }: Core, ownerId: string): Promise<string | null> {
  const key = SIGN_OUT_PREFIX + ownerId;
  return (await readRecord<string>(store.leases, key)) ?? readRecord<string>(store.records, key);
}

export async function signedOutSince(core: Core, ownerId: string, known: string | null): Promise<boolean> {
  const latest = await lastSignOut(core, ownerId);
  return latest !== null && latest !== known;
}

/** The lease holds even on a full disk, and the record through a restart. */
export async function signOut(core: Core, ownerId: string): Promise<void> {
  const [key, id] = [SIGN_OUT_PREFIX + ownerId, newId("out")];
  const ttlMs = core.limits.pageLoginMs + 60_000;
  await updateRecord(core.store.leases, key, () => id, { ttlMs });
  await core.events.publish(ownerId, { type: "sign-out" });
  await forgetPages(core, ownerId);
  await updateRecord(core.store.records, key, () => id, { ttlMs, flush: true });
}
