// Copies a SQLite store out of its folder, and puts a copy back.
import { createReadStream } from "node:fs";
import * as fs from "node:fs/promises";
import { join } from "node:path";
import type { Store } from "../../engine/index.js";
import { ApcError } from "../../protocol/errors.js";
import { sqliteStore } from "../sqlite.js";
import { codeOf, isDamage, loadDriver } from "./connection.js";
import { DATABASE_FILE, lockFolder, makeFolder, openFolder } from "./folder.js";

const REPLACED = "replaced-";
const STAGING = "restoring";
/** More than a row that is looked for in a file's bytes can take. */
const OVERLAP = 1_024;

function ignoreMissing(error: unknown): void {
  if (codeOf(error) !== "ENOENT") throw error;
}

/** Writes the store as it is at one moment to a file that needs no other. The server may be running. */
export async function backUp(directory: string, target: string): Promise<void> {
  const folder = openFolder(await loadDriver(), directory, true);
  const partial = `${target}.partial`;
  try {
    await fs.rm(partial, { force: true });
    const file = await fs.open(partial, "wx", 0o600);
    try {
      folder.database.prepare("VACUUM INTO ?").run([partial]);
      await file.sync();
    } finally {
      await file.close();
    }
    await fs.rename(partial, target);
  } catch (error) {
    await fs.rm(partial, { force: true }).catch(() => {});
    if (isDamage(error)) throw new ApcError("store_damaged", `The store in ${directory} is damaged.`);
    throw new ApcError("store_unavailable", `Cannot write ${target} (${codeOf(error)}).`);
  } finally {
    folder.close();
  }
}

/** Opens a copy, so that the backup itself is never changed. */
async function openCopy(backup: string, staging: string): Promise<Store> {
  const copy = join(staging, DATABASE_FILE);
  await fs.mkdir(staging, { mode: 0o700 });
  try {
    await fs.writeFile(copy, createReadStream(backup), { mode: 0o600 });
    // A copy of a whole data folder may keep part of its data there.
    await fs.copyFile(`${backup}-wal`, `${copy}-wal`).catch(ignoreMissing);
    return await sqliteStore({ directory: staging });
  } catch (error) {
    if (!(error instanceof ApcError)) throw new Error(`Cannot copy ${backup} (${codeOf(error)}).`);
    if (!["store_damaged", "store_invalid"].includes(error.code))
      throw new ApcError(error.code, error.message.replace(copy, backup));
    throw new ApcError(error.code, `${backup} ${error.details?.how ?? "is not a backup of an APC store"}.`);
  }
}

/** Moves the database out of the way. Gives every folder of such files, the newest first. */
async function setAside(directory: string): Promise<string[]> {
  const names = await fs.readdir(directory);
  const folders = names.filter((name) => name.startsWith(REPLACED));
  // The database comes before its log, so a start after a crash in between finds it missing.
  const files = names.filter((name) => /^apc\.sqlite(-wal|-shm|-journal)?$/.test(name)).sort();
  const number = Math.max(0, ...folders.map((name) => Number(name.slice(REPLACED.length)) || 0)) + 1;
  const aside = `${REPLACED}${String(number).padStart(3, "0")}`;
  if (files.length > 0)
    await fs.mkdir(join(directory, aside), { mode: 0o700 }).then(() => folders.push(aside));
  for (const name of files) await fs.rename(join(directory, name), join(directory, aside, name));
  return folders.map((name) => join(directory, name)).sort((a, b) => b.localeCompare(a));
}

/** The bytes of the files in these folders, in pieces that overlap. */
async function* textOf(folders: string[]): AsyncGenerator<string> {
  for (const folder of folders) {
    for (const name of await fs.readdir(folder)) {
      let text = "";
      for await (const piece of createReadStream(join(folder, name), "latin1"))
        yield (text = text.slice(-OVERLAP) + piece);
    }
  }
}

/**
 * Puts a backup in the place of the store, once `amend` has seen both. Gives the folder in which the old
 * files now are, if there were any.
 */
export async function restore(
  directory: string,
  backup: string,
  amend: {
    /** Rejects to leave the store as it is. */
    check(restored: Store): Promise<void>;
    /** Comes first, since opening a damaged store may drop its log. */
    fromBytes(restored: Store, text: AsyncIterable<string>): Promise<void>;
    /** `replaced` is missing if it is too damaged to open. */
    fromStore(restored: Store, replaced?: Store): Promise<void>;
  },
): Promise<string | undefined> {
  const driver = await loadDriver();
  makeFolder(directory);
  const unlock = lockFolder(driver, directory);
  const staging = join(directory, STAGING);
  const removeStaging = (): Promise<void> => fs.rm(staging, { recursive: true, force: true });
  let restored: Store | undefined;
  let replaced: Store | undefined;
  try {
    await removeStaging();
    restored = await openCopy(backup, staging);
    await amend.check(restored);
    // Reads all of it, so that damage shows while the store is still in its place.
    await backUp(staging, join(staging, "trial"));
    await fs.rm(join(staging, "trial"));
    const folders = await setAside(directory);
    await amend.fromBytes(restored, textOf(folders));
    if (folders[0])
      replaced = await sqliteStore({ directory: folders[0], guest: true }).catch(() => undefined);
    await amend.fromStore(restored, replaced);
    await backUp(staging, join(directory, DATABASE_FILE));
    return folders[0];
  } finally {
    await Promise.all([restored?.close(), replaced?.close()]);
    // Windows keeps the copy until this process ends. The next restore removes it.
    await removeStaging().catch(() => {});
    unlock();
  }
}
