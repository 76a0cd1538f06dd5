// An approval lives in the memory of the node that took its call. Others reach it by the owner's events.
import type { ApprovalMessage } from "../../protocol/actions.js";
import { ApcError } from "../../protocol/errors.js";
import { nameOf } from "../agents/names.js";
import type { CallContext } from "../calls/call.js";
import type { Core } from "../core.js";
import type { Decision } from "../nodes/events.js";
import { jobEntry } from "./decisions.js";
import type { Job } from "./job.js";

const DENIED = new ApcError(
  "denied",
  "The person said no. Do not try again, or another way, unless they ask.",
);
const EXPIRED = new ApcError("approval_expired", "The person did not answer in time, so nothing was done.");

/** Only a host that knows the person themself decided may call this: no page message leads here. */
export function decide(core: Core, ownerId: string, decision: Decision): Promise<void> {
  return core.events.publish(ownerId, { type: "decision", ...decision });
}

/** Whoever asks for the approvals that wait, all hear them. This passes each on to `listener` once. */
export function onceEach(listener: (message: ApprovalMessage) => void): (message: ApprovalMessage) => void {
  const told = new Set<string>();
  return (message) => {
    if (message.type === "approval-ended") told.delete(message.call);
    else if (told.has(message.approval.call)) return;
    else told.add(message.approval.call);
    listener(message);
  };
}

/** Tells `listener` of each approval that waits now, and of all that follow. */
export async function watchApprovals(
  core: Core,
  ownerId: string,
  listener: (message: ApprovalMessage) => void,
): Promise<() => void> {
  const tell = onceEach(listener);
  const stop = await core.events.listen(ownerId, (event) => {
    if (event.type === "approvals") tell(event.message);
    else if (event.type === "gap") void askForApprovals(core, ownerId);
  });
  await askForApprovals(core, ownerId);
  return stop;
}

export function askForApprovals(core: Core, ownerId: string): Promise<void> {
  return core.events.publish(ownerId, { type: "approvals-wanted" });
}

/** Settles once the person's yes is on record. Anything else that comes first rejects. The job is held until `over`. */
export async function awaitApproval(context: CallContext, job: Job, over: AbortSignal): Promise<void> {
  const { core, ownerId, grantId, callId: call, signal } = context;
  const { name, description, args, targets, display, appUrl } = job;
  const agentName = nameOf(context.owner, grantId);
  const askedAt = core.clock.steady();
  const tell = (message: ApprovalMessage): void =>
    void core.events.publish(ownerId, { type: "approvals", message });
  const ask = (): void => {
    const expiresInMs = askedAt + core.limits.approvalMs - core.clock.steady();
    tell({
      type: "approval",
      approval: { call, grantId, agentName, name, description, args, targets, display, appUrl, expiresInMs },
    });
  };

  const firstWord = async (): Promise<Decision> => {
    const stops: (() => void)[] = [];
    let decided: (decision: Decision) => void = () => {};
    stops.push(
      await core.events.listen(ownerId, (event) => {
        if (event.type === "decision" && event.call === call) decided(event);
        else if (event.type === "approvals-wanted") ask();
      }),
    );
    return new Promise<Decision>((resolve, reject) => {
      signal.throwIfAborted();
      decided = resolve;
      signal.addEventListener("abort", () => reject(signal.reason as Error));
      stops.push(core.clock.after(core.limits.approvalMs, () => reject(EXPIRED)));
      job.hold?.({ ...context, signal: over }).catch(reject);
      ask();
    }).finally(() => stops.forEach((stop) => stop()));
  };

  const conclude = (outcome: string, approver?: string): Promise<void> => {
    tell({ type: "approval-ended", call, outcome });
    const latency_ms = core.clock.steady() - askedAt;
    return core.audit.commit(jobEntry("decision", context, job, { outcome, approver, latency_ms }));
  };
  const { approved, approver } = await firstWord().catch(async (error: unknown) => {
    await conclude(error instanceof ApcError ? error.code : "internal_error");
    throw error;
  });
  await conclude(approved ? "approved" : DENIED.code, approver);
  if (!approved) throw DENIED;
}
