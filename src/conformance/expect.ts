// Assertions that need no test runner and no Node, so that the suites also run in browsers and workers.
import { canonicalJson } from "../protocol/json.js";
import { within } from "./check.js";

/** The standard's own suite allows 8.7 s for what happens "at once", since an app may poll. */
export const PATIENCE_MS = 10_000;

export function show(value: unknown): string {
  const text = canonicalJson(value);
  return text.length > 300 ? `${text.slice(0, 300)}…` : text;
}

export function isSame(a: unknown, b: unknown): boolean {
  return canonicalJson(a) === canonicalJson(b);
}

export function ensure(condition: unknown, failure: string): asserts condition {
  if (!condition) throw new Error(failure);
}

/** Compares as JSON, where the order of keys has no meaning. */
export function ensureEqual(actual: unknown, expected: unknown, what: string): void {
  if (!isSame(actual, expected)) throw new Error(`${what}: expected ${show(expected)}, got ${show(actual)}.`);
}

export function pause(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** For conditions that the subject has no way to announce. */
export async function eventually<Value>(
  what: string,
  probe: () => Value | Promise<Value>,
  patienceMs = PATIENCE_MS,
): Promise<NonNullable<Value>> {
  const deadline = Date.now() + patienceMs;
  for (let delay = 10; ; delay = Math.min(delay * 2, 250)) {
    const value = await probe();
    if (value) return value;
    ensure(Date.now() < deadline, `Waited ${patienceMs / 1000} s in vain for ${what}.`);
    await pause(delay);
  }
}

/** Collects what is pushed to a listener, for a check to wait on. */
export class Inbox<Item> {
  readonly items: Item[] = [];
  readonly #waiters = new Set<() => void>();

  readonly add = (item: Item): void => {
    this.items.push(item);
    for (const look of this.#waiters) look();
  };

  /** The first item, from position `from` on, that `matches`: one that is here already or comes later. */
  find<Found extends Item = Item>(what: string, matches: (item: Item) => unknown, from = 0): Promise<Found> {
    let look = (): void => {};
    const found = new Promise<Found>((resolve) => {
      look = () => {
        for (; from < this.items.length; from++) {
          if (matches(this.items[from]!)) return resolve(this.items[from] as Found);
        }
      };
    });
    this.#waiters.add(look);
    look();
    return within(PATIENCE_MS, what, found).finally(() => this.#waiters.delete(look));
  }
}
