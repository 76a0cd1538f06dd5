import { watch, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { type Channels, type Clock, type Store, systemClock } from "../engine/index.js";
import { MemoryChannels, MemoryRecords } from "./memory.js";
import { cachedRecords } from "./sqlite/cached-records.js";
import { type Connection, isDamage, loadDriver } from "./sqlite/connection.js";
import { type Folder, openFolder } from "./sqlite/folder.js";
import { orUnavailable, type Parameter, type Sql, sqlLogs } from "./sqlite/tables.js";

export interface SqliteStoreOptions {
  /** The data folder. It is made if need be, private to the user. */
  directory: string;
  /** For a short-lived command beside a running server: takes no lock, and needs the store to exist. */
  guest?: boolean;
  clock?: Clock;
}

/** Prepares each statement once, and reports every failure as `store_unavailable`. */
class FileSql implements Sql {
  readonly #statements = new Map<string, ReturnType<Connection["prepare"]>>();
  #synchronous = "";
  /** Once either is set, what could still be read may be out of date. */
  #isDamaged = false;
  #wasMoved = false;
  readonly #database: Connection;

  constructor(private readonly folder: Folder) {
    this.#database = folder.database;
  }

  rows<Row>(sql: string, parameters: Parameter[]): Row[] {
    return this.#guarded(() => this.#prepared(sql).all(parameters) as Row[]);
  }

  row<Row>(sql: string, parameters: Parameter[]): Row | undefined {
    return this.#guarded(() => this.#prepared(sql).get(parameters) as Row | undefined);
  }

  run(sql: string, parameters: Parameter[]): number {
    return this.#guarded(() => this.#prepared(sql).run(parameters).changes);
  }

  write<Result>(flush: boolean, work: () => Result): Result {
    return this.#guarded(() => {
      const synchronous = flush ? "FULL" : "NORMAL";
      if (synchronous !== this.#synchronous) this.#database.exec(`PRAGMA synchronous = ${synchronous}`);
      this.#synchronous = synchronous;
      this.#database.exec("BEGIN IMMEDIATE");
      try {
        const result = work();
        this.#requireInPlace();
        this.#database.exec("COMMIT");
        return result;
      } finally {
        if (this.#database.inTransaction) this.#database.exec("ROLLBACK");
      }
    });
  }

  #prepared(sql: string): ReturnType<Connection["prepare"]> {
    if (!this.#statements.has(sql)) this.#statements.set(sql, this.#database.prepare(sql));
    return this.#statements.get(sql)!;
  }

  #guarded<Result>(work: () => Result): Result {
    return orUnavailable(() => {
      // libsql aborts the process when a closed connection is used.
      if (!this.#database.open) throw new Error("it is closed");
      if (this.#isDamaged) throw new Error("its database is damaged");
      if (this.#wasMoved) this.#requireInPlace();
      try {
        return work();
      } catch (error) {
        this.#isDamaged ||= isDamage(error);
        throw error;
      }
    });
  }

  #requireInPlace(): void {
    this.#wasMoved = !this.folder.isInPlace();
    if (this.#wasMoved) throw new Error("its files were deleted, emptied or replaced");
  }
}

/** Messages are never written down, so the serving process learns only that it has missed one. */
function signalling(channels: Channels, signalFile: string): Channels {
  return {
    subscribe: (channel, listener) => channels.subscribe(channel, listener),
    async publish(channel, message) {
      writeFileSync(signalFile, String(Date.now()), { mode: 0o600 });
      await channels.publish(channel, message);
    },
  };
}

/** A store in one folder, for one serving process. Leases and channels live in that process's memory. */
export async function sqliteStore(options: SqliteStoreOptions): Promise<Store> {
  const { guest = false, clock = systemClock } = options;
  const folder = openFolder(await loadDriver(), resolve(options.directory), guest);
  const sql = new FileSql(folder);
  const channels = new MemoryChannels();
  const watcher = guest
    ? null
    : watch(folder.signalFile, { persistent: false }, () => channels.announceGap());
  // On Windows a deleted folder is an error here. The next write reports it.
  watcher?.on("error", () => {});
  return {
    records: cachedRecords(sql, clock),
    leases: new MemoryRecords(clock),
    logs: sqlLogs(sql),
    channels: guest ? signalling(channels, folder.signalFile) : channels,
    guest,
    async close() {
      watcher?.close();
      folder.close();
    },
  };
}
