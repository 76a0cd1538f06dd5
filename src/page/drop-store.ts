import { recall, remember, type StorageArea, storedKeys } from "./storage.js";

/** Values by drop id, in web storage and in memory, so that they last as long as the page even without storage. */
export class DropStore<Value> {
  readonly #memory = new Map<string, Value>();
  readonly #area: StorageArea;
  readonly #prefix: string;

  constructor(area: StorageArea, prefix = "apc:drop:") {
    this.#prefix = prefix;
    this.#area = area;
  }

  get(drop: string): Value | undefined {
    return this.#memory.get(drop) ?? recall(this.#prefix + drop, this.#area);
  }

  set(drop: string, value: Value): void {
    this.#memory.set(drop, value);
    remember(this.#prefix + drop, value, this.#area);
  }

  delete(drop: string): void {
    this.#memory.delete(drop);
    remember(this.#prefix + drop, null, this.#area);
  }

  drops(): string[] {
    const stored = storedKeys(this.#area).filter((key) => key.startsWith(this.#prefix));
    return [...new Set([...this.#memory.keys(), ...stored.map((key) => key.slice(this.#prefix.length))])];
  }
}
