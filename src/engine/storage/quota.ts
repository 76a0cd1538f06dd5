// A limit on how often something may happen, shared by all nodes.
import type { Clock } from "../clock.js";
import { updateRecord } from "./records.js";
import type { Records, Store } from "./store.js";

/** A node takes this part of the allowance at a time, so that most uses cost the store nothing. */
const SHARES = 20;

interface QuotaWindow {
  until: number;
  taken: number;
}

interface Share {
  limit: number;
  /** By the steady clock. */
  until: number;
  left: number;
  /** The store has no more to give in this window. */
  last: boolean;
}

export interface QuotaOptions {
  name: string;
  limit: number;
  windowMs: number;
  /** Stores each use, so that a node which restarts takes no share with it. */
  exact?: boolean;
}

export class Quota {
  readonly #shares = new Map<string, Share>();
  readonly #fetching = new Map<string, Promise<void>>();

  constructor(
    private readonly counts: Records,
    private readonly clock: Clock,
    private readonly options: QuotaOptions,
  ) {}

  /** Counts one use. Gives 0 if it is allowed, or else the seconds until one will be. */
  async take(key: string, limit = this.options.limit): Promise<number> {
    for (;;) {
      const share = this.#shares.get(key);
      const remainingMs = share ? share.until - this.clock.steady() : 0;
      if (share?.limit === limit && remainingMs > 0) {
        if (share.left > 0) return (share.left--, 0);
        if (share.last) return Math.ceil(remainingMs / 1000);
      }
      const fetching =
        this.#fetching.get(key) ?? this.#fetch(key, limit).finally(() => this.#fetching.delete(key));
      this.#fetching.set(key, fetching);
      await fetching;
    }
  }

  async #fetch(key: string, limit: number): Promise<void> {
    const { name, windowMs, exact } = this.options;
    const now = this.counts.now?.() ?? this.clock.now();
    const steadyNow = this.clock.steady();
    const share = { limit, until: steadyNow, left: 0, last: false };
    const takeShare = (stored: QuotaWindow | null): QuotaWindow => {
      const { until, taken } = stored && stored.until > now ? stored : { until: Infinity, taken: 0 };
      // No longer than a window, even if the clock has been set back.
      const remainingMs = Math.min(until - now, windowMs);
      const left = Math.max(0, Math.min(exact ? 1 : Math.ceil(limit / SHARES), limit - taken));
      Object.assign(share, { until: steadyNow + remainingMs, left, last: taken + left >= limit });
      return { until: now + remainingMs, taken: taken + left };
    };
    await updateRecord(this.counts, `quota:${name}:${key}`, takeShare, { ttlMs: windowMs });
    // Shares are kept in about the order in which they end, so those that have ended come first.
    for (const [oldKey, { until }] of this.#shares) {
      if (until > steadyNow) break;
      this.#shares.delete(oldKey);
    }
    this.#shares.delete(key);
    this.#shares.set(key, share);
  }
}

export function perMinute(
  { store, clock }: { store: Store; clock: Clock },
  name: string,
  limit: number,
): Quota {
  return new Quota(store.counts ?? store.leases, clock, { name, limit, windowMs: 60_000 });
}
