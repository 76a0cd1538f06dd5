import { THEN_WINDOW_MS } from "../../protocol/constants.js";
import { field, type JsonObject } from "../../protocol/json.js";
import { requireUnchanged, sharesView } from "../access/permissions.js";
import type { Owner } from "../agents/owner.js";
import type { CallContext, PinSource, ToolAnswer } from "../calls/call.js";
import { holdsPinOf, isUnread } from "./pins.js";

const ATTENTION_NOTE = "The person has pointed at this since you last looked; get_current_view returns it.";
const THEN =
  "After answering, call wait_for_focus for the person's next pin: in the background if you can, else once and briefly.";

/** The keys that the engine adds to results, as JSON Schema properties. */
export const ENVELOPE_PROPERTIES = {
  attention: { type: "object" },
  then: { type: "string" },
  trimmed: { type: "boolean" },
  apc_link: { type: "object" },
};

/** The `attention` and `then` of a result, by the owner's record as it is after the tool has run. */
export async function envelopeOf(
  context: CallContext,
  owner: Owner,
  answer: ToolAnswer,
  pins: PinSource,
): Promise<JsonObject> {
  const { core, permissions } = context;
  const grant = requireUnchanged(context, owner);
  if (answer.bare || !permissions.read) return {};
  const { pinned, droppedAt } = await pins.current(context, grant);
  const unread = pinned.find((holder) => isUnread(holder) && !holdsPinOf(holder, answer.delivers));
  const focus = unread && (await pins.focusOf(unread, context));
  const worthWaiting =
    answer.suggestsWaiting ||
    (sharesView(owner, permissions) &&
      core.clock.now() - droppedAt < THEN_WINDOW_MS &&
      (await pins.isPageOpen(context)));
  const untrusted = field(focus, "untrusted") === true;
  return {
    ...(focus && { attention: { focus, note: ATTENTION_NOTE, ...(untrusted && { untrusted }) } }),
    ...(worthWaiting && { then: THEN }),
  };
}
