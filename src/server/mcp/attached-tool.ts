// Runs one tool of the app's `McpServer` through the engine's pipeline.
import type { Tool as McpTool } from "@modelcontextprotocol/server";
import * as z from "zod/mini";
import { appTool, type EngineTool, ownValue } from "../../engine/index.js";
import type { Risk } from "../../protocol/actions.js";
import { ApcError } from "../../protocol/errors.js";
import type { JsonObject } from "../../protocol/json.js";
import type { Admission } from "../admission.js";
import type { Services } from "../services.js";
import { callTool, type McpCall } from "./calls.js";
import { dataOf, ENVELOPE_KEYS, type ToolResult, usesOurKeys, withEnvelope } from "./envelope.js";
import type { Intercepted } from "./interceptor.js";
import { mcpResult } from "./results.js";

/** The server checks the arguments itself. */
const ANY_ARGUMENTS = z.looseObject({});

/** Stands in the pipeline for a failure that the app has worded itself. */
export const TOOL_FAILED = "tool_failed";

/** By MCP's defaults, a tool that says nothing may destroy. */
function riskOf({ annotations }: Partial<McpTool>): Risk {
  if (annotations?.readOnlyHint) return "read";
  return annotations?.destructiveHint === false ? "write" : "destructive";
}

/** A task or a question for the client comes in place of a result, and takes no envelope. */
const isInterim = (result: ToolResult): boolean => "task" in result || result.resultType === "input_required";

export async function callAttached(
  services: Services,
  admission: Admission,
  call: McpCall,
  listed: Partial<McpTool>,
  { forward, retain }: Intercepted,
): Promise<JsonObject> {
  const rules = ownValue(services.options.mcpTools, call.tool) ?? {};
  let ran: Promise<ToolResult> | undefined;
  let answer: ToolResult | undefined;

  async function run(signal: AbortSignal): Promise<JsonObject> {
    ran = forward(signal);
    const result = await ran.catch((): ToolResult => ({ isError: true }));
    const data = dataOf(result);
    // These words are seen only by an agent that fetches the outcome later, after an approval.
    if (result.isError || isInterim(result))
      throw new ApcError(TOOL_FAILED, "The tool failed.", { result: data });
    answer = result;
    if (!usesOurKeys(data)) return data;
    return Object.fromEntries(Object.entries(data).filter(([key]) => !ENVELOPE_KEYS.includes(key)));
  }

  const plain = appTool({
    ...rules,
    name: call.tool,
    description: listed.description ?? "",
    risk: rules.risk ?? riskOf(listed),
    input: ANY_ARGUMENTS,
    run: (_args, { signal }) => run(signal),
  });
  let [limited, reads] = [true, false];
  const tool: EngineTool = {
    ...plain,
    // The person may approve after the request has been answered, and its transport closed.
    hold: async ({ signal }) => retain(signal),
    execute(args, context) {
      [limited, reads] = [context.filter.limited, context.permissions.read];
      return plain.execute(args, context);
    },
  };
  const outcome = await callTool(services, admission, call, tool);

  if (!outcome.ok) return ran && reads && outcome.failure.error === TOOL_FAILED ? ran : mcpResult(outcome);
  if (!answer || !reads) return mcpResult({ ...outcome, offSchema: !!listed.outputSchema });
  // Lists are trimmed in the data alone, and the tool's other blocks may name what was left out.
  if (rules.lists && limited) return mcpResult(outcome);
  const envelope = Object.entries(outcome.value).filter(([key]) => ENVELOPE_KEYS.includes(key));
  return withEnvelope(answer, Object.fromEntries(envelope));
}
