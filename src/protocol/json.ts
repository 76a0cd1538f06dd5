export type JsonObject = Record<string, unknown>;

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function nestsDeeperThan(value: unknown, depth: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return depth === 0 || Object.values(value).some((child) => nestsDeeperThan(child, depth - 1));
}

/** Whether `text` takes more than `bytes` in UTF-8. Short text is not encoded to find out. */
export function outweighs(text: string, bytes: number): boolean {
  return text.length * 3 > bytes && new TextEncoder().encode(text).length > bytes;
}

/** The start of a value, for an error's message. What lies further in is skipped, since it may nest without end. */
export function excerpt(value: unknown): string {
  const shallow = (_key: string, item: unknown): unknown =>
    item !== value && item && typeof item === "object" ? "…" : item;
  return String(JSON.stringify(value, shallow)).slice(0, 90);
}

/** Undefined for text that is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** What lies at `path` in a value of unknown shape, if anything does. */
export function field(value: unknown, ...path: string[]): unknown {
  return path.reduce((holder, key) => (isJsonObject(holder) ? holder[key] : undefined), value);
}

/** A value as JSON carries it. Throws for one that JSON cannot, such as a BigInt or a cycle. */
export const copyOf = <Value>(value: Value): Value => JSON.parse(JSON.stringify(value) ?? "null") as Value;

/** Whether JSON shows all of a value, which it does not of a Set or a BigInt. */
export function isPlainJson(value: unknown): boolean {
  if (typeof value === "bigint" || typeof value === "function" || typeof value === "symbol") return false;
  if (typeof value !== "object" || value === null) return true;
  const isBare = Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype;
  return isBare && Object.values(value).every(isPlainJson);
}

const sortKeys = (_key: string, value: unknown): unknown =>
  isJsonObject(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;

/** JSON with keys sorted, so that equal values give equal text. */
export const canonicalJson = (value: unknown): string => String(JSON.stringify(value, sortKeys));
