import { type Grant, requireGrant } from "../agents/owner.js";
import { editOwner } from "../agents/owner-record.js";
import type { CallContext, PinHolder, PinSource } from "../calls/call.js";
import { GRANT_GONE } from "../calls/running-calls.js";
import { liesAhead } from "../clock.js";
import { readPages } from "../pages/open-pages.js";
import { focusOf } from "./focus.js";

/** Pins are told apart by their time, so no two of one holder share it. A dock refuses one dated ahead. */
export const nextPinTime = (now: number, lastPinnedAt = 0): number =>
  liesAhead(lastPinnedAt, now) ? now : Math.max(now, lastPinnedAt + 1);

export const isUnread = ({ pin }: PinHolder): boolean => pin?.read === false;

/** Whether it still has that very pin, and not one dropped since. */
export function holdsPinOf({ id, pin }: PinHolder, earlier: PinHolder[] = []): boolean {
  return earlier.some((other) => other.id === id && other.pin?.pinnedAt === pin?.pinnedAt);
}

/** An app's agent has one pin, in its grant. */
export const GRANT_PINS: PinSource<Grant> = {
  current: (_, grant) => ({ pinned: grant.pin ? [grant] : [], droppedAt: grant.pin?.pinnedAt ?? -Infinity }),
  focusOf: ({ pin }, context) => pin && focusOf(pin, context),
  isPageOpen: async ({ core, ownerId }) => (await readPages(core, ownerId)).open.length > 0,
  async edit({ core, ownerId, grantId }, mark) {
    await editOwner(core, ownerId, (owner) => void mark(requireGrant(owner, grantId, GRANT_GONE).grant));
  },
};

/** The result is given even if the mark cannot be stored: a pin may arrive twice, but is never lost. */
export async function markDelivered(
  context: CallContext,
  pins: PinSource,
  delivered: PinHolder[],
): Promise<void> {
  const { core, signal } = context;
  async function mark(read: boolean): Promise<void> {
    const markOne = (holder: PinHolder): boolean => {
      if (!holder.pin || !holdsPinOf(holder, delivered)) return false;
      holder.pin.read = read;
      return true;
    };
    await pins.edit(context, markOne).catch((error: unknown) => {
      if (error === GRANT_GONE) throw error;
      core.onFault(error, "marking a pin");
    });
  }
  signal.throwIfAborted();
  await mark(true);
  if (signal.aborted) await mark(false);
}
