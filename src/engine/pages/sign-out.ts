// A page's connection rests on a login that was checked once. A sign-out makes every page prove it again.
import type { Core } from "../core.js";
import { newId } from "../secrets.js";
import { readRecord, updateRecord } from "../storage/records.js";
import { forgetPages } from "./open-pages.js";

const keyOf = (ownerId: string): string => `sign-out:${ownerId}`;

/** Names the owner's latest sign-out, for as long as a login from before it could still be in use. */
export function lastSignOut(core: Core, ownerId: string): Promise<string | null> {
  return readRecord<string>(core.store.leases, keyOf(ownerId));
}

export async function signedOutSince(core: Core, ownerId: string, known: string | null): Promise<boolean> {
  const latest = await lastSignOut(core, ownerId);
  return latest !== null && latest !== known;
}

export async function signOut(core: Core, ownerId: string): Promise<void> {
  const id = newId("out");
  await updateRecord(core.store.leases, keyOf(ownerId), () => id, {
    ttlMs: core.limits.pageLoginMs + 60_000,
  });
  await core.events.publish(ownerId, { type: "sign-out" });
  await forgetPages(core, ownerId);
}
