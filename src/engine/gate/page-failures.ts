// The words for the failures that a page sends as a bare code, so that no page has to load them.
import { ApcError } from "../../protocol/errors.js";
import type { BareCode } from "../../protocol/faults.js";
import { OUT_OF_REACH } from "../access/filter.js";

const WORDS: Record<BareCode, string> = {
  left_screen:
    "The action left the screen, or changed, before it ran. Call list_actions to see what is there now.",
  outcome_unknown:
    "The page went away, fell silent or lost track of the call. It may have taken effect: check before you repeat it.",
  action_failed: "The app failed while it ran the action. Check what took effect before you repeat it.",
  needs_person: "The form has a field that only the person may fill. Ask them to complete it.",
  not_submitted:
    "With these values the page keeps the form's button disabled, or ignores it, so nothing was sent.",
  form_busy: "The form says that it is busy, so nothing was sent. Try again shortly.",
  person_editing:
    "The person is working in this form, so nothing was sent. Ask them first: another call waits for their approval.",
  // The same words, so that a missing row cannot be told from a hidden one.
  not_found: OUT_OF_REACH.message,
  permission_denied: "With your limits, this action runs only on something that you name.",
};

export const worded = (code: BareCode): ApcError => new ApcError(code, WORDS[code]);

export function rethrowWorded(error: unknown): never {
  const isBare = error instanceof ApcError && !error.message && Object.hasOwn(WORDS, error.code);
  throw isBare ? worded(error.code as BareCode) : error;
}
