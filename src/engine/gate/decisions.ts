import { MAX_MESSAGE_DEPTH } from "../../protocol/constants.js";
import { ApcError } from "../../protocol/errors.js";
import { nestsDeeperThan } from "../../protocol/json.js";
import type { Caller } from "../agents/credentials.js";
import { type AuditEvent, digestOfArguments } from "../audit/chain.js";
import type { CallContext } from "../calls/call.js";
import type { Core } from "../core.js";
import type { Job } from "./job.js";

type Asked = Pick<Job, "name" | "risk" | "args">;

/** An entry of the audit log about a job. */
export function jobEntry(
  event: "decision" | "run",
  { ownerId: owner, grantId: grant, callId: call }: CallContext,
  { name: tool, risk, args }: Asked,
  result: Pick<AuditEvent, "outcome" | "approver" | "latency_ms">,
): Omit<AuditEvent, "at"> {
  return { event, owner, grant, call, tool, risk, args: digestOfArguments(args), ...result };
}

/** Gives the function that records a call's outcome. */
export function auditOfCall(
  core: Core,
  { ownerId, grantId }: Caller,
  call: string,
  tool: Pick<Job, "name">,
  args: unknown = {},
): (outcome: string) => void {
  const startedAt = core.clock.steady();
  return (outcome) => {
    // An agent that is over its rate could otherwise fill the disk as fast as it can send.
    if (outcome === "rate_limited" && !core.audit.isNewRefusal(grantId)) return;
    const digest = nestsDeeperThan(args, MAX_MESSAGE_DEPTH) ? null : digestOfArguments(args);
    const latency_ms = core.clock.steady() - startedAt;
    core.audit.note({
      event: "call",
      owner: ownerId,
      grant: grantId,
      call,
      tool: tool.name,
      args: digest,
      outcome,
      latency_ms,
    });
  };
}

/** Counts a call against the policy's rate, or refuses it. */
export async function requireRate(context: CallContext, asked: Asked): Promise<void> {
  const { core, grantId } = context;
  const limit = core.policy.perToolPerMin;
  const retryAfterS = limit && (await core.toolCalls.take(`${grantId}:${asked.name}`, limit));
  if (!retryAfterS) return;
  core.audit.note(jobEntry("decision", context, asked, { outcome: "rate_limited" }));
  const message = `${asked.name} may be called ${limit} times a minute. Wait, then try again.`;
  throw new ApcError("rate_limited", message, { retry_after_s: retryAfterS });
}

/** Lets through what needs no approval. A write is on record before it runs. */
export async function auditAllowed(context: CallContext, asked: Asked): Promise<void> {
  if (asked.risk === "read") return;
  await context.core.audit.commit(jobEntry("decision", context, asked, { outcome: "allowed" }));
}
