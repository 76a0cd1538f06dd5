// What an agent finds at its dock URL.
import type { CallToolResult, Tool } from "@modelcontextprotocol/server";
import { ATTENTION_NOTE, type CallOutcome, type EngineTool, listingOf, THEN } from "../../engine/index.js";
import { THEN_WINDOW_MS } from "../../protocol/constants.js";
import type { JsonObject } from "../../protocol/json.js";
import type { Admission } from "../../server/admission.js";
import { callTool, type McpCall } from "../../server/mcp/calls.js";
import type { Toolset } from "../../server/mcp/own-server.js";
import { mcpResult, mcpTool } from "../../server/mcp/results.js";
import { focusForAgent } from "../apps/reports.js";
import { storedTools } from "../apps/tool-lists.js";
import type { Hub } from "../hub.js";
import { isDockOpen } from "../owner/page.js";
import { noteCall } from "../owner/recent-calls.js";
import { editDock } from "../record.js";
import { getCurrentView } from "./current-view.js";
import { HUB_GUIDE, HUB_INSTRUCTIONS } from "./guide.js";
import { callAppTool, listAppTools } from "./relay.js";
import { type HubTool, liveAppsOf, pinnedAmong, type Turn } from "./turn.js";
import { waitForFocus } from "./wait.js";

const FIXED_TOOLS: HubTool[] = [getCurrentView, waitForFocus, listAppTools, callAppTool];
/** Some clients refuse a longer list, or such a name. What is left off is still reached by `call_app_tool`. */
const MAX_LISTED_TOOLS = 80;
const LISTABLE_NAME = /^[\w-]{1,64}$/;

function turnOf(hub: Hub, { known: { agent, grant, caller } }: Admission): Turn {
  return { hub, agent: { ...agent, grant, ownerId: caller.ownerId }, delivers: [] };
}

/** The hub's own `attention` and `then`, in place of the apps'. */
async function envelopeOf(turn: Turn): Promise<JsonObject> {
  if (turn.bare) return {};
  const { hub, agent, delivers } = turn;
  const apps = (await liveAppsOf(turn)).filter(({ idle }) => !idle);
  const unread = pinnedAmong(apps).find(
    ({ id, pin }) =>
      !pin.read && !delivers.some((given) => given.id === id && given.pin?.pinnedAt === pin.pinnedAt),
  );
  // An unverified app's word does not count, but a drop that spent one of the hub's own tickets does.
  const droppedLately = apps.some(({ droppedAt }) => hub.clock.now() - droppedAt < THEN_WINDOW_MS);
  const worthWaiting = turn.suggestsWaiting || (droppedLately && (await isDockOpen(hub, agent.ownerId)));
  const focus = unread && focusForAgent(hub, unread, unread.pin.focus);
  return {
    ...(focus && {
      attention: { focus, note: ATTENTION_NOTE, ...(focus.untrusted === true && { untrusted: true }) },
    }),
    ...(worthWaiting && { then: THEN }),
  };
}

/** Marks those very pins, never ones dropped since. */
async function markPins({ hub, agent, delivers }: Turn, read: boolean): Promise<void> {
  const unread = delivers.filter(({ pin }) => pin?.read === false);
  if (unread.length === 0) return;
  const mark: Parameters<typeof editDock>[2] = ({ pairings }) => {
    for (const pairing of pairings) {
      const { id, pin } = pairing;
      if (!pin || !unread.some((given) => given.id === id && given.pin?.pinnedAt === pin.pinnedAt)) continue;
      pin.read = read;
      pairing.delivered = true;
    }
  };
  await editDock(hub, agent.ownerId, mark, { flush: false });
}

function asEngineTool(tool: HubTool, turn: Turn): EngineTool {
  return {
    ...tool,
    async execute(args, context) {
      const value = await tool.run(args, turn, context);
      return {
        value: { ...value, ...(await envelopeOf(turn)) },
        announced: true,
        settle: (delivered) => markPins(turn, delivered),
      };
    },
  };
}

/** `<app>__<tool>` is `call_app_tool` by another name, whether or not it is listed. */
function asFixedCall(call: McpCall): McpCall {
  const [, app, tool] = /^(.+?)__(.+)$/s.exec(call.tool) ?? [];
  return tool ? { ...call, tool: callAppTool.name, args: { app, tool, args: call.args } } : call;
}

export function hubOffer(hub: Hub): Toolset {
  const fixed = FIXED_TOOLS.map((tool) => mcpTool(listingOf(tool, hub.core.policy)));
  const unknownTool: CallOutcome = {
    ok: false,
    failure: {
      error: "unknown_tool",
      message:
        "The dock has no such tool. If it is an app's, call it through call_app_tool; list_app_tools lists them.",
    },
  };

  return {
    instructions: HUB_INSTRUCTIONS,
    guide: HUB_GUIDE,

    async list(admission): Promise<Tool[]> {
      const apps = await liveAppsOf(turnOf(hub, admission));
      const lists = await Promise.all(
        apps.map(async (app) =>
          (await storedTools(hub, app)).map((tool) => ({ ...tool, name: `${app.appId}__${tool.name}` })),
        ),
      );
      return [...fixed, ...lists.flat().filter(({ name }) => LISTABLE_NAME.test(name))].slice(
        0,
        MAX_LISTED_TOOLS,
      );
    },

    async call(admission, asked): Promise<CallToolResult> {
      const call = asFixedCall(asked);
      const tool = FIXED_TOOLS.find(({ name }) => name === call.tool);
      if (!tool) return mcpResult(unknownTool);
      const turn = turnOf(hub, admission);
      const outcome = await callTool(hub.services, admission, call, asEngineTool(tool, turn));
      noteCall(hub, turn.agent, turn.relayed ?? { app: null, tool: tool.name }, outcome);
      const result = mcpResult(outcome);
      return outcome.ok ? { ...result, content: [...result.content, ...(turn.attachments ?? [])] } : result;
    },
  };
}
