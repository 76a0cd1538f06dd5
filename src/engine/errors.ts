import { ApcError, type Failure } from "../protocol/errors.js";
import { copyOf } from "../protocol/json.js";

/** Clients and docks act on these, so only the engine may give them. */
const RESERVED_CODES = ["cancelled", "idle", "pairing", "pairing_ended", "revoked", "grant_ended"];
const CODE = /^[\w.:-]{1,64}$/;

/** Hears errors that nobody asked for, with a few words on where they arose. */
export type OnFault = (error: unknown, where: string) => void;

export const invalidOptions = (message: string): ApcError => new ApcError("invalid_options", message);

/** A refusal that is in its final words, and travels on unchanged. */
export class FinalError extends ApcError {}

export const errorOf = ({ error, message, ...details }: Failure): FinalError =>
  new FinalError(error, message, details);

function sendable(details: object = {}): object {
  try {
    return copyOf(details);
  } catch {
    return {};
  }
}

/** An app may give an `ApcError` any code and any details, and its message must arrive all the same. */
export function finalised(error: ApcError): FinalError {
  if (error instanceof FinalError) return error;
  const given = String(error.code);
  const code = RESERVED_CODES.includes(given) ? `app_${given}` : CODE.test(given) ? given : "app_error";
  return errorOf({ ...sendable(error.details), error: code, message: error.message });
}

/** A fault in how the app uses this library. Its text is ours and holds no data, so it may be logged. */
export class Misuse extends Error {
  override name = "Misuse";
}

/** A fault's own text may hold anything, so it goes to `onFault` and never to an agent or a page. */
export function failureOf(core: { onFault: OnFault }, error: unknown, where: string): Failure {
  if (error instanceof ApcError) return finalised(error).toJSON();
  core.onFault(error, where);
  return { error: "internal_error", message: "The app failed to do that. Try again; its log has the cause." };
}
