import type { CallToolResult } from "@modelcontextprotocol/server";
import type { $ZodObject, output } from "zod/v4/core";
import type { CallContext, EngineTool } from "../../engine/index.js";
import type { JsonObject } from "../../protocol/json.js";
import type { Focus } from "../../protocol/payloads.js";
import type { DockAgent } from "../agents.js";
import { barTo } from "../apps/links.js";
import type { Hub } from "../hub.js";
import { type HeldPin, type Pairing, readDock } from "../record.js";

/** One call of one agent. Its tool notes here what the result's envelope needs. */
export interface Turn {
  hub: Hub;
  agent: DockAgent;
  /** The pairings whose pin the result hands over, to be marked read once it is final. */
  delivers: Pairing[];
  /** A verified app has said that the person is pointing at things. */
  suggestsWaiting?: boolean;
  /** Gets neither `attention` nor `then`. */
  bare?: boolean;
  /** Blocks that follow the result's JSON, such as images. */
  attachments?: CallToolResult["content"];
  /** For the list of recent calls. */
  relayed?: { app: string; tool: string };
}

/** Every pairing of the agent whose code was typed, whatever has become of it since. */
export async function appsOf({ hub, agent }: Turn): Promise<Pairing[]> {
  const { pairings } = await readDock(hub, agent.ownerId);
  return pairings.filter((pairing) => pairing.agent === agent.id && pairing.status !== "pending");
}

export function isLive(hub: Hub, pairing: Pairing): boolean {
  return pairing.status === "paired" && !barTo(hub, pairing);
}

export async function liveAppsOf(turn: Turn): Promise<Pairing[]> {
  return (await appsOf(turn)).filter((pairing) => isLive(turn.hub, pairing));
}

/** Those that hold a pin, the newest first. */
export function pinnedAmong(pairings: Pairing[]): Pinned[] {
  return pairings
    .filter((pairing): pairing is Pinned => Boolean(pairing.pin?.focus))
    .sort((a, b) => b.pin.pinnedAt - a.pin.pinnedAt);
}

export type Pinned = Pairing & { pin: HeldPin & { focus: Focus } };

/** One of the hub's fixed tools. It runs in the engine's pipeline, as any tool does. */
export interface HubTool<Input extends $ZodObject = $ZodObject> extends Omit<
  EngineTool<Input>,
  "execute" | "check"
> {
  run(args: output<Input>, turn: Turn, context: CallContext): Promise<JsonObject>;
}

export function hubTool<Input extends $ZodObject>(tool: HubTool<Input>): HubTool<Input> {
  return { ...tool, builtIn: true };
}
