// A grant's one slot for a wait. Taking it and giving it up are each one conditional write.
import { WAIT_CLAIM_GAP_MS, WAIT_SHOWN_MS } from "../../protocol/constants.js";
import type { Asker } from "../app.js";
import type { Core } from "../core.js";
import { newId } from "../secrets.js";
import { leaseTime, readRecord, updateRecord } from "../storage/records.js";

interface WaitSlot {
  waitId: string;
  since: number;
}

const keyOf = (grantId: string): string => `wait:${grantId}`;

export async function currentWaitId(core: Core, grantId: string): Promise<string | undefined> {
  return (await readRecord<WaitSlot>(core.store.leases, keyOf(grantId)))?.waitId;
}

/** Takes the slot over, unless its holder has only just begun. */
export async function claimWait(
  core: Core,
  { ownerId, grantId }: Asker,
): Promise<{ waitId: string } | { retryAfterMs: number }> {
  const mine = { waitId: newId("wait"), since: leaseTime(core) };
  const { value: holder, changed } = await updateRecord<WaitSlot>(
    core.store.leases,
    keyOf(grantId),
    (running) => (running && Math.abs(mine.since - running.since) < WAIT_CLAIM_GAP_MS ? running : mine),
    { ttlMs: WAIT_SHOWN_MS },
  );
  if (holder && !changed) return { retryAfterMs: Math.min(holder.since - mine.since, 0) + WAIT_CLAIM_GAP_MS };
  await core.events.publish(ownerId, { type: "wait", grantId, waitId: mine.waitId, open: true });
  return mine;
}

/** Gives whether this wait still held the slot. */
export async function releaseWait(core: Core, { ownerId, grantId }: Asker, waitId: string): Promise<boolean> {
  const { changed } = await updateRecord<WaitSlot>(core.store.leases, keyOf(grantId), (running) =>
    running?.waitId === waitId ? null : running,
  );
  if (changed) await core.events.publish(ownerId, { type: "wait", grantId, waitId, open: false });
  return changed;
}
