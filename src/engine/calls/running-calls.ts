import { ApcError } from "../../protocol/errors.js";
import { FinalError } from "../errors.js";

export const CANCELLED = new FinalError("cancelled", "The call was cancelled.");

/** Stands for a grant that was revoked or has ended, until the pipeline has looked up which. */
export const GRANT_GONE = new FinalError(
  "grant_ended",
  "This connection has ended. Ask the person for a new one.",
);

export const ACCESS_CHANGED = new ApcError(
  "permission_denied",
  "The person changed your permissions during this call, so it has no answer. If it was a write, check whether it took effect before you repeat it.",
);

interface CallState {
  requestKey?: string;
  /** Of the permissions that it runs under. */
  revision?: number;
  /** Set if it waits or runs behind the gate, and may outlast its request: the length of its arguments. */
  weight?: number;
}

export interface RunningCall {
  signal: AbortSignal;
  runsUnder(revision: number): void;
  cancel(): void;
  end(reason: unknown): void;
  finish(): void;
}

/** The calls under way on this node, so that a cancellation or a revoke can end them at once. */
export class RunningCalls {
  readonly #byGrant = new Map<string, Map<AbortController, CallState>>();
  readonly #awaitingIdle: (() => void)[] = [];
  #allEndedBy?: ApcError;

  get isShutDown(): boolean {
    return this.#allEndedBy !== undefined;
  }

  start(grantId: string, requestKey?: string, weight?: number): RunningCall {
    const controller = new AbortController();
    if (this.#allEndedBy) controller.abort(this.#allEndedBy);
    const calls = this.#byGrant.get(grantId) ?? new Map<AbortController, CallState>();
    const state: CallState = { requestKey, weight };
    this.#byGrant.set(grantId, calls.set(controller, state));
    return {
      signal: controller.signal,
      runsUnder: (revision) => void (state.revision = revision),
      cancel: () => controller.abort(CANCELLED),
      end: (reason) => controller.abort(reason),
      finish: () => {
        if (calls.delete(controller) && calls.size === 0) this.#byGrant.delete(grantId);
        if (this.#byGrant.size === 0) for (const resolve of this.#awaitingIdle.splice(0)) resolve();
      },
    };
  }

  /** The weight of each of a grant's gated calls. */
  gated(grantId: string): number[] {
    return [...(this.#byGrant.get(grantId)?.values() ?? [])].flatMap(({ weight }) => weight ?? []);
  }

  cancel(grantId: string, requestKey: string): void {
    this.#end(grantId, CANCELLED, (call) => call.requestKey === requestKey);
  }

  endGrant(grantId: string): void {
    this.#end(grantId, GRANT_GONE);
  }

  endOutdated(grantId: string, current: number): void {
    this.#end(grantId, ACCESS_CHANGED, ({ revision = current }) => revision < current);
  }

  #end(grantId: string, reason: ApcError, which?: (call: CallState) => boolean): void {
    for (const [controller, call] of this.#byGrant.get(grantId) ?? [])
      if (!which || which(call)) controller.abort(reason);
  }

  /** It also ends those that start later, as one does whose request was still being read. */
  async endAll(reason: ApcError): Promise<void> {
    this.#allEndedBy = reason;
    for (const grantId of this.#byGrant.keys()) this.#end(grantId, reason);
    if (this.#byGrant.size > 0) await new Promise<void>((resolve) => this.#awaitingIdle.push(resolve));
  }
}
