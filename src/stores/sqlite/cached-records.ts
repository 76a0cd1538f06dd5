// Every call reads the same few records. They are remembered for as long as SQLite says that no other
// connection has written, which is one query for all the calls that are served together.
import type { Clock, LastingRecords } from "../../engine/index.js";
import { type Sql, sqlRecords, type StoredRecord, storedRecord, valueAt } from "./tables.js";

const MOST_CHARACTERS = 1_000_000;

export function cachedRecords(sql: Sql, clock: Clock): LastingRecords {
  const records = sqlRecords(sql, clock);
  const remembered = new Map<string, StoredRecord>();
  let characters = 0;
  let version: number | undefined;
  let checkedAt: number | undefined;

  function forgetAll(): void {
    remembered.clear();
    characters = 0;
  }

  /** A check holds for a millisecond at most, and never until the next request comes in. */
  function forgetIfOthersWrote(now: number): void {
    if (now === checkedAt) return;
    const current = sql.row<{ data_version: number }>("PRAGMA data_version", [])!.data_version;
    if (current !== version) forgetAll();
    version = current;
    checkedAt = now;
    process.nextTick(() => (checkedAt = undefined));
  }

  function remember(key: string): StoredRecord {
    if (characters > MOST_CHARACTERS) forgetAll();
    const record = storedRecord(sql, key);
    remembered.set(key, record);
    characters += key.length + (record.value?.length ?? 0);
    return record;
  }

  return {
    keys: records.keys,
    async get(key) {
      const now = clock.now();
      forgetIfOthersWrote(now);
      return valueAt(now, remembered.get(key) ?? remember(key));
    },
    swap(key, ...change) {
      remembered.delete(key);
      return records.swap(key, ...change);
    },
  };
}
