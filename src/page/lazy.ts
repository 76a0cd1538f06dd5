// The one loader of all that a page fetches on first use.
import { ApcError } from "../protocol/errors.js";

/** After an upgrade the old files are gone for good, so the tries that nobody asked for come to an end. */
const RETRY_AFTER_MS = [1_000, 3_000, 10_000, 30_000];

const failed = new Set<Lazy<unknown>>();

/** Tries again all that could not be loaded. */
export function retryLoads(): void {
  for (const lazy of failed) lazy.load().catch(() => {});
}

/** A feature whose code loads on first use, and is asked for again after a failure. */
export class Lazy<Value> {
  value?: Value;

  readonly #fetchValue: () => Promise<Value>;
  readonly #changed?: () => void;
  readonly #arrival: Promise<Value>;
  #arrive!: () => void;
  #loading?: Promise<Value>;
  #failures = 0;
  #retry?: ReturnType<typeof setTimeout>;

  /** `changed` hears of each success and failure. */
  constructor(fetchValue: () => Promise<Value>, changed?: () => void) {
    this.#fetchValue = fetchValue;
    this.#changed = changed;
    this.#arrival = new Promise((resolve) => (this.#arrive = () => resolve(this.value!)));
  }

  get hasFailed(): boolean {
    return failed.has(this);
  }

  /** Gives the value if it has come. The first call starts to load it, so a render may call this. */
  get(): Value | undefined {
    if (!this.#loading && !this.hasFailed) this.load().catch(() => {});
    return this.value;
  }

  /** Waits through any number of failures. */
  whenLoaded(): Promise<Value> {
    this.get();
    return this.#arrival;
  }

  /** Tries now, and rejects with `load_failed`. */
  load(): Promise<Value> {
    clearTimeout(this.#retry);
    return (this.#loading ??= this.#fetchValue().then(
      (value) => this.#succeed(value),
      (cause: unknown) => this.#fail(cause),
    ));
  }

  #succeed(value: Value): Value {
    failed.delete(this);
    this.value = value;
    this.#arrive();
    this.#changed?.();
    return value;
  }

  #fail(cause: unknown): never {
    console.warn("apc: a part of the library could not be loaded.", cause);
    failed.add(this);
    this.#loading = undefined;
    const pause = RETRY_AFTER_MS[this.#failures++];
    if (pause) this.#retry = setTimeout(() => this.load().catch(() => {}), pause);
    this.#changed?.();
    throw new ApcError(
      "load_failed",
      "The page could not load the code for this. Try again; if that fails too, the page must be reloaded.",
    );
  }
}
