import type { CallDisplay, Risk } from "../../protocol/actions.js";
import { liftImages } from "../../protocol/images.js";
import type { JsonObject } from "../../protocol/json.js";
import type { Target } from "../../protocol/target.js";
import type { CallContext, ToolAnswer } from "../calls/call.js";
import { errorOf } from "../errors.js";
import type { Progress } from "../nodes/events.js";

/** Something that an agent asks to have done: a page's action, or one of the app's server tools. */
export interface Job {
  name: string;
  description: string;
  risk: Risk;
  args: JsonObject;
  targets: Target[];
  /** For the person alone. It reaches no agent and no store. */
  display?: CallDisplay;
  appUrl: string | null;
  /** Keeps it ready while the person decides, until the context's signal aborts. Rejects once it can no longer run. */
  hold?(context: CallContext): Promise<unknown>;
  run(context: CallContext): Promise<JobResult>;
}

export interface JobResult {
  value: unknown;
  touched?: Target[];
}

export function isSettled({ status }: Progress): boolean {
  return status === "done" || status === "failed";
}

/** Under the minute after which some clients give up. */
export const DEFAULT_APPROVAL_WAIT_S = 40;

const FETCH_IT = "Get the outcome from get_call_result, with a wait_s. Do not send the call again.";

/** What an agent is told of a gated call. A failure is thrown. */
export function answerFor({ approvalsUrl }: CallContext, callId: string, progress: Progress): ToolAnswer {
  if (progress.status === "failed") throw errorOf(progress.failure);
  if (progress.status === "done")
    return { ...liftImages({ status: "done", result: progress.result }), announced: true };
  const asking = `The person must approve this${approvalsUrl ? ` at ${approvalsUrl}` : ""}: tell them so. `;
  const note = (progress.status === "running" ? "" : asking) + FETCH_IT;
  return { value: { status: progress.status, call_id: callId, note } };
}
