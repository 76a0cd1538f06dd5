// The engine's listings, outcomes and guide, in MCP's shapes.
import {
  type CallToolResult,
  type GetPromptResult,
  ProtocolError,
  ProtocolErrorCode,
  type Tool,
} from "@modelcontextprotocol/server";
import { type CallOutcome, IDLE, PAIRING, type ToolListing } from "../../engine/index.js";

export const GUIDE = {
  name: "guide",
  title: "Guide",
  description: "How to work with a person who points at things.",
};

export const ONLY_GUIDE = new ProtocolError(ProtocolErrorCode.InvalidParams, "The only prompt is guide.");

export function guidePrompt(text: string): GetPromptResult {
  return { messages: [{ role: "user", content: { type: "text", text } }] };
}

export function mcpTool({ risk, ...listing }: ToolListing): Tool {
  return {
    ...listing,
    annotations: { readOnlyHint: risk === "read", destructiveHint: risk === "destructive" },
  } as Tool;
}

/** Some clients show only the text and some only the structure, so both are whole. */
export function mcpResult(outcome: CallOutcome): CallToolResult {
  const text = JSON.stringify(outcome.ok ? outcome.value : outcome.failure);
  const content = [{ type: "text" as const, text }];
  // Clients refuse a result that does not fit its schema, unless it is an error.
  if (outcome.ok && outcome.offSchema) return { content, isError: true };
  if (outcome.ok)
    return { content: [...content, ...(outcome.images ?? [])], structuredContent: outcome.value };
  // Clients check even an error's structure against the output schema, so only those for a hub have one.
  const isForHub = [PAIRING.code, IDLE.code].includes(outcome.failure.error);
  return { content, isError: true, ...(isForHub && { structuredContent: { ...outcome.failure } }) };
}
