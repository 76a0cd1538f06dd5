import { existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { Docks } from "../dock/docks.js";
import { unpairAgain } from "../dock/unpaired.js";
import { carryOver, carryOverRevokes } from "../engine/index.js";
import { backUp, restore } from "../stores/sqlite/backup.js";
import { folderOf, type GuestFlags, withEngine } from "./open-store.js";
import { print } from "./terminal.js";

/** With a Redis in the environment, the folder would be the wrong store. */
function sqliteFolder(flags: GuestFlags): string {
  if (flags.redis === undefined) return folderOf(flags);
  throw new Error("This command is for SQLite. A Redis is backed up and restored with its own tools.");
}

export async function backup(file: string, flags: GuestFlags): Promise<void> {
  const folder = sqliteFolder(flags);
  if (existsSync(file)) throw new Error(`${file} exists already. Choose another name.`);
  await backUp(folder, resolve(file));
  print(`Backed up ${folder} to ${file}. It holds the server's key, so keep it private.`);
}

export async function restoreBackup(file: string, flags: GuestFlags): Promise<void> {
  const folder = sqliteFolder(flags);
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) throw new Error(`There is no file ${file}.`);
  let revoked = 0;
  const replaced = await restore(folder, file, {
    check: (restored) => withEngine(restored, file, async () => {}),
    fromBytes: carryOverRevokes,
    fromStore: (restored, old) =>
      withEngine(restored, file, async ({ core }, installation) => {
        revoked = await carryOver(core, old);
        await unpairAgain(new Docks(core, installation));
      }),
  });
  print(`Restored ${file} to ${folder}.`);
  if (!replaced)
    return print("No store was there, so any agent that was revoked after the backup works again.");
  print(`${revoked} of its agents ${revoked === 1 ? "was" : "were"} revoked since, and will stay so.`);
  print(
    `The files that it replaced are in ${replaced}. If they were damaged, check "apc agents" for a lost revoke.`,
  );
}
