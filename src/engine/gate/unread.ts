// With reading off, what the app answers to a write could hold anything, so the agent learns only how it ended.
import type { CallContext } from "../calls/call.js";
import { FinalError } from "../errors.js";

const OFF = "The person has switched off reading for you";

export const RESULT_WITHHELD = {
  withheld: true,
  note: `It was done: do not repeat it. ${OFF}, so its result is withheld.`,
};

/** Rethrows what a write failed with. Only the app's own refusals are in final words by then. */
export function rethrowUnread({ permissions, signal }: CallContext, error: unknown): never {
  // A page sends our own failures with no message.
  if (permissions.read || signal.aborted || !(error instanceof FinalError) || !error.message) throw error;
  throw new FinalError(error.code, `The app refused. ${OFF}, so its reason is withheld.`);
}
