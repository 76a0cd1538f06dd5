import { ApcError } from "../../protocol/errors.js";
import type { Clock } from "../clock.js";
import type { Records, Store, SwapOptions } from "./store.js";

const MAX_TRIES = 200;

/** The time to write in a lease, and to compare with one. It is not the time of day. */
export function leaseTime({ store, clock }: { store: Store; clock: Clock }): number {
  return store.leases.now?.() ?? clock.now();
}

export async function readRecord<Value>(records: Records, key: string): Promise<Value | null> {
  return JSON.parse((await records.get(key)) ?? "null") as Value | null;
}

/**
 * Writes what `change` makes of a record (null for none), running it again whenever another writer got in
 * first. So `change` may alter its argument, and must do nothing else that cannot be done twice.
 */
export async function updateRecord<Value>(
  records: Records,
  key: string,
  change: (current: Value | null) => Value | null,
  options?: SwapOptions,
): Promise<{ value: Value | null; changed: boolean }> {
  for (let tries = 0; tries < MAX_TRIES; tries++) {
    const stored = await records.get(key);
    const value = change(JSON.parse(stored ?? "null") as Value | null);
    const next = value === null ? null : JSON.stringify(value);
    if (next === stored) return { value, changed: false };
    if (await records.swap(key, stored, next, options)) return { value, changed: true };
  }
  throw new ApcError("busy", "Too many changes at once. Try again.");
}

/** Gives the record, which is `fresh` for good unless there was one. */
export async function ensureRecord<Value>(records: Records, key: string, fresh: Value): Promise<Value> {
  const { value } = await updateRecord<Value>(records, key, (stored) => stored ?? fresh, { flush: true });
  return value ?? fresh;
}
