// An owner's packs are a record of their own, read only for an agent that has one active.
import type { Pack } from "../../protocol/control.js";
import type { Core } from "../core.js";
import { readRecord, updateRecord } from "../storage/records.js";

const keyOf = (ownerId: string): string => `packs:${ownerId}`;

export async function readPacks(core: Core, ownerId: string): Promise<Pack[]> {
  return (await readRecord<Pack[]>(core.store.records, keyOf(ownerId))) ?? [];
}

/** `edit` may run more than once. */
export async function editPacks(core: Core, ownerId: string, edit: (packs: Pack[]) => Pack[]): Promise<void> {
  const change = (stored: Pack[] | null): Pack[] | null => {
    const packs = edit(stored ?? []);
    return packs.length > 0 ? packs : null;
  };
  const options = { ttlMs: core.limits.unusedGrantMs, flush: true };
  const { changed } = await updateRecord(core.store.records, keyOf(ownerId), change, options);
  if (changed) await core.events.publish(ownerId, { type: "to-pages", message: { type: "packs-changed" } });
}

/** Lets the packs last as long as their owner's record. */
export async function renewPacks({ store, limits }: Core, ownerId: string): Promise<void> {
  const stored = await store.records.get(keyOf(ownerId));
  if (stored) await store.records.swap(keyOf(ownerId), stored, stored, { ttlMs: limits.unusedGrantMs });
}
