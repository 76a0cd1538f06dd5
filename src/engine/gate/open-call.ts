// A job that may outlast the request that began it, because it waits for the person or for a slow page.
// Its arguments and result stay in this node's memory; any node can ask for its progress.
import { ApcError } from "../../protocol/errors.js";
import { onAbort } from "../../protocol/lifetime.js";
import { requireActiveAccount } from "../access/account.js";
import { AccessFilter } from "../access/filter.js";
import { requireUnchanged } from "../access/permissions.js";
import { noteActivity } from "../activity/entries.js";
import { grantsOf } from "../agents/owner.js";
import { readOwner } from "../agents/owner-record.js";
import { type CallContext, withEffects } from "../calls/call.js";
import { announceCall } from "../calls/presence.js";
import { ACCESS_CHANGED, CANCELLED } from "../calls/running-calls.js";
import type { Core } from "../core.js";
import { failureOf } from "../errors.js";
import { askHolder } from "../nodes/ask-holder.js";
import type { EventOf, Progress } from "../nodes/events.js";
import { followRemoteEndings } from "../nodes/remote-endings.js";
import { awaitApproval } from "./approvals.js";
import { auditAllowed, jobEntry, requireRate } from "./decisions.js";
import { isSettled, type Job } from "./job.js";

/** How long a result waits for its agent to fetch it. */
const RESULT_TTL_MS = 10 * 60_000;
const MAX_WAITING_MIB = 16;
/** How long the node that holds a call has to say so. */
const HOLDER_ANSWER_MS = 2_000;
const UNKNOWN_CALL = new ApcError(
  "unknown_call",
  "No such call is open or lately finished. If you made it, check whether it took effect before you repeat it.",
);

/** Gives the context as it is after the approval, since minutes may have passed. */
async function approve(context: CallContext, job: Job, over: AbortSignal): Promise<CallContext> {
  const { core, ownerId } = context;
  await awaitApproval(context, job, over);
  await requireActiveAccount(core, ownerId);
  const owner = await readOwner(core, ownerId);
  const admitted = {
    ...context,
    owner,
    grant: requireUnchanged(context, owner),
    filter: new AccessFilter(context),
  };
  await admitted.filter.require(job.targets);
  return admitted;
}

async function carryOut(
  context: CallContext,
  job: Job,
  over: AbortSignal,
  onRunning: () => void,
): Promise<Progress> {
  const { core } = context;
  let startedAt: number | undefined;
  const record = (outcome: string): void => {
    if (startedAt === undefined) return;
    core.audit.note(jobEntry("run", context, job, { outcome, latency_ms: core.clock.steady() - startedAt }));
  };
  try {
    const admitted =
      job.risk === "destructive"
        ? await approve(context, job, over)
        : await auditAllowed(context, job).then(() => context);
    context.signal.throwIfAborted();
    startedAt = core.clock.steady();
    onRunning();
    const { value, touched } = await job.run(admitted);
    requireUnchanged(context, await readOwner(core, context.ownerId));
    record("ok");
    noteActivity(context);
    announceCall(context, job, touched);
    return { status: "done", result: value };
  } catch (error) {
    const failure = failureOf(core, error, `the ${job.name} tool`);
    record(failure.error);
    noteActivity(context, failure.error, error);
    return { status: "failed", failure: withEffects(context.trace, failure, error) };
  }
}

/** The person who said yes is shown what came of it. */
function tellEnding({ core, ownerId, callId: call }: CallContext, last: Progress, hasBegun: boolean): void {
  const failure = last.status === "failed" ? last.failure : undefined;
  void core.events.publish(ownerId, { type: "asked-call-ended", call, hasBegun, failure });
}

/** Answers for a call whose id the agent has been given, until it has lately ended or its grant is gone. */
async function keepAnswering(
  request: CallContext,
  progress: () => Progress,
  ended: Promise<unknown>,
): Promise<void> {
  const { core, ownerId, grantId, callId: call } = request;
  const { revision } = request.permissions;
  const tell = (): void =>
    void core.events.publish(ownerId, { type: "progress", call, grantId, progress: progress(), revision });
  const stopListening = await core.events.listen(ownerId, (event) => {
    if (event.type === "progress-wanted" && event.call === call && event.grantId === grantId) tell();
  });
  const answering = core.running.start(grantId);
  void ended.then(async () => {
    tell();
    await pause(core, RESULT_TTL_MS, answering.signal);
    stopListening();
    answering.finish();
  });
}

function pause({ clock }: Core, ms: number, signal: AbortSignal): Promise<void> {
  if (signal.aborted) return Promise.resolve();
  return new Promise((resolve) => {
    const cancelTimer = clock.after(ms, resolve);
    signal.addEventListener("abort", () => (cancelTimer(), resolve()));
  });
}

/** So that agents can neither bury the person in approvals nor fill the memory with them. It counts on this node. */
function requireRoom({ core: { running, limits }, grantId, owner }: CallContext, weight: number): void {
  const refuse = (limit: string): never => {
    throw new ApcError("too_many_open_calls", `${limit} Wait for them with get_call_result.`);
  };
  if (running.gated(grantId).length >= limits.openCallsPerGrant)
    refuse(`At most ${limits.openCallsPerGrant} of your calls may be open.`);
  const weights = weight > 0 ? grantsOf(owner).flatMap(({ id }) => running.gated(id)) : [];
  if (weights.reduce((sum, each) => sum + each, weight) > MAX_WAITING_MIB * 2 ** 20)
    refuse(`The calls that wait for this person may hold ${MAX_WAITING_MIB} MiB of arguments.`);
}

/** Passes `job` through the gate, and gives its progress once it has ended or `waitMs` have passed. */
export async function openCall(request: CallContext, job: Job, waitMs: number): Promise<Progress> {
  const { core, grantId } = request;
  await requireRate(request, job);
  const weight = job.risk === "destructive" ? JSON.stringify(job.args).length : 0;
  requireRoom(request, weight);
  // By its id, so that a front end can withdraw it once the request has been answered.
  const running = core.running.start(grantId, request.callId, weight);
  running.runsUnder(request.permissions.revision);
  request.trace.gated = true;
  const context = { ...request, signal: running.signal };
  const stopFollowing = followRemoteEndings(context);
  // An agent that cancels never learns the call's id, so the call ends with its request.
  onAbort(request.signal, () => running.end(request.signal.reason));

  let progress = { status: job.risk === "destructive" ? "awaiting_approval" : "running" } as Progress;
  const over = new AbortController();
  const ended = carryOut(context, job, over.signal, () => {
    progress = { status: "running" };
    request.trace.begun = job.risk !== "read";
  }).then((last) => {
    if (job.risk === "destructive") tellEnding(context, last, progress.status === "running");
    progress = last;
    stopFollowing();
    running.finish();
    // Without a reason, it would make an exception and its stack.
    over.abort(CANCELLED);
  });

  await pause(core, waitMs, over.signal);
  try {
    if (!isSettled(progress)) await keepAnswering(request, () => progress, ended);
  } catch (error) {
    running.cancel();
    throw error;
  }
  return progress;
}

/** The progress of a call that this grant began, on any node, once it has ended or `waitMs` have passed. */
export async function awaitProgress(context: CallContext, call: string, waitMs: number): Promise<Progress> {
  const { core, grantId, permissions } = context;
  const isOutdated = ({ revision }: EventOf<"progress">): boolean => revision !== permissions.revision;
  const reply = await askHolder(core, context, {
    event: { type: "progress-wanted", call, grantId },
    isReply: (event): event is EventOf<"progress"> =>
      event.type === "progress" && event.call === call && event.grantId === grantId,
    silenceMs: HOLDER_ANSWER_MS,
    last: { is: (reply) => isOutdated(reply) || isSettled(reply.progress), withinMs: waitMs },
  });
  if (!reply) throw UNKNOWN_CALL;
  if (isOutdated(reply)) throw ACCESS_CHANGED;
  return reply.progress;
}
