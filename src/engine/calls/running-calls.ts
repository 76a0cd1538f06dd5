import { ApcError } from "../../protocol/errors.js";

export const CANCELLED = new ApcError("cancelled", "The call was cancelled.");

/** Stands for a grant that was revoked or has ended, until the pipeline has looked up which. */
export const GRANT_GONE = new ApcError(
  "grant_ended",
  "This connection has ended. Ask the person for a new one.",
);

export const ACCESS_CHANGED = new ApcError(
  "permission_denied",
  "The person changed your permissions during this call, so it has no answer. If it was a write, check whether it took effect before you repeat it.",
);

interface Details {
  requestKey?: string;
  /** Of the permissions that it runs under. */
  revision?: number;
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
  readonly #byGrant = new Map<string, Map<AbortController, Details>>();
  readonly #awaitingIdle: (() => void)[] = [];
  #allEndedBy?: ApcError;

  start(grantId: string, requestKey?: string): RunningCall {
    const controller = new AbortController();
    if (this.#allEndedBy) controller.abort(this.#allEndedBy);
    const calls = this.#byGrant.get(grantId) ?? new Map<AbortController, Details>();
    const details: Details = { requestKey };
    this.#byGrant.set(grantId, calls.set(controller, details));
    return {
      signal: controller.signal,
      runsUnder: (revision) => void (details.revision = revision),
      cancel: () => controller.abort(CANCELLED),
      end: (reason) => controller.abort(reason),
      finish: () => {
        if (calls.delete(controller) && calls.size === 0) this.#byGrant.delete(grantId);
        if (this.#byGrant.size === 0) for (const resolve of this.#awaitingIdle.splice(0)) resolve();
      },
    };
  }

  cancel(grantId: string, requestKey: string): void {
    for (const [controller, details] of this.#byGrant.get(grantId) ?? []) {
      if (details.requestKey === requestKey) controller.abort(CANCELLED);
    }
  }

  endGrant(grantId: string): void {
    for (const controller of this.#byGrant.get(grantId)?.keys() ?? []) controller.abort(GRANT_GONE);
  }

  endOutdated(grantId: string, current: number): void {
    for (const [controller, { revision = current }] of this.#byGrant.get(grantId) ?? []) {
      if (revision < current) controller.abort(ACCESS_CHANGED);
    }
  }

  /** It also ends those that start later, as one does whose request was still being read. */
  async endAll(reason: ApcError): Promise<void> {
    this.#allEndedBy = reason;
    for (const calls of this.#byGrant.values())
      for (const controller of calls.keys()) controller.abort(reason);
    if (this.#byGrant.size > 0) await new Promise<void>((resolve) => this.#awaitingIdle.push(resolve));
  }
}
