import { ApcError } from "./errors.js";

const MAX_FAULTS_SHOWN = 3;

/** Failures of an action that need no detail. The page sends only the code, and the backend has the words. */
export type BareCode =
  | "left_screen"
  | "outcome_unknown"
  | "action_failed"
  | "needs_person"
  | "not_submitted"
  | "form_busy"
  | "person_editing"
  | "not_found"
  | "permission_denied";

export const bareFailure = (code: BareCode): ApcError => new ApcError(code, "");

/** What is wrong with one argument of an action. */
export type Fault = [field: string, cause: string];

/** They share the room that a page's message has. */
export function describeFaults(faults: Fault[], most = MAX_FAULTS_SHOWN): string {
  const shown = faults.slice(0, most);
  const room = Math.max(300, 900 / shown.length);
  return shown
    .map(([field, cause]) => (field ? `${field.slice(0, 80)}: ${cause}` : cause).slice(0, room))
    .join(" ");
}

export const invalidArguments = (faults: Fault[]): ApcError =>
  new ApcError("invalid_arguments", describeFaults(faults));
