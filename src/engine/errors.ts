import { ApcError, type Failure } from "../protocol/errors.js";

/** Hears errors that nobody asked for, with a few words on where they arose. */
export type OnFault = (error: unknown, where: string) => void;

export const invalidOptions = (message: string): ApcError => new ApcError("invalid_options", message);

export const errorOf = ({ error, message, ...details }: Failure): ApcError =>
  new ApcError(error, message, details);

/** A fault in how the app uses this library. Its text is ours and holds no data, so it may be logged. */
export class Misuse extends Error {
  override name = "Misuse";
}

/** A fault's own text may hold anything, so it goes to `onFault` and never to an agent or a page. */
export function failureOf(core: { onFault: OnFault }, error: unknown, where: string): Failure {
  if (error instanceof ApcError) return error.toJSON();
  core.onFault(error, where);
  return { error: "internal_error", message: "The app failed to do that. Try again; its log has the cause." };
}
