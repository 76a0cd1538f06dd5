// The files of a SQLite store: opening them, owning them and refusing those that are not ours or not whole.
import {
  accessSync,
  closeSync,
  constants,
  existsSync,
  mkdirSync,
  openSync,
  readSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import type Database from "libsql";
import { ApcError } from "../../protocol/errors.js";
import { codeOf, type Connection, isDamage } from "./connection.js";
import { TABLES } from "./tables.js";

export interface Folder {
  database: Connection;
  /** A guest writes to this file to tell the serving process that records have changed. */
  signalFile: string;
  /** False once a file has been deleted, emptied or replaced. SQLite would go on writing to the one it has open. */
  isInPlace(): boolean;
  close(): void;
}

export const DATABASE_FILE = "apc.sqlite";
const LOCK_FILE = "apc.lock";
const SIGNAL_FILE = "apc.signal";
/** "APCe" in ASCII. */
const APPLICATION_ID = 0x41504365;
const SCHEMA_VERSION = 1;
const BUSY_TIMEOUT_MS = 5_000;
/** The byte of SQLite's header that is 1 in a database which uses no write-ahead log. */
const WRITE_VERSION_AT = 18;

const SCHEMA = `
  BEGIN IMMEDIATE;
  ${TABLES}
  PRAGMA application_id = ${APPLICATION_ID};
  PRAGMA user_version = ${SCHEMA_VERSION};
  COMMIT;`;

const sizeOf = (file: string): number | undefined => statSync(file, { throwIfNoEntry: false })?.size;
const firstLine = (error: unknown): string => String((error as Error).message).split("\n")[0]!;

function notOurs(file: string): ApcError {
  return new ApcError("store_invalid", `${file} is not an APC store. Move it, or choose another folder.`);
}

function damaged(file: string, how: string): ApcError {
  return new ApcError(
    "store_damaged",
    `${file} ${how}. Bring back a backup with "apc restore", or delete its folder to start with no agents.`,
    { how },
  );
}

/** Never opens a file that exists: closing it again would drop this process's locks on it. */
function createPrivately(file: string): void {
  try {
    writeFileSync(file, "", { flag: "wx", mode: 0o600 });
  } catch (error) {
    if (codeOf(error) !== "EEXIST") throw error;
  }
}

function requireOurs(database: Connection, file: string): void {
  const { id, version } = database
    .prepare(
      "SELECT application_id AS id, user_version AS version FROM pragma_application_id, pragma_user_version",
    )
    .all([])[0] as { id: number; version: number };
  if (id !== APPLICATION_ID) throw notOurs(file);
  if (version > SCHEMA_VERSION) {
    throw new ApcError("store_too_new", `${file} was written by a newer apc-elements. Upgrade to open it.`);
  }
}

function requireWhole(database: Connection, file: string, table = ""): void {
  const [verdict] = database.prepare(`PRAGMA integrity_check${table && `(${table})`}`).all([]);
  if (Object.values(verdict ?? {})[0] !== "ok") throw damaged(file, "is damaged");
}

/** SQLite would replay the log over a backup that was copied in after a crash. */
function requireOwnLog(file: string): void {
  const byte = Buffer.alloc(1);
  const descriptor = openSync(file, "r");
  readSync(descriptor, byte, 0, 1, WRITE_VERSION_AT);
  closeSync(descriptor);
  if (byte[0] === 1) throw damaged(file, "was replaced, and the write-ahead log beside it is the old one's");
}

export function makeFolder(directory: string): void {
  if (mkdirSync(directory, { recursive: true, mode: 0o700 }))
    writeFileSync(join(directory, ".gitignore"), "*\n", { mode: 0o600 });
}

/** SQLite holds the operating system's file lock, which ends with the process however that ends. */
export function lockFolder(Driver: typeof Database, directory: string): () => void {
  const file = join(directory, LOCK_FILE);
  let holder: Connection | undefined;
  createPrivately(file);
  try {
    holder = new Driver(file);
    holder.exec("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE");
    return () => holder?.close();
  } catch (error) {
    holder?.close();
    if (codeOf(error) === "SQLITE_BUSY") {
      const advice = "Stop it, choose another data folder, or share a Redis.";
      throw new ApcError("store_in_use", `Another server is using ${directory}. ${advice}`);
    }
    throw new ApcError("store_unavailable", `${file} cannot be used as a lock. It holds no data: delete it.`);
  }
}

/** libsql keeps a connection open until its statements are collected, so closing alone leaves writes in the log. */
function checkpointThen(database: Connection, close: () => void): void {
  try {
    if (database.open) database.exec("PRAGMA wal_checkpoint(TRUNCATE)");
  } catch {
    // On a full disk the log stays whole, and the next start reads it.
  } finally {
    close();
  }
}

function explain(error: unknown, directory: string): ApcError {
  const file = join(directory, DATABASE_FILE);
  if (error instanceof ApcError) return error;
  if (codeOf(error) === "SQLITE_NOTADB" && !existsSync(join(directory, SIGNAL_FILE))) return notOurs(file);
  if (isDamage(error)) return damaged(file, "is damaged");
  return new ApcError("store_unavailable", `Cannot keep data in ${directory}: ${firstLine(error)}.`);
}

function watchPlace(files: string[]): () => boolean {
  const inodes = (): string => files.map((file) => statSync(file, { throwIfNoEntry: false })?.ino).join();
  const opened = inodes();
  return () => inodes() === opened && sizeOf(files[0]!) !== 0;
}

export function openFolder(Driver: typeof Database, directory: string, guest: boolean): Folder {
  const file = join(directory, DATABASE_FILE);
  const logFile = `${file}-wal`;
  const signalFile = join(directory, SIGNAL_FILE);
  let database: Connection | undefined;
  let unlock: (() => void) | undefined;
  let isNew = false;
  const close = (): void => {
    database?.close();
    unlock?.();
  };

  try {
    // The signal file is made last, so it shows that a store was here.
    if (!existsSync(file) && existsSync(signalFile)) throw damaged(file, "is missing");
    if (guest && !existsSync(file))
      throw new ApcError(
        "store_missing",
        `There is no store in ${directory}. Name the server's data folder.`,
      );
    if (!guest) makeFolder(directory);
    accessSync(directory, constants.W_OK);
    const crashed = !guest && Boolean(sizeOf(logFile));
    // Otherwise the lock waits, so that none is left beside a file that is not ours.
    if (!guest && (crashed || !sizeOf(file))) unlock = lockFolder(Driver, directory);
    // Before SQLite opens it, which would delete the log.
    if (sizeOf(file) === 0) throw damaged(file, "is empty");
    isNew = !existsSync(file);
    // SQLite gives its write-ahead log the mode of this file.
    createPrivately(file);
    accessSync(file, constants.R_OK | constants.W_OK);
    if (crashed) requireOwnLog(file);
    database = new Driver(file);
    database.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}; PRAGMA fullfsync = ON`);
    if (isNew) database.exec(SCHEMA);
    isNew = false;
    requireOurs(database, file);

    if (!guest) {
      unlock ??= lockFolder(Driver, directory);
      database.exec("PRAGMA journal_mode = WAL");
      // The audit log may be large, so it is read through only after a crash.
      requireWhole(database, file, crashed ? "" : "records");
      createPrivately(signalFile);
    }
    const isInPlace = watchPlace([file, logFile]);
    return { database, signalFile, isInPlace, close: () => checkpointThen(database!, close) };
  } catch (error) {
    // An empty file would pass for a store that was lost.
    if (isNew) rmSync(file, { force: true });
    close();
    throw explain(error, directory);
  }
}
