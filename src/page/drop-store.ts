import { recall, remember, type StorageArea, storedKeys } from "./storage.js";

const PREFIX = "apc:drop:";

/** Values by drop id, in web storage and in memory, so that they last as long as the page even without storage. */
export class DropStore<Value> {
  readonly #memory = new Map<string, Value>();
  readonly #area: StorageArea;

  constructor(area: StorageArea) {
    this.#area = area;
  }

  get(drop: string): Value | undefined {
    return this.#memory.get(drop) ?? recall(PREFIX + drop, this.#area);
  }

  set(drop: string, value: Value): void {
    this.#memory.set(drop, value);
    remember(PREFIX + drop, value, this.#area);
  }

  delete(drop: string): void {
    this.#memory.delete(drop);
    remember(PREFIX + drop, null, this.#area);
  }

  drops(): string[] {
    const stored = storedKeys(this.#area).filter((key) => key.startsWith(PREFIX));
    return [...new Set([...this.#memory.keys(), ...stored.map((key) => key.slice(PREFIX.length))])];
  }
}
