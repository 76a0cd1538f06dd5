import type { Failure } from "../../protocol/errors.js";

/** `begun` is set once a call may have changed something, after which a failure must not invite a retry. */
export interface Effects {
  begun: boolean;
}

const CHECK_FIRST = "It may have taken effect: check before you repeat it.";
const INTERRUPTED = new Set(["store_unavailable", "busy", "shutting_down"]);

/** A failure as its agent is told of it. */
export function givenEffects({ begun }: Effects, failure: Failure): Failure {
  const { error } = failure;
  if (begun && INTERRUPTED.has(error))
    return { error: "outcome_unknown", message: `The app was interrupted after this began. ${CHECK_FIRST}` };
  if (begun && error === "internal_error")
    return { error, message: `The app failed after this began; its log has the cause. ${CHECK_FIRST}` };
  return failure;
}
