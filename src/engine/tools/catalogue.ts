import { $ZodObject, toJSONSchema } from "zod/v4/core";
import { type Risk, RISKS, TOOL_NAME } from "../../protocol/actions.js";
import type { JsonObject } from "../../protocol/json.js";
import type { App } from "../app.js";
import type { EngineTool } from "../calls/call.js";
import { invalidOptions } from "../errors.js";
import { type Policy, riskOfTool } from "../gate/policy.js";
import { apcLink } from "../pairing/links.js";
import { ENVELOPE_PROPERTIES } from "../pins/envelope.js";
import { callAction, getCallResult, listActions } from "./actions.js";
import { appTool } from "./app-tool.js";
import { getCurrentView } from "./get-current-view.js";
import { pointAt } from "./point-at.js";
import { proposePackTool } from "./propose-pack.js";
import { readTarget } from "./read-target.js";
import { portableInput, portableOutput } from "./schemas.js";
import { waitForFocus } from "./wait-for-focus.js";

const CORE_TOOLS: EngineTool[] = [
  getCurrentView,
  waitForFocus,
  readTarget,
  pointAt,
  listActions,
  callAction,
  getCallResult,
  proposePackTool,
];

export type ObjectSchema = JsonObject & { type: "object" };

/** A tool as front ends list it. */
export interface ToolListing {
  name: string;
  title?: string;
  description: string;
  risk: Risk;
  inputSchema: ObjectSchema;
  outputSchema?: ObjectSchema;
}

/** Our tools and the app's, by name. Throws on a mistake in the app's, so that it shows at the start. */
export function collectTools(app: App): Map<string, EngineTool> {
  const tools = new Map(CORE_TOOLS.map((tool) => [tool.name, tool]));
  if (app.docks?.length) tools.set(apcLink.name, apcLink);
  for (const tool of app.tools ?? []) {
    const name = JSON.stringify(tool.name);
    if (!TOOL_NAME.test(tool.name)) throw invalidOptions(`Tool ${name}: a name is 1 to 40 of a-z 0-9 _.`);
    if (tools.has(tool.name)) throw invalidOptions(`Tool ${name}: another tool has that name.`);
    if (!RISKS.includes(tool.risk))
      throw invalidOptions(`Tool ${name}: its risk must be ${RISKS.join(", ")}.`);
    if (!(tool.input instanceof $ZodObject))
      throw invalidOptions(`Tool ${name}: its input must be a zod 4 object.`);
    tools.set(tool.name, appTool(tool));
  }
  for (const [screen, tool] of Object.entries(app.screens ?? {})) {
    if (typeof tool !== "function" && !tools.has(tool))
      throw invalidOptions(`Screen "${screen}" is read by "${tool}", but there is no such tool.`);
  }
  return tools;
}

function jsonSchema(schema: EngineTool["input"], io: "input" | "output"): ObjectSchema {
  const { $schema, ...rest } = toJSONSchema(schema, { io, unrepresentable: "any" });
  return { ...(io === "input" ? portableInput : portableOutput)(rest), type: "object" };
}

export function listingOf(tool: Omit<EngineTool, "execute">, policy: Policy): ToolListing {
  const { name, title, description, input, output } = tool;
  const risk = tool.builtIn ? tool.risk : riskOfTool(policy, tool);
  const outputSchema = output && jsonSchema(output, "output");
  // Clients reject a result with keys that its schema does not allow.
  if (outputSchema)
    outputSchema.properties = { ...(outputSchema.properties as JsonObject), ...ENVELOPE_PROPERTIES };
  return { name, title, description, risk, inputSchema: jsonSchema(input, "input"), outputSchema };
}
