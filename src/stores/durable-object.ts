import { type Clock, type Store, systemClock } from "../engine/index.js";
import { MemoryChannels, MemoryRecords } from "./memory.js";
import { orUnavailable, type Parameter, type Sql, sqlLogs, sqlRecords, TABLES } from "./sqlite/tables.js";

/** The part of a Durable Object's `ctx.storage` that the store uses. */
export interface DurableStorage {
  sql: { exec(query: string, ...bindings: Parameter[]): { toArray(): unknown[] } };
  transactionSync<Result>(work: () => Result): Result;
}

/**
 * A store in a Durable Object's SQLite storage. The object is its only node, so leases and channels live in its
 * memory, and the runtime holds back every answer until the writes before it are safe.
 */
export function durableObjectStore(storage: DurableStorage, clock: Clock = systemClock): Store {
  const rows = <Row>(query: string, parameters: Parameter[]): Row[] =>
    orUnavailable(() => storage.sql.exec(query, ...parameters).toArray() as Row[]);
  const sql: Sql = {
    rows,
    row: <Row>(query: string, parameters: Parameter[]) => rows<Row>(query, parameters)[0],
    run: (query, parameters) => rows(`${query} RETURNING 1`, parameters).length,
    write: (_flush, work) => orUnavailable(() => storage.transactionSync(work)),
  };
  storage.sql.exec(TABLES);
  const records = sqlRecords(sql, clock);
  return {
    records,
    leases: new MemoryRecords(clock),
    // The object loses its memory after a few idle seconds.
    counts: records,
    logs: sqlLogs(sql),
    channels: new MemoryChannels(),
    close: async () => {},
  };
}
