// Which of the hub's two fixed tools an app's tool is reached by. Clients run the one for reads without asking.
import { canonicalJson, isJsonObject, type JsonObject } from "../../protocol/json.js";
import type { Focus } from "../../protocol/payloads.js";
import type { Hub } from "../hub.js";
import type { Pairing } from "../record.js";
import { marksOf } from "./reports.js";
import { APP_TOOL_NAME, claimedTools, isBelieved } from "./tool-lists.js";

type Parts = Pick<Hub, "core" | "trust">;

export const READ_TOOL = "read_from_app";
export const CALL_TOOL = "call_app_tool";

const argumentsOf = (args: unknown): JsonObject => (isJsonObject(args) ? args : {});

/**
 * An unverified app's word that a tool only reads does not count: it could so get data from other apps as
 * arguments, unasked. The very call that it gave with its pin tells it nothing new.
 */
export async function isRead(hub: Parts, pairing: Pairing, tool: string, args: unknown): Promise<boolean> {
  const { annotations } = (await claimedTools(hub.core, pairing)).find(({ name }) => name === tool) ?? {};
  if (annotations?.readOnlyHint && isBelieved(hub.trust, pairing)) return true;
  if (annotations?.readOnlyHint === false || (annotations?.destructiveHint && !annotations.readOnlyHint))
    return false;
  const focus = pairing.pin?.focus;
  return (
    focus?.next === tool && canonicalJson(argumentsOf(focus.next_args)) === canonicalJson(argumentsOf(args))
  );
}

/** By a fixed tool, since many clients never learn of the tools that a new app brings. */
export async function nextCall(
  hub: Parts,
  pairing: Pairing,
  tool: unknown,
  args: unknown,
): Promise<JsonObject> {
  if (typeof tool !== "string" || !APP_TOOL_NAME.test(tool)) return { next: null, next_args: undefined };
  const next = (await isRead(hub, pairing, tool, args)) ? READ_TOOL : CALL_TOOL;
  return { next, next_args: { app: pairing.appId, tool, args: argumentsOf(args) } };
}

export async function focusForAgent(hub: Parts, pairing: Pairing, focus: Focus): Promise<JsonObject> {
  return {
    ...focus,
    ...(await nextCall(hub, pairing, focus.next, focus.next_args)),
    ...marksOf(hub.trust, pairing),
  };
}
