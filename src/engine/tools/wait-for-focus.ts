import * as z from "zod/mini";
import { WAIT_CEILING_S, WAIT_DEFAULT_S } from "../../protocol/constants.js";
import type { JsonObject } from "../../protocol/json.js";
import { requireUnchanged, sharesView } from "../access/permissions.js";
import type { Grant, Owner } from "../agents/owner.js";
import { readOwner } from "../agents/owner-record.js";
import type { Awaitable } from "../app.js";
import { type CallContext, type EngineTool, engineTool, type ToolAnswer } from "../calls/call.js";
import { GRANT_GONE } from "../calls/running-calls.js";
import type { OwnerEvent } from "../nodes/events.js";
import { type NextChange, watching } from "../nodes/watch.js";
import { lastClosing, type Pages, readPages } from "../pages/open-pages.js";
import { focusOf } from "../pins/focus.js";
import { isUnread } from "../pins/pins.js";
import { claimWait, currentWaitId, releaseWait } from "../pins/waits.js";

export function noFocus(note: string, extra?: JsonObject): ToolAnswer {
  return { value: { focus: null, timed_out: false, ...extra, note }, bare: true };
}

const REPLACED = noFocus("A newer wait took this one's place, and will get the next pin.");
export const TIMED_OUT = noFocus("Nothing was pinned in time. Go back to the person; do not wait again.", {
  timed_out: true,
});
const PAGE_CLOSED = noFocus("No page of the app is open. Go back to the person.", { page_open: false });
const NOTHING_TO_WAIT_FOR = noFocus("No pin can be waited for just now. Go back to the person.");

/** How one wait learns of pins: from its own grant, or from all of a dock's apps. */
export interface PinWatch<Seen> {
  /** Runs after each change, beside the wait's own reads. */
  read(): Promise<Seen>;
  /** Gives the wait's answer, or else the steady time by which to look again. */
  judge(seen: Seen, now: { owner: Owner; grant: Grant; isOver: boolean }): Awaitable<ToolAnswer | number>;
  stop?(): void;
}

type StartWatch<Seen> = (context: CallContext, deadline: number, wake: () => void) => PinWatch<Seen>;

async function awaitPin<Seen>(
  context: CallContext,
  watch: PinWatch<Seen>,
  waitId: string,
  deadline: number,
  nextChange: NextChange,
): Promise<ToolAnswer> {
  const { core, ownerId, grantId, signal } = context;
  for (;;) {
    signal.throwIfAborted();
    const [owner, holder, seen] = await Promise.all([
      readOwner(core, ownerId),
      currentWaitId(core, grantId),
      watch.read(),
    ]);
    const grant = requireUnchanged(context, owner);
    // Its secret has been replaced.
    if (grant.credential !== context.credential) throw GRANT_GONE;
    if (holder !== waitId) return REPLACED;
    const isOver = core.clock.steady() >= deadline;
    const verdict = await watch.judge(seen, { owner, grant, isOver });
    if (typeof verdict !== "number") return verdict;
    if (isOver) return TIMED_OUT;
    await nextChange(Math.min(deadline, verdict));
  }
}

/** Runs as the grant's one wait. It wakes for a rival wait, and for a change in the owner's dock. */
function wait<Seen>(
  context: CallContext,
  deadline: number,
  startWatch: StartWatch<Seen>,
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
    const watch = startWatch(context, deadline, wake);
    let answer: ToolAnswer;
    let heldToTheEnd: boolean;
    try {
      answer = await awaitPin(context, watch, claim.waitId, deadline, nextChange);
    } finally {
      watch.stop?.();
      heldToTheEnd = await releaseWait(core, context, claim.waitId);
    }
    return heldToTheEnd ? answer : REPLACED;
  });
}

export const waitForFocusBy = <Seen>(startWatch: StartWatch<Seen>): EngineTool =>
  engineTool({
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

    execute: ({ timeout_s = WAIT_DEFAULT_S }, context) =>
      wait(context, context.core.clock.steady() + timeout_s * 1000, startWatch),
  });

export const waitForFocus = waitForFocusBy<Pages>((context) => ({
  read: () => readPages(context.core, context.ownerId),
  async judge({ open }, { owner, grant }) {
    const focus = grant.pin && isUnread(grant) && (await focusOf(grant.pin, context));
    if (focus) {
      context.trace.targets = [focus];
      return { value: { focus, timed_out: false }, delivers: [grant] };
    }
    if (open.length > 0) return lastClosing(context.core, open);
    return sharesView(owner, context.permissions) ? PAGE_CLOSED : NOTHING_TO_WAIT_FOR;
  },
}));
