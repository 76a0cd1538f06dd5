// The one way that any front end runs a tool: grant, permission, gate, tool, both again,
// envelope, presence, activity.
import { MAX_MESSAGE_DEPTH } from "../../protocol/constants.js";
import { ApcError, type Failure } from "../../protocol/errors.js";
import { type JsonObject, nestsDeeperThan } from "../../protocol/json.js";
import { validate } from "../../protocol/validation.js";
import { admitCall, requireActiveAccount } from "../access/account.js";
import { AccessFilter } from "../access/filter.js";
import {
  narrowingOf,
  permissionsOf,
  requirePermitted,
  requireUnchanged,
  switchedOff,
} from "../access/permissions.js";
import { noteActivity } from "../activity/entries.js";
import { type Caller, revocationOf } from "../agents/credentials.js";
import { findGrant, requireGrant } from "../agents/owner.js";
import { readOwner } from "../agents/owner-record.js";
import type { Core } from "../core.js";
import { failureOf } from "../errors.js";
import { auditOfCall } from "../gate/decisions.js";
import { runGated } from "../gate/server-tools.js";
import { followRemoteEndings } from "../nodes/remote-endings.js";
import { takeOffer } from "../pairing/links.js";
import { IDLE, IDLE_SHAPES, whyNotLive } from "../pairing/states.js";
import { envelopeOf } from "../pins/envelope.js";
import { GRANT_PINS, isUnread, markDelivered } from "../pins/pins.js";
import { noteReadOutcome } from "../pins/read-outcome.js";
import { newId } from "../secrets.js";
import {
  type CallContext,
  type CallOutcome,
  type CallRequest,
  type CallTrace,
  type EngineTool,
  type ToolAnswer,
  withEffects,
} from "./call.js";
import { announceCall, showWhileRunning } from "./presence.js";
import { ACCESS_CHANGED, GRANT_GONE } from "./running-calls.js";

/** After a call this long, the account is checked again before the answer leaves. */
const LONG_CALL_MS = 1_000;
/** Faults of the grant or of the request. The standard lets nothing else fail a look at the view. */
const ALWAYS_ERRORS = [
  "revoked",
  "grant_ended",
  "pairing",
  "account_inactive",
  "cancelled",
  "invalid_arguments",
];

export async function runCall(
  core: Core,
  caller: Caller,
  tool: EngineTool,
  request: CallRequest,
  callOther: (request: CallRequest) => Promise<CallOutcome>,
): Promise<CallOutcome> {
  const running = core.running.start(caller.grantId, request.requestKey);
  const { signal } = running;
  const { ownerId, grantId } = caller;
  const callId = newId("call");
  const trace: CallTrace = { tool: tool.name, risk: tool.risk, targets: [], begun: false };
  const record = auditOfCall(core, caller, callId, tool, request.args);
  if (request.signal?.aborted) running.cancel();
  request.signal?.addEventListener("abort", running.cancel);
  let context: CallContext | undefined;
  try {
    await admitCall(core, caller);
    const owner = await readOwner(core, ownerId);
    const { agent, grant } = requireGrant(owner, grantId, GRANT_GONE);
    const reason = grant.dock && whyNotLive(grant, core.clock.now());
    if (reason) throw reason;
    const permissions = permissionsOf(agent);
    if (!tool.changesPermissions) running.runsUnder(permissions.revision);
    const asker = { core, ownerId, grantId, scope: grant.scope, narrowing: narrowingOf(permissions), signal };
    // A spread goes last on a call's path. When keys follow one, Node 20 makes a new hidden class each time.
    context = {
      credential: caller.credential,
      owner,
      grant,
      permissions,
      filter: new AccessFilter(asker),
      trace,
      callId,
      callTool: async (name, args) =>
        (await request.callHosted?.(name, args)) ??
        callOther({ tool: name, args, signal, approvalsUrl: request.approvalsUrl, isNested: true }),
      approvalsUrl: request.approvalsUrl,
      pageId: request.pageId,
      ...asker,
    };
    requireSwitchedOn(context, tool);
    const sent = request.args ?? {};
    const args = parseArguments(tool, sent);
    signal.throwIfAborted();

    const startedAt = core.clock.steady();
    const answer = await execute(tool, args, sent as JsonObject, context);
    answer.bare ||= request.isNested;
    if (core.clock.steady() - startedAt >= LONG_CALL_MS) await requireActiveAccount(core, ownerId);

    const { pins = GRANT_PINS } = tool;
    const envelope = await envelopeOf(context, await readOwner(core, ownerId), answer, pins);
    if (grant.linking?.due && !answer.bare) Object.assign(envelope, await takeOffer(context));
    // The app's hooks ran for the envelope, and a change on another node may have come meanwhile.
    if (envelope.attention) requireUnchanged(context, await readOwner(core, ownerId));
    const unread = answer.delivers?.filter(isUnread);
    if (unread?.length) {
      await request.probeClient?.();
      await markDelivered(context, pins, unread);
    }
    if (answer.isIncomplete || grant.pin?.failed)
      await noteReadOutcome(context, request, !!answer.isIncomplete);
    signal.throwIfAborted();
    if (!answer.announced) announceCall(context, tool, answer.touched);
    record("ok");
    if (!trace.gated) noteActivity(context);
    return {
      ok: true,
      value: { ...answer.value, ...envelope },
      ...(answer.images && { images: answer.images }),
      ...(answer.offSchema && { offSchema: true }),
    };
  } catch (error) {
    // The agent will not learn the call's id and may send it again, so it must not stay approvable.
    if (trace.gated && !trace.begun && !isStillOpen(error)) core.running.cancel(grantId, callId);
    const cause = await latestCause(context, signal.aborted ? signal.reason : error);
    const failure = await explain(core, caller, tool, cause);
    record(failure.error);
    if (context) await noteReadOutcome(context, request, true);
    if (context && !trace.gated) noteActivity(context, failure.error, cause);
    if (trace.begun) return { ok: false, failure: withEffects(trace, failure, cause) };
    const value = answerInPlaceOf(failure, tool);
    return value ? { ok: true, value } : { ok: false, failure };
  } finally {
    request.signal?.removeEventListener("abort", running.cancel);
    running.finish();
  }
}

function answerInPlaceOf(failure: Failure, { name, whenUnavailable }: EngineTool): JsonObject | undefined {
  const { error, message } = failure;
  if (error === IDLE.code) return IDLE_SHAPES.get(name);
  if (!whenUnavailable || ALWAYS_ERRORS.includes(error)) return undefined;
  // An agent that is over its rate must still learn for how long.
  return { ...whenUnavailable, note: message, ...(error === "rate_limited" && failure) };
}

/** A tool with an output schema gives the id of its open call as an error. */
const isStillOpen = (error: unknown): boolean => error instanceof ApcError && !!error.details?.call_id;

function requireSwitchedOn(context: CallContext, tool: EngineTool): void {
  requirePermitted(context, tool.servesBoth ? null : tool.risk);
  if (!context.permissions.read && !context.permissions.write) throw switchedOff("reading and writing");
}

function parseArguments(tool: EngineTool, args: unknown): JsonObject {
  if (nestsDeeperThan(args, MAX_MESSAGE_DEPTH)) {
    throw new ApcError("invalid_arguments", `Arguments may nest at most ${MAX_MESSAGE_DEPTH} levels deep.`);
  }
  return validate(tool.input, args, "invalid_arguments");
}

async function execute(
  tool: EngineTool,
  args: JsonObject,
  sent: JsonObject,
  context: CallContext,
): Promise<ToolAnswer> {
  if (tool.builtIn && tool.waits) return tool.execute(args, context);
  const stopShowing = showWhileRunning(context);
  const stopFollowing = followRemoteEndings(context);
  try {
    return await (tool.builtIn ? tool.execute(args, context) : runGated(tool, args, sent, context));
  } finally {
    stopShowing();
    stopFollowing();
  }
}

/** An app's refusal may tell of what the agent can no longer see. */
async function latestCause(context: CallContext | undefined, error: unknown): Promise<unknown> {
  if (!context || !(error instanceof ApcError)) return error;
  const owner = await readOwner(context.core, context.ownerId).catch(() => context.owner);
  const agent = findGrant(owner, context.grantId)?.agent;
  return agent && permissionsOf(agent).revision !== context.permissions.revision ? ACCESS_CHANGED : error;
}

/** A failure may hold app data too, so a grant that is gone hears only that. */
async function explain(core: Core, caller: Caller, tool: EngineTool, error: unknown): Promise<Failure> {
  const failure = failureOf(core, error, `the ${tool.name} tool`);
  try {
    return (await revocationOf(core, caller)) ?? failure;
  } catch (storeError) {
    return error === GRANT_GONE ? failure : failureOf(core, storeError, "checking a grant");
  }
}
