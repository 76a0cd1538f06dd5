// A restart cuts every page off, and may lose the list of them. Their ids are stored, so that they count as open
// until they have had time to connect again.
import type { Core } from "../core.js";
import { readRecord, updateRecord } from "../storage/records.js";

/** A page tries again every 10 s at least. */
export const RECONNECT_MS = 15_000;

const keyOf = (ownerId: string): string => `connected-pages:${ownerId}`;

/** Those that were connected when the server stopped. None once they have had their time. */
export async function returningPageIds(core: Core, ownerId: string): Promise<string[]> {
  if (core.clock.steady() >= core.pagesReturnBy) return [];
  return (await readRecord<string[]>(core.store.records, keyOf(ownerId))) ?? [];
}

export async function storeConnectedPages(core: Core, ownerId: string, ids: string[]): Promise<void> {
  // No connection lasts longer than its login.
  const options = { ttlMs: core.limits.pageLoginMs * 2 };
  await updateRecord(core.store.records, keyOf(ownerId), () => (ids.length > 0 ? ids.sort() : null), options);
}
