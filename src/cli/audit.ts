import { once } from "node:events";
import { auditLines, type ChainLink, verifyAudit } from "../engine/index.js";
import { printable } from "../protocol/text.js";
import { type GuestFlags, withGuestStore } from "./open-store.js";
import { print } from "./terminal.js";

function parseHead(text: string): ChainLink {
  const [, seq, hash] = /^(\d+):([0-9a-f]{64})$/.exec(text.trim().toLowerCase()) ?? [];
  if (!seq || !hash) throw new Error('Give --head as an earlier "apc audit verify" printed it: NUMBER:HASH.');
  return { seq: Number(seq), hash };
}

export function verify(flags: GuestFlags & { head?: string }): Promise<void> {
  const witness = flags.head === undefined ? undefined : parseHead(flags.head);
  return withGuestStore(flags, async (store) => {
    const verdict = await verifyAudit(store, witness);
    if (!verdict.ok) throw new Error(`The audit log is not intact. ${verdict.problem}`);
    const { seq, hash } = verdict.head;
    print(seq === 0 ? "The audit log is empty." : `The audit log is intact. Its head is ${seq}:${hash}`);
  });
}

export function show(flags: GuestFlags): Promise<void> {
  // A reader such as `head` may stop early.
  process.stdout.on("error", () => process.exit(0));
  return withGuestStore(flags, async (store) => {
    for await (const line of auditLines(store)) {
      if (!process.stdout.write(`${printable(line)}\n`)) await once(process.stdout, "drain");
    }
  });
}
