// What an agent finds at its dock URL.
import { type EngineTool, listingOf, portableInput } from "../../engine/index.js";
import type { Admission } from "../../server/admission.js";
import { callTool, type McpCall } from "../../server/mcp/calls.js";
import type { Toolset } from "../../server/mcp/own-server.js";
import { mcpResult, mcpTool } from "../../server/mcp/results.js";
import type { DockAgent } from "../agents.js";
import { storedTools } from "../apps/tool-lists.js";
import { noteCall } from "../history.js";
import type { Hub } from "../hub.js";
import { viewInAllApps } from "./current-view.js";
import { HUB_GUIDE, HUB_INSTRUCTIONS } from "./guide.js";
import { appPins, appsOf, isLive } from "./pins.js";
import { listAppTools, type Relayed, relayTools } from "./relay.js";
import { waitInAllApps } from "./wait.js";

/** Some clients refuse a longer list, or such a name. What is left off is still reached by `call_app_tool`. */
const MAX_LISTED_TOOLS = 80;
const LISTABLE_NAME = /^[\w-]{1,64}$/;

const UNKNOWN_TOOL = {
  error: "unknown_tool",
  message:
    "The dock has no such tool. If it is an app's, call it through call_app_tool; list_app_tools lists them.",
};

const agentIn = ({ known }: Admission): DockAgent => ({
  ...known.agent,
  grant: known.grant,
  ownerId: known.caller.ownerId,
});

/** `<app>__<tool>` is `call_app_tool` by another name, whether or not it is listed. */
function asFixedCall(call: McpCall): McpCall {
  const [, app, tool] = /^(.+?)__(.+)$/s.exec(call.tool) ?? [];
  return tool ? { ...call, tool: "call_app_tool", args: { app, tool, args: call.args } } : call;
}

export function hubToolset(
  hub: Pick<Hub, "services" | "core" | "docks" | "trust" | "apps" | "background">,
): Toolset {
  const pins = appPins(hub);
  const readingTools = [viewInAllApps(hub), waitInAllApps(hub), listAppTools(hub)];
  const fixedTools = (relayed: Relayed): EngineTool[] => [...readingTools, ...relayTools(hub, relayed)];
  const fixed = fixedTools({}).map((tool) => mcpTool(listingOf(tool, hub.core.policy)));

  return {
    instructions: HUB_INSTRUCTIONS,
    guide: HUB_GUIDE,

    async list(admission) {
      const apps = (await appsOf(hub.docks, agentIn(admission))).filter((app) => isLive(hub.trust, app));
      const lists = await Promise.all(
        apps.map(async (app) =>
          (await storedTools(hub, app)).map((tool) => ({
            ...tool,
            name: `${app.appId}__${tool.name}`,
            inputSchema: portableInput(tool.inputSchema),
          })),
        ),
      );
      const listable = lists.flat().filter(({ name }) => LISTABLE_NAME.test(name));
      return [...fixed, ...listable].slice(0, MAX_LISTED_TOOLS);
    },

    async call(admission, asked) {
      const call = asFixedCall(asked);
      const relayed: Relayed = {};
      const tool = fixedTools(relayed).find(({ name }) => name === call.tool);
      if (!tool) return mcpResult({ ok: false, failure: UNKNOWN_TOOL });
      // Presence is for the apps to show.
      const execute: EngineTool["execute"] = async (...given) => ({
        ...(await tool.execute(...given)),
        announced: true,
      });
      const outcome = await callTool(hub.services, admission, call, { ...tool, pins, execute });
      const noted = relayed.call ?? { app: null, tool: tool.name };
      const code = outcome.ok ? undefined : outcome.failure.error;
      hub.background(noteCall(hub.docks, agentIn(admission), noted, code), "noting a call");
      const result = mcpResult(outcome);
      return outcome.ok
        ? { ...result, content: [...result.content, ...(relayed.attachments ?? [])] }
        : result;
    },
  };
}
