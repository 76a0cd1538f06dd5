// Deletes the start of the audit log, on request. The log itself says so, and the chain goes on from the last link cut.
import { ApcError } from "../../protocol/errors.js";
import type { Core } from "../core.js";
import { updateRecord } from "../storage/records.js";
import {
  AUDIT_LOG,
  AUDIT_START,
  auditLines,
  auditStart,
  type ChainLink,
  follow,
  prunedUpTo,
} from "./chain.js";

/** Gives how many entries it deleted. It deletes none unless they verify, since that would hide the harm. */
export async function pruneAudit({ store, audit }: Core, before: Date): Promise<number> {
  if (!(before instanceof Date) || Number.isNaN(before.getTime()))
    throw new ApcError("invalid_date", "Give the date before which to delete entries.");
  if (!store.logs.trim) throw new ApcError("cannot_prune", "This store's logs have no trim method.");
  const start = await auditStart(store);
  let last = start;
  for await (const line of auditLines(store)) {
    const link = follow(last, line);
    if (typeof link === "string")
      throw new ApcError("audit_damaged", `The audit log is not intact, so nothing was deleted. ${link}`);
    if (!(Date.parse((JSON.parse(line) as { at: string }).at) < before.getTime())) break;
    last = link;
  }
  if (last !== start) {
    await audit.commit({ event: "pruned", outcome: prunedUpTo(last) });
    const later = (stored: ChainLink | null): ChainLink => (stored && stored.seq > last.seq ? stored : last);
    await updateRecord(store.records, AUDIT_START, later, { flush: true });
  }
  // Also when there is nothing new, to finish a run that was cut short.
  await store.logs.trim(AUDIT_LOG, last.seq);
  return last.seq - start.seq;
}
