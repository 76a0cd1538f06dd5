import * as z from "zod/mini";
import { WAIT_CEILING_S, WAIT_DEFAULT_S } from "../../protocol/constants.js";
import type { JsonObject } from "../../protocol/json.js";
import { requireUnchanged, sharesView } from "../access/permissions.js";
import { readOwner } from "../agents/owner-record.js";
import { type CallContext, engineTool, type ToolAnswer } from "../calls/call.js";
import type { OwnerEvent } from "../nodes/events.js";
import { type NextChange, watching } from "../nodes/watch.js";
import { lastClosing, readPages } from "../pages/open-pages.js";
import { focusOf } from "../pins/focus.js";
import { claimWait, currentWaitId, releaseWait } from "../pins/waits.js";

export function noFocus(note: string, extra?: JsonObject): ToolAnswer {
  return { value: { focus: null, timed_out: false, ...extra, note }, bare: true };
}

export const REPLACED = noFocus("A newer wait took this one's place, and will get the next pin.");
export const TIMED_OUT = noFocus("Nothing was pinned in time. Go back to the person; do not wait again.", {
  timed_out: true,
});
const PAGE_CLOSED = noFocus("No page of the app is open. Go back to the person.", { page_open: false });
const NOTHING_TO_WAIT_FOR = noFocus("No pin can be waited for just now. Go back to the person.");

async function awaitPin(
  context: CallContext,
  waitId: string,
  deadline: number,
  nextChange: NextChange,
): Promise<ToolAnswer> {
  const { core, ownerId, grantId, signal } = context;
  for (;;) {
    signal.throwIfAborted();
    const [owner, holder, pages] = await Promise.all([
      readOwner(core, ownerId),
      currentWaitId(core, grantId),
      readPages(core, ownerId),
    ]);
    const { pin } = requireUnchanged(context, owner);
    if (holder !== waitId) return REPLACED;
    const focus = pin && !pin.read && (await focusOf(pin, context));
    if (focus) context.trace.targets = [focus];
    if (focus) return { value: { focus, timed_out: false }, delivers: pin };
    if (pages.open.length === 0)
      return sharesView(owner, context.permissions) ? PAGE_CLOSED : NOTHING_TO_WAIT_FOR;
    if (core.clock.now() >= deadline) return TIMED_OUT;
    await nextChange(Math.min(deadline, lastClosing(pages.open)));
  }
}

/** Runs `task` as the grant's one wait. It wakes for a rival wait, and for a change in the owner's dock. */
export function withWaitSlot(
  context: CallContext,
  task: (waitId: string, nextChange: NextChange, wake: () => void) => Promise<ToolAnswer>,
): Promise<ToolAnswer> {
  const { core, grantId } = context;
  const wakesOn = (event: OwnerEvent): boolean =>
    event.type === "dock" || (event.type === "wait" && event.grantId === grantId);
  return watching(core, context, wakesOn, async (nextChange, wake) => {
    const claim = await claimWait(core, context);
    if ("retryAfterMs" in claim) {
      const retry_after_s = Math.ceil(claim.retryAfterMs / 1000);
      return noFocus("Another wait of yours has just begun, and will get the next pin.", { retry_after_s });
    }
    let answer: ToolAnswer;
    let heldToTheEnd: boolean;
    try {
      answer = await task(claim.waitId, nextChange, wake);
    } finally {
      heldToTheEnd = await releaseWait(core, context, claim.waitId);
    }
    return heldToTheEnd ? answer : REPLACED;
  });
}

export const waitForFocus = engineTool({
  name: "wait_for_focus",
  title: "Wait for the next pin",
  description:
    "Waits until the person pins you on something, and gives that focus. Call it only after a result that has a " +
    "`then`, or when the person says that they will point. If it gives no focus, go back to the person: never chain waits.",
  risk: "read",
  waits: true,
  input: z.object({
    timeout_s: z
      .optional(z.int().check(z.minimum(1), z.maximum(WAIT_CEILING_S)))
      .check(z.describe(`Seconds to wait; ${WAIT_DEFAULT_S} by default.`)),
  }),

  execute({ timeout_s = WAIT_DEFAULT_S }, context) {
    const deadline = context.core.clock.now() + timeout_s * 1000;
    return withWaitSlot(context, (waitId, nextChange) => awaitPin(context, waitId, deadline, nextChange));
  },
});
