// Where and when pages were read, and how much. Never what.
import { type Core, DAY_MS, readRecord, updateRecord } from "../../engine/index.js";
import type { ReadingEntry } from "../../protocol/reader.js";
import type { Docks } from "../docks.js";

const ENTRIES_KEPT = 50;
const KEPT_MS = 30 * DAY_MS;

const keyOf = (ownerId: string): string => `dock-readings:${ownerId}`;

export async function readingHistory(core: Core, ownerId: string): Promise<ReadingEntry[]> {
  return (await readRecord<ReadingEntry[]>(core.store.records, keyOf(ownerId))) ?? [];
}

export async function noteReading(docks: Docks, ownerId: string, entry: ReadingEntry): Promise<void> {
  const add = (earlier: ReadingEntry[] | null): ReadingEntry[] =>
    [entry, ...(earlier ?? [])].slice(0, ENTRIES_KEPT);
  await updateRecord(docks.core.store.records, keyOf(ownerId), add, { ttlMs: KEPT_MS });
  await docks.announce(ownerId);
}

export async function clearReadingHistory(docks: Docks, ownerId: string): Promise<void> {
  await updateRecord(docks.core.store.records, keyOf(ownerId), () => null);
  await docks.announce(ownerId);
}
