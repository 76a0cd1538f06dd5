import { THEN_WINDOW_MS } from "../../protocol/constants.js";
import type { JsonObject } from "../../protocol/json.js";
import { requireUnchanged, sharesView } from "../access/permissions.js";
import type { Owner } from "../agents/owner.js";
import type { CallContext, ToolAnswer } from "../calls/call.js";
import { readPages } from "../pages/open-pages.js";
import { focusOf } from "./focus.js";

export const ATTENTION_NOTE =
  "The person has pointed at this since you last looked; get_current_view returns it.";
export const THEN =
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
): Promise<JsonObject> {
  const { core, ownerId, permissions } = context;
  const { pin } = requireUnchanged(context, owner);
  if (!pin || answer.bare || !permissions.read) return {};
  const awaitsAgent = !pin.read && pin.pinnedAt !== answer.delivers?.pinnedAt;
  const focus = awaitsAgent && (await focusOf(pin, context));
  const worthWaiting =
    sharesView(owner, permissions) &&
    core.clock.now() - pin.pinnedAt < THEN_WINDOW_MS &&
    (await readPages(core, ownerId)).open.length > 0;
  return {
    ...(focus && { attention: { focus, note: ATTENTION_NOTE } }),
    ...(worthWaiting && { then: THEN }),
  };
}
