// JSON in the browser's storage. Storage that is blocked or full costs only persistence.
export type StorageArea = "sessionStorage" | "localStorage";

function withStorage<Result>(area: StorageArea, use: (storage: Storage) => Result): Result | undefined {
  try {
    return use(globalThis[area]);
  } catch {
    return undefined;
  }
}

export function recall<Value>(key: string, area: StorageArea = "sessionStorage"): Value | undefined {
  return withStorage(area, (storage) => JSON.parse(storage[key]) as Value);
}

/** A falsy value removes it. */
export function remember(key: string, value: unknown, area: StorageArea = "sessionStorage"): void {
  withStorage(area, (storage) => {
    // First, so that a value which does not fit leaves no older one behind.
    storage.removeItem(key);
    if (value) storage.setItem(key, JSON.stringify(value));
  });
}

export const storedKeys = (area: StorageArea): string[] => withStorage(area, Object.keys) ?? [];

/** Removes all that the browser holds of what went through one transport, such as drops and the chat. */
export function forgetTransport(via: string): void {
  for (const area of ["localStorage", "sessionStorage"] as const) {
    for (const key of storedKeys(area)) {
      if (key.startsWith("apc:") && recall<{ via?: string }>(key, area)?.via === via)
        remember(key, null, area);
    }
  }
}
