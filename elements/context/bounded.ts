import { Budget, MAX_READING_LENGTH, type Value } from "../../src/dom/reading/budget.js";
import { toData } from "../../src/dom/reading/fit.js";
import { copyOf } from "../../src/protocol/json.js";
import type { ContextValue } from "../../src/protocol/actions.js";

const MAX_DEPTH = 32;

export type Bounded = Pick<ContextValue, "value" | "truncated">;

/** A copy of `whole` as JSON, with what does not fit dropped from its end. */
export function bounded(whole: unknown): Bounded {
  const budget = new Budget();
  const convert = (value: unknown, depth: number): Value => {
    if (typeof value !== "object" || value === null) return value as Value;
    if (depth > MAX_DEPTH) {
      budget.truncated = true;
      return null;
    }
    // Each item weighs at least two characters, so more than these could never fit.
    const entries = Object.entries(value).slice(0, MAX_READING_LENGTH);
    const items = entries.map(([name, item]) => [name, convert(item, depth + 1)] as const);
    return Array.isArray(value) ? items.map(([, item]) => item) : new Map(items);
  };
  const value = toData(convert(copyOf(whole), 0), budget);
  return { value, truncated: budget.truncated || undefined };
}
