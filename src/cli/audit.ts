import { once } from "node:events";
import * as z from "zod/mini";
import { auditLines, type ChainLink, DAY_MS, pruneAudit, verifyAudit } from "../engine/index.js";
import { printable } from "../protocol/text.js";
import { type GuestFlags, withGuestEngine } from "./open-store.js";
import { print } from "./terminal.js";

function parseHead(text: string): ChainLink {
  const [, seq, hash] = /^(\d+):([0-9a-f]{64})$/.exec(text.trim().toLowerCase()) ?? [];
  if (!seq || !hash) throw new Error('Give --head as an earlier "apc audit verify" printed it: NUMBER:HASH.');
  return { seq: Number(seq), hash };
}

export function verify(flags: GuestFlags & { head?: string }): Promise<void> {
  const witness = flags.head === undefined ? undefined : parseHead(flags.head);
  return withGuestEngine(flags, async ({ store }) => {
    const verdict = await verifyAudit(store, witness);
    if (!verdict.ok) throw new Error(`The audit log is not intact. ${verdict.problem}`);
    const { seq, hash } = verdict.head;
    print(seq === 0 ? "The audit log is empty." : `The audit log is intact. Its head is ${seq}:${hash}`);
    if (verdict.pruned > 0) print(`Entries 1 to ${verdict.pruned} were pruned.`);
  });
}

export function show(flags: GuestFlags): Promise<void> {
  // A reader such as `head` may stop early.
  process.stdout.on("error", () => process.exit(0));
  return withGuestEngine(flags, async ({ store }) => {
    for await (const line of auditLines(store)) {
      if (!process.stdout.write(`${printable(line)}\n`)) await once(process.stdout, "drain");
    }
  });
}

/** `Date` alone would take "1" for the year 2001, and 31 February for a day in March. */
function parseTime(text: string): Date {
  const given = text.trim().toUpperCase();
  if (z.union([z.iso.date(), z.iso.datetime({ offset: true })]).safeParse(given).success)
    return new Date(given);
  throw new Error("Give --before as a day in UTC, like 2027-01-31, or a time, like 2027-01-31T12:00:00Z.");
}

export function prune(flags: GuestFlags & { before?: string; keepDays?: number }): Promise<void> {
  const { before, keepDays } = flags;
  if (before === undefined && keepDays === undefined)
    throw new Error("Say what to delete, with --before DATE or --keep-days N.");
  const time = before === undefined ? new Date(Date.now() - keepDays! * DAY_MS) : parseTime(before);
  return withGuestEngine(flags, async (core) => {
    const count = await pruneAudit(core, time);
    print(`Deleted ${count} ${count === 1 ? "entry" : "entries"} from before ${time.toISOString()}.`);
  });
}
