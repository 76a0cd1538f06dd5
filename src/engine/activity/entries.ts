import type { OwnActivity } from "../../protocol/control.js";
import { ApcError } from "../../protocol/errors.js";
import { completeTarget } from "../../protocol/packs.js";
import type { Target } from "../../protocol/target.js";
import { UNDO_MS } from "../../protocol/undos.js";
import { type AccessFilter, OUT_OF_REACH } from "../access/filter.js";
import { nameOf } from "../agents/names.js";
import type { CallContext } from "../calls/call.js";
import { refsOf } from "../calls/presence.js";
import { isoTime } from "../clock.js";
import { FinalError } from "../errors.js";

/** How far back an agent's own entries are looked for. */
const SEARCHED = 1_000;

/** Notes the targets for the person, and refuses unless the agent may see them all. */
export function requireTargets({ trace, filter }: CallContext, targets: Target[]): Promise<void> {
  trace.targets = trace.targets.concat(targets);
  return filter.require(targets);
}

/** Failures that come in final words from the engine or the page, and may have cut a write short. */
const BREAKDOWNS = [
  "cancelled",
  "grant_ended",
  "page_error",
  "too_large",
  "invalid_page_answer",
  "outcome_unknown",
];
/** The page gives these before it runs an action or submits a form. */
const NOT_RUN = ["left_screen", "needs_person", "not_submitted"];

/** Whether the app or the page declined to do it, so that nothing has changed. */
const isRefusal = (cause: unknown): boolean =>
  cause instanceof FinalError
    ? !BREAKDOWNS.includes(cause.code)
    : cause instanceof ApcError && NOT_RUN.includes(cause.code);

/** `failure` is the code that the call ended with, if it failed, and `cause` what was thrown. */
export function noteActivity(context: CallContext, failure?: string, cause?: unknown): void {
  const { core, ownerId, grantId, trace, callId: id } = context;
  const { tool, risk, targets, undoHolder: page } = trace;
  const now = core.clock.now();
  // Code that checks each thing itself must answer for one out of reach as it does for a missing one.
  const isOutOfReach = cause === OUT_OF_REACH || (context.filter.limited && failure === OUT_OF_REACH.code);
  core.activity.note(ownerId, {
    at: isoTime(now),
    grantId,
    agent: nameOf(context.owner, grantId),
    tool,
    kind: risk === "read" ? "read" : "write",
    outcome: isOutOfReach ? "out_of_reach" : (failure ?? "ok"),
    ...refsOf(targets),
    ...(failure && trace.begun && !isRefusal(cause) && { begun: true }),
    ...(page !== undefined && { undo: { id, page, until: isoTime(now + UNDO_MS) } }),
  });
}

/** An entry that names anything out of reach is left out whole, since what remains would hint at it. */
export async function ownActivity(filter: AccessFilter, limit = 20): Promise<OwnActivity[]> {
  const { core, ownerId, grantId } = filter.viewer;
  const { entries } = await core.activity.read(ownerId, { limit: SEARCHED });
  const own = entries.filter(
    (entry) =>
      entry.grantId === grantId &&
      entry.outcome !== "out_of_reach" &&
      // Under a limit a failure is left out too: its code may tell a thing out of reach from a missing one.
      (!filter.limited || entry.outcome === "ok"),
  );
  const seen = await Promise.all(
    own.map(({ targets }) => Promise.all(targets.map((ref) => filter.allows(completeTarget(ref))))),
  );
  return own
    .filter((_, index) => !seen[index]?.includes(false))
    .slice(0, limit)
    .map(({ at, tool, kind, outcome, targets }) => ({ at, tool, kind, outcome, targets }));
}
