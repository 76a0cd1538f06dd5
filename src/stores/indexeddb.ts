import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { ChannelListener, Channels, LastingRecords, Logs, Store, SwapOptions } from "../engine/index.js";

interface Entry {
  value: string;
  expiresAt: number;
}

interface Table {
  key: string;
  value: Entry;
  indexes: { expiresAt: number };
}

interface Schema extends DBSchema {
  records: Table;
  leases: Table;
  logs: { key: [log: string, index: number]; value: string };
}

type Database = IDBPDatabase<Schema>;
const TABLES = ["records", "leases"] as const;
const SWEEP_EVERY_MS = 60_000;

const live = (entry: Entry | undefined): string | null =>
  entry && entry.expiresAt > Date.now() ? entry.value : null;

function recordsIn(database: Database, table: (typeof TABLES)[number]): LastingRecords {
  let sweptAt = 0;
  return {
    get: async (key) => live(await database.get(table, key)),

    async swap(key, expected, next, { ttlMs = Infinity, flush }: SwapOptions = {}) {
      const { store, done } = database.transaction(table, "readwrite", {
        durability: flush ? "strict" : "relaxed",
      });
      const work = async (): Promise<boolean> => {
        const now = Date.now();
        // Writes pay for the sweep, so that an idle store runs no timer.
        if (now - sweptAt >= SWEEP_EVERY_MS) {
          sweptAt = now;
          const expired = await store.index("expiresAt").getAllKeys(IDBKeyRange.upperBound(now));
          await Promise.all(expired.map((each) => store.delete(each)));
        }
        if (live(await store.get(key)) !== expected) return false;
        await (next === null ? store.delete(key) : store.put({ value: next, expiresAt: now + ttlMs }, key));
        return true;
      };
      return (await Promise.all([work(), done]))[0];
    },

    async keys(prefix) {
      const unexpired = await database.getAllKeysFromIndex(
        table,
        "expiresAt",
        IDBKeyRange.lowerBound(Date.now(), true),
      );
      return unexpired.filter((key) => key.startsWith(prefix));
    },
  };
}

function logsIn(database: Database): Logs {
  const from = (log: string, index: number): IDBKeyRange => IDBKeyRange.bound([log, index], [log, Infinity]);
  const lengthBy = (last: { key: [string, number] } | null): number => (last?.key[1] ?? -1) + 1;
  return {
    length: async (log) =>
      lengthBy(await database.transaction("logs").store.openKeyCursor(from(log, 0), "prev")),

    async append(log, expectedLength, entries) {
      const { store, done } = database.transaction("logs", "readwrite");
      const work = async (): Promise<boolean> => {
        if (lengthBy(await store.openKeyCursor(from(log, 0), "prev")) !== expectedLength) return false;
        await Promise.all(entries.map((entry, at) => store.add(entry, [log, expectedLength + at])));
        return true;
      };
      return (await Promise.all([work(), done]))[0];
    },

    // To IndexedDB a limit of 0 means no limit.
    read: async (log, index, limit) => (limit > 0 ? database.getAll("logs", from(log, index), limit) : []),
  };
}

/** A BroadcastChannel does not hear itself, so each listener has one apart from the sender's. */
class TabChannels implements Channels {
  readonly #senders = new Map<string, BroadcastChannel>();
  readonly #receivers = new Set<BroadcastChannel>();

  constructor(private readonly name: string) {}

  async publish(channel: string, message: string): Promise<void> {
    const sender = this.#senders.get(channel) ?? this.#open(channel);
    this.#senders.set(channel, sender);
    sender.postMessage(message);
  }

  async subscribe(channel: string, listener: ChannelListener): Promise<() => void> {
    const receiver = this.#open(channel);
    receiver.onmessage = ({ data }) => listener(data as string);
    this.#receivers.add(receiver);
    return () => {
      this.#receivers.delete(receiver);
      receiver.close();
    };
  }

  close(): void {
    for (const channel of [...this.#senders.values(), ...this.#receivers]) channel.close();
  }

  #open(channel: string): BroadcastChannel {
    return new BroadcastChannel(JSON.stringify([this.name, channel]));
  }
}

/** A store in the browser. The tabs of an origin that open the same `name` are its nodes. */
export async function indexedDbStore(name = "apc-elements"): Promise<Store> {
  const database: Database = await openDB<Schema>(name, 1, {
    upgrade(fresh) {
      for (const table of TABLES) fresh.createObjectStore(table).createIndex("expiresAt", "expiresAt");
      fresh.createObjectStore("logs");
    },
    // Another tab wants to delete or upgrade it.
    blocking: () => database.close(),
  });
  const channels = new TabChannels(name);
  return {
    records: recordsIn(database, "records"),
    leases: recordsIn(database, "leases"),
    logs: logsIn(database),
    channels,
    async close() {
      channels.close();
      database.close();
    },
  };
}
