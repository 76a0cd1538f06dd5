import {
  type ChannelListener,
  type Channels,
  type Clock,
  type LastingRecords,
  type Logs,
  type Store,
  type SwapOptions,
  systemClock,
} from "../engine/index.js";

const SWEEP_EVERY_MS = 60_000;

export class MemoryRecords implements LastingRecords {
  readonly #entries = new Map<string, { value: string; expiresAt: number }>();
  #sweptAt = 0;

  constructor(private readonly clock: Clock = systemClock) {}

  now(): number {
    return this.clock.steady();
  }

  async get(key: string): Promise<string | null> {
    return this.#current(key);
  }

  async swap(
    key: string,
    expected: string | null,
    next: string | null,
    options?: SwapOptions,
  ): Promise<boolean> {
    this.#sweepIfDue();
    if (this.#current(key) !== expected) return false;
    if (next === null) this.#entries.delete(key);
    else this.#entries.set(key, { value: next, expiresAt: this.now() + (options?.ttlMs ?? Infinity) });
    return true;
  }

  async keys(prefix: string): Promise<string[]> {
    return [...this.#entries.keys()].filter((key) => key.startsWith(prefix) && this.#current(key) !== null);
  }

  #current(key: string): string | null {
    const entry = this.#entries.get(key);
    return entry && entry.expiresAt > this.now() ? entry.value : null;
  }

  // Writes pay for the sweep, so that an idle store runs no timer.
  #sweepIfDue(): void {
    const now = this.now();
    if (now - this.#sweptAt < SWEEP_EVERY_MS) return;
    this.#sweptAt = now;
    for (const [key, { expiresAt }] of this.#entries) if (expiresAt <= now) this.#entries.delete(key);
  }
}

class MemoryLogs implements Logs {
  readonly #logs = new Map<string, { trimmed: number; entries: string[] }>();

  async length(log: string): Promise<number> {
    const { trimmed, entries } = this.#log(log);
    return trimmed + entries.length;
  }

  async append(log: string, expectedLength: number, added: string[]): Promise<boolean> {
    const { trimmed, entries } = this.#log(log);
    if (trimmed + entries.length !== expectedLength) return false;
    for (const entry of added) entries.push(entry);
    this.#logs.set(log, { trimmed, entries });
    return true;
  }

  async read(log: string, from: number, limit: number): Promise<string[]> {
    const { trimmed, entries } = this.#log(log);
    const start = Math.max(0, from - trimmed);
    return entries.slice(start, start + limit);
  }

  async trim(log: string, before: number): Promise<void> {
    const { trimmed, entries } = this.#log(log);
    if (before > trimmed) this.#logs.set(log, { trimmed: before, entries: entries.slice(before - trimmed) });
  }

  #log(log: string): { trimmed: number; entries: string[] } {
    return this.#logs.get(log) ?? { trimmed: 0, entries: [] };
  }
}

export class MemoryChannels implements Channels {
  readonly #subscriptions = new Map<string, Set<{ listener: ChannelListener }>>();

  async publish(channel: string, message: string): Promise<void> {
    this.#deliver(channel, message);
  }

  async subscribe(channel: string, listener: ChannelListener): Promise<() => void> {
    const subscription = { listener };
    const subscriptions = this.#subscriptions.get(channel) ?? new Set();
    this.#subscriptions.set(channel, subscriptions.add(subscription));
    return () => {
      if (subscriptions.delete(subscription) && subscriptions.size === 0) this.#subscriptions.delete(channel);
    };
  }

  /** Tells every listener that it may have missed messages. */
  announceGap(): void {
    for (const channel of this.#subscriptions.keys()) this.#deliver(channel, null);
  }

  // Queued, so that a listener which publishes or throws disturbs no other, nor the order.
  #deliver(channel: string, message: string | null): void {
    const subscriptions = this.#subscriptions.get(channel);
    for (const subscription of subscriptions ?? []) {
      queueMicrotask(() => subscriptions?.has(subscription) && subscription.listener(message));
    }
  }
}

/** A store that lasts as long as the process or the page. */
export function memoryStore(clock: Clock = systemClock): Store {
  return {
    records: new MemoryRecords(clock),
    leases: new MemoryRecords(clock),
    logs: new MemoryLogs(),
    channels: new MemoryChannels(),
    close: async () => {},
  };
}
