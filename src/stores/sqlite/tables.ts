// Records and logs in SQLite, whether that is a file or a Durable Object's storage.
import type { Clock, LastingRecords, Logs } from "../../engine/index.js";
import { ApcError } from "../../protocol/errors.js";

export const TABLES = `
  CREATE TABLE IF NOT EXISTS records (key TEXT PRIMARY KEY, value TEXT NOT NULL, expires_at INTEGER);
  CREATE INDEX IF NOT EXISTS records_by_expiry ON records (expires_at) WHERE expires_at IS NOT NULL;
  CREATE TABLE IF NOT EXISTS logs (log TEXT NOT NULL, position INTEGER NOT NULL, entry TEXT NOT NULL, PRIMARY KEY (log, position));`;

const SWEEP_EVERY_MS = 60_000;
/** Bounds the time that a sweep adds to one write. */
const SWEEP_BATCH = 500;
const TRIM_BATCH = 5_000;
const TRIM_PAUSE_MS = 10;
const LIVE = "(expires_at IS NULL OR expires_at > ?)";

type TextRow = { text: ArrayBuffer };

/** libsql cuts text short at a NUL, so text is read as bytes. */
const whole = (column: string): string => `CAST(${column} AS BLOB) AS text`;
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const textOf = ({ text }: TextRow): string => decoder.decode(text);

export type Parameter = string | number | null;

export interface Sql {
  rows<Row>(sql: string, parameters: Parameter[]): Row[];
  row<Row>(sql: string, parameters: Parameter[]): Row | undefined;
  /** Gives the number of rows changed. */
  run(sql: string, parameters: Parameter[]): number;
  /** Runs `work` while nobody else can write. */
  write<Result>(flush: boolean, work: () => Result): Result;
}

export function orUnavailable<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (error instanceof ApcError) throw error;
    throw new ApcError("store_unavailable", `The store cannot answer: ${(error as Error).message}.`);
  }
}

export interface StoredRecord {
  value: string | null;
  expiresAt: number;
}

export function storedRecord(sql: Sql, key: string): StoredRecord {
  const query = `SELECT ${whole("value")}, expires_at FROM records WHERE key = ?`;
  const row = sql.row<TextRow & { expires_at: number | null }>(query, [key]);
  return { value: row ? textOf(row) : null, expiresAt: row?.expires_at ?? Infinity };
}

export const valueAt = (now: number, { value, expiresAt }: StoredRecord): string | null =>
  expiresAt > now ? value : null;

export function sqlRecords(sql: Sql, clock: Clock): LastingRecords {
  let sweepAt = 0;
  const read = (key: string): string | null => valueAt(clock.now(), storedRecord(sql, key));

  function sweep(): void {
    const now = clock.now();
    if (now < sweepAt) return;
    const swept = sql.run(
      "DELETE FROM records WHERE rowid IN (SELECT rowid FROM records WHERE expires_at <= ? LIMIT ?)",
      [now, SWEEP_BATCH],
    );
    if (swept < SWEEP_BATCH) sweepAt = now + SWEEP_EVERY_MS;
  }

  return {
    get: async (key) => read(key),
    swap: async (key, expected, next, { ttlMs, flush = false } = {}) =>
      sql.write(flush, () => {
        if (read(key) !== expected) return false;
        const expiresAt = ttlMs === undefined ? null : clock.now() + ttlMs;
        if (next === null) sql.run("DELETE FROM records WHERE key = ?", [key]);
        else sql.run("INSERT OR REPLACE INTO records VALUES (?, ?, ?)", [key, next, expiresAt]);
        sweep();
        return true;
      }),
    async keys(prefix) {
      // No byte of UTF-8 is as high as FF, so this range is the keys with that prefix.
      const query = `SELECT ${whole("key")} FROM records WHERE key >= ? AND key < ? || x'ff' AND ${LIVE}`;
      return sql.rows<TextRow>(query, [prefix, prefix, clock.now()]).map(textOf);
    },
  };
}

export function sqlLogs(sql: Sql): Logs {
  function length(log: string): number {
    const query = "SELECT coalesce(max(position) + 1, 0) AS length FROM logs WHERE log = ?";
    return sql.row<{ length: number }>(query, [log])!.length;
  }

  return {
    length: async (log) => length(log),
    append: async (log, expectedLength, entries) =>
      sql.write(false, () => {
        if (length(log) !== expectedLength) return false;
        for (const [index, entry] of entries.entries()) {
          sql.run("INSERT INTO logs VALUES (?, ?, ?)", [log, expectedLength + index, entry]);
        }
        return true;
      }),
    async trim(log, before) {
      // A batch at a time, so that other writers get their turn.
      const query =
        "DELETE FROM logs WHERE rowid IN (SELECT rowid FROM logs WHERE log = ? AND position < ? LIMIT ?)";
      while (sql.write(false, () => sql.run(query, [log, before, TRIM_BATCH])) === TRIM_BATCH)
        await new Promise((resolve) => setTimeout(resolve, TRIM_PAUSE_MS));
    },
    async read(log, from, limit) {
      const query = `SELECT ${whole("entry")} FROM logs WHERE log = ? AND position >= ? ORDER BY position LIMIT ?`;
      const most = Math.min(limit, Number.MAX_SAFE_INTEGER);
      return sql.rows<TextRow>(query, [log, from, most]).map(textOf);
    },
  };
}
