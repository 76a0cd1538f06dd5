import { cutDisplay, displayArguments } from "../../protocol/display.js";
import { ApcError } from "../../protocol/errors.js";
import { isPlainJson, type JsonObject } from "../../protocol/json.js";
import { requirePermitted } from "../access/permissions.js";
import type { CallContext, EngineTool, ToolAnswer } from "../calls/call.js";
import { auditAllowed, requireRate } from "./decisions.js";
import { answerFor, DEFAULT_APPROVAL_WAIT_S } from "./job.js";
import { openCall } from "./open-call.js";
import { riskOfTool } from "./policy.js";
import { RESULT_WITHHELD, rethrowUnread } from "./unread.js";

async function writeUnread(tool: EngineTool, input: JsonObject, context: CallContext): Promise<ToolAnswer> {
  const { touched } = await tool
    .execute(input, context)
    .catch((error: unknown) => rethrowUnread(context, error));
  return { value: RESULT_WITHHELD, touched };
}

/** Runs one of the app's own tools behind the gate. If it ends in time, the answer is the tool's own. */
export async function runGated(
  tool: EngineTool,
  input: JsonObject,
  sent: JsonObject,
  context: CallContext,
): Promise<ToolAnswer> {
  const { name, description, hold } = tool;
  // What the person is shown, and the audit log digests.
  const args = isPlainJson(input) ? input : sent;
  const risk = riskOfTool(context.core.policy, tool);
  requirePermitted(context, (context.trace.risk = risk));
  const { read } = context.permissions;
  const run = (admitted: CallContext): Promise<ToolAnswer> =>
    read ? tool.execute(input, admitted) : writeUnread(tool, input, admitted);
  const offSchema = !read && !!tool.output;
  if (risk !== "destructive") {
    await requireRate(context, { name, risk, args });
    await auditAllowed(context, { name, risk, args });
    return offSchema ? { ...(await run(context)), offSchema } : run(context);
  }

  const targets = (await tool.check?.(input, context)) ?? [];
  const display = cutDisplay({ targets: [], fields: displayArguments(args) });
  const job = { name, description, risk, args, targets, display, appUrl: null, hold, run };
  const progress = await openCall(context, job, DEFAULT_APPROVAL_WAIT_S * 1000);
  if (progress.status === "done") return { value: progress.result as JsonObject, announced: true, offSchema };
  const answer = answerFor(context, context.callId, progress);
  if (!tool.output) return answer;
  // It would not fit the tool's output schema, which clients do not apply to an error.
  const { note, ...fields } = answer.value;
  throw new ApcError(progress.status, String(note), fields);
}
