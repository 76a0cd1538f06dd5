// Where and when pages were read, and how much. Never what.
import { DAY_MS, readRecord, updateRecord } from "../../engine/index.js";
import type { ReadingEntry } from "../../protocol/reader.js";
import type { Hub } from "../hub.js";
import { announce } from "../record.js";

const ENTRIES_KEPT = 50;
const KEPT_MS = 30 * DAY_MS;

const keyOf = (ownerId: string): string => `dock-readings:${ownerId}`;

export async function readingHistory({ core }: Hub, ownerId: string): Promise<ReadingEntry[]> {
  return (await readRecord<ReadingEntry[]>(core.store.records, keyOf(ownerId))) ?? [];
}

export async function noteReading(hub: Hub, ownerId: string, entry: ReadingEntry): Promise<void> {
  const add = (earlier: ReadingEntry[] | null): ReadingEntry[] =>
    [entry, ...(earlier ?? [])].slice(0, ENTRIES_KEPT);
  await updateRecord(hub.core.store.records, keyOf(ownerId), add, { ttlMs: KEPT_MS });
  await announce(hub, ownerId);
}

export async function clearReadingHistory(hub: Hub, ownerId: string): Promise<void> {
  await updateRecord(hub.core.store.records, keyOf(ownerId), () => null);
  await announce(hub, ownerId);
}
