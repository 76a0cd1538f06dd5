// Calls an app's tool, and keeps what the answer tells of the person: their pin, and whether they are away.
import type { CallToolResult } from "@modelcontextprotocol/server";
import { liesAhead } from "../../engine/index.js";
import { MAX_MESSAGE_DEPTH } from "../../protocol/constants.js";
import { field, isJsonObject, type JsonObject, nestsDeeperThan, parseJson } from "../../protocol/json.js";
import type { Focus } from "../../protocol/payloads.js";
import type { DockAgent } from "../agents.js";
import type { Hub } from "../hub.js";
import { Unreachable } from "../outbound.js";
import type { Pairing } from "../record.js";
import { checkFocus, earlyByMs } from "./reports.js";
import { CORE_TOOL_NAMES } from "./tool-lists.js";

export interface AppAnswer {
  isError: boolean;
  /** The result's JSON without `attention` and `then`, if it has any. */
  value?: JsonObject;
  /** The blocks that do not repeat `value`. */
  rest: CallToolResult["content"];
  suggestsWaiting: boolean;
  idle: boolean;
  /** For a pin that was left because it is dated ahead: when it can be taken. */
  pinDueAt?: number;
}

function readResult({ content, structuredContent }: CallToolResult): Pick<AppAnswer, "value" | "rest"> {
  const firstText = content.find((block) => block.type === "text");
  const parsed = firstText && parseJson(firstText.text);
  const written = isJsonObject(parsed) ? parsed : undefined;
  const value = isJsonObject(structuredContent) ? structuredContent : written;
  if (nestsDeeperThan(value, MAX_MESSAGE_DEPTH)) throw new Unreachable("its answer nests too deep");
  return { value, rest: content.filter((block) => !written || block !== firstText) };
}

/** Answers may overtake each other, so an older pin replaces a newer one only if it was asked for later: clocks step back. */
function holdPin(pairing: Pairing, focus: Focus, askedAt: number, now: number): void {
  const pinnedAt = Date.parse(focus.pinned_at);
  if (pairing.pin?.pinnedAt === pinnedAt) pairing.pin.focus = focus;
  else if (!pairing.pin || pairing.pin.pinnedAt < pinnedAt || pairing.pin.heardAt < askedAt)
    pairing.pin = { pinnedAt, heardAt: now, focus, read: false };
}

export async function askApp(
  hub: Pick<Hub, "docks" | "trust" | "apps">,
  agent: DockAgent,
  pairing: Pairing,
  call: { tool: string; args?: JsonObject; signal?: AbortSignal },
): Promise<AppAnswer> {
  const { tool, args = {}, signal } = call;
  const askedAt = hub.docks.clock.now();
  const {
    isError,
    rest,
    value: whole,
  } = await hub.apps.use(agent, pairing, async (client) => {
    const result = await client.callTool(tool, args, signal);
    return { ...readResult(result), isError: result.isError === true };
  });
  const { attention, then, ...value } = whole ?? {};
  const isCore = CORE_TOOL_NAMES.includes(tool) && !isError;
  const idle = isCore ? value.idle === true : isError && value.error === "idle";
  const given = (isCore && value.focus) || field(attention, "focus");
  const answeredAt = hub.docks.clock.now();
  // A pin that the hub has taken is not dated ahead, even if the clock has been set back since.
  const latest = Math.max(answeredAt, pairing.pin?.pinnedAt ?? 0);
  const focus = checkFocus(hub.trust, latest, pairing, given);
  const earlyMs = earlyByMs(given, latest);
  // A reader sets and clears its pin itself.
  const unpinned =
    isCore && tool === "get_current_view" && !focus && !idle && !value.error && pairing.kind !== "reader";

  if (focus || unpinned || idle !== pairing.idle) {
    await hub.docks.editPairing(agent.ownerId, pairing.id, (held, now) => {
      held.idle = idle;
      if (held.pin && liesAhead(held.pin.heardAt, now)) held.pin.heardAt = 0;
      if (focus) holdPin(held, focus, askedAt, now);
      else if (unpinned && held.pin && held.pin.heardAt <= askedAt) held.pin.focus = null;
    });
  }
  const suggestsWaiting = typeof then === "string" && hub.trust.vouchesFor(pairing);
  return {
    isError,
    value: whole && value,
    rest,
    idle,
    suggestsWaiting,
    pinDueAt: earlyMs > 0 ? latest + earlyMs : undefined,
  };
}
