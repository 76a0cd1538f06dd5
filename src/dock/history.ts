// The short lists that the dock's page shows, newest first. They hold no arguments, results or text of a page.
import { type Core, DAY_MS, isoTime, readRecord, updateRecord } from "../engine/index.js";
import type { RecentCall } from "../protocol/dock-owner.js";
import type { ReadingEntry } from "../protocol/reader.js";
import type { DockAgent } from "./agents.js";
import type { Docks } from "./docks.js";

const MAX_CALLS = 20;
const MAX_READINGS = 50;

const callsKey = ({ id }: DockAgent): string => `dock-calls:${id}`;
const readingsKey = (ownerId: string): string => `dock-readings:${ownerId}`;
const prepend =
  <Entry>(entry: Entry, most: number) =>
  (earlier: Entry[] | null): Entry[] =>
    [entry, ...(earlier ?? [])].slice(0, most);

export async function recentCalls({ store }: Core, agent: DockAgent): Promise<RecentCall[]> {
  return (await readRecord<RecentCall[]>(store.leases, callsKey(agent))) ?? [];
}

export async function noteCall(
  docks: Docks,
  agent: DockAgent,
  call: Pick<RecentCall, "app" | "tool">,
  code = "ok",
): Promise<void> {
  if (code === "rate_limited" || code === "shutting_down") return;
  // An app chooses its error codes, and only a plain word is sure to hold no data.
  const outcome = /^[a-z_]{1,40}$/.test(code) ? code : "app_error";
  const add = prepend<RecentCall>({ at: isoTime(docks.clock.now()), ...call, outcome }, MAX_CALLS);
  await updateRecord(docks.core.store.leases, callsKey(agent), add, { ttlMs: DAY_MS });
  await docks.announce(agent.ownerId);
}

export async function readingHistory({ store }: Core, ownerId: string): Promise<ReadingEntry[]> {
  return (await readRecord<ReadingEntry[]>(store.records, readingsKey(ownerId))) ?? [];
}

export async function noteReading(docks: Docks, ownerId: string, entry: ReadingEntry): Promise<void> {
  const add = prepend(entry, MAX_READINGS);
  await updateRecord(docks.core.store.records, readingsKey(ownerId), add, { ttlMs: 30 * DAY_MS });
  await docks.announce(ownerId);
}

export async function clearReadingHistory(docks: Docks, ownerId: string): Promise<void> {
  await updateRecord(docks.core.store.records, readingsKey(ownerId), () => null);
  await docks.announce(ownerId);
}
