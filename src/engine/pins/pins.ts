import { ApcError } from "../../protocol/errors.js";
import { accessFilterOf } from "../access/filter.js";
import type { Caller } from "../agents/credentials.js";
import { findGrant, type Owner, type Pin, requireGrant } from "../agents/owner.js";
import { editOwner, readOwner } from "../agents/owner-record.js";
import type { Core } from "../core.js";

export type DroppedPin = Omit<Pin, "pinnedAt" | "read">;

export async function pin(core: Core, ownerId: string, grantId: string, drop: DroppedPin): Promise<void> {
  const filter = accessFilterOf(core, ownerId, await readOwner(core, ownerId), grantId);
  if (!(await filter.target(drop.target))) {
    throw new ApcError("out_of_scope", "That is outside what this agent may see.");
  }
  await editOwner(core, ownerId, (owner) => {
    const { grant } = requireGrant(owner, grantId);
    if (grant.pin?.drop === drop.drop) return;
    grant.lastPinnedAt = Math.max(core.clock.now(), grant.lastPinnedAt + 1);
    grant.pin = { ...drop, pinnedAt: grant.lastPinnedAt, read: false };
  });
}

export async function unpin(core: Core, ownerId: string, grantId: string): Promise<void> {
  await editOwner(core, ownerId, (owner) => {
    requireGrant(owner, grantId).grant.pin = null;
  });
}

/** Marks that very pin, never one dropped since. */
export function markPin(
  core: Core,
  { ownerId, grantId }: Caller,
  { pinnedAt }: Pin,
  read: boolean,
): Promise<Owner> {
  return editOwner(core, ownerId, (owner) => {
    const current = findGrant(owner, grantId)?.grant.pin;
    if (current?.pinnedAt === pinnedAt) current.read = read;
  });
}
