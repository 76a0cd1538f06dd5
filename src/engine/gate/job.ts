import type { Risk } from "../../protocol/actions.js";
import type { JsonObject } from "../../protocol/json.js";
import type { Target } from "../../protocol/target.js";
import type { CallContext } from "../calls/call.js";
import type { Progress } from "../nodes/events.js";

/** Something that an agent asks to have done: a page's action, or one of the app's server tools. */
export interface Job {
  name: string;
  description: string;
  risk: Risk;
  args: JsonObject;
  targets: Target[];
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
