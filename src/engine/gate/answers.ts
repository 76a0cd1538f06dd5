import { ApcError } from "../../protocol/errors.js";
import type { CallContext, ToolAnswer } from "../calls/call.js";
import type { Progress } from "../nodes/events.js";

/** Under the minute after which some clients give up. */
export const DEFAULT_APPROVAL_WAIT_S = 40;

const FETCH_IT = "Get the outcome from get_call_result, with a wait_s. Do not send the call again.";

/** What an agent is told of a gated call. A failure is thrown. */
export function answerFor({ approvalsUrl }: CallContext, callId: string, progress: Progress): ToolAnswer {
  if (progress.status === "failed") {
    const { error, message, ...details } = progress.failure;
    throw new ApcError(error, message, details);
  }
  if (progress.status === "done")
    return { value: { status: "done", result: progress.result }, announced: true };
  const asking = `The person must approve this${approvalsUrl ? ` at ${approvalsUrl}` : ""}: tell them so. `;
  const note = (progress.status === "running" ? "" : asking) + FETCH_IT;
  return { value: { status: progress.status, call_id: callId, note } };
}
