export interface SwapOptions {
  /** The record is gone after this long. Without it, it lasts. */
  ttlMs?: number;
  /** Worth a slow write: it should outlive a power cut, not only a crash. */
  flush?: boolean;
}

/** Strings by key. An expired record is the same as none. */
export interface Records {
  get(key: string): Promise<string | null>;
  /** Atomically writes `next` (null deletes) if the record is still `expected` (null for none). */
  swap(key: string, expected: string | null, next: string | null, options?: SwapOptions): Promise<boolean>;
  /** For leases: the time that all nodes share, whatever their own clocks say. Without it each uses its own. */
  now?(): number;
}

export interface LastingRecords extends Records {
  /** The keys that start with `prefix`, in any order. For maintenance, never for serving a request. */
  keys(prefix: string): Promise<string[]>;
}

/** Append-only lists by name. */
export interface Logs {
  length(log: string): Promise<number>;
  /** Atomically adds `entries` if the log still has `expectedLength` of them. */
  append(log: string, expectedLength: number, entries: string[]): Promise<boolean>;
  read(log: string, from: number, limit: number): Promise<string[]>;
  /** Deletes the entries below a position, never the last. The others keep theirs, and the log its length. */
  trim?(log: string, before: number): Promise<void>;
}

/** Gets each message in order, or null when some may have been missed and records should be read afresh. */
export type ChannelListener = (message: string | null) => void;

/** Reaches every node's listeners, the sender's too. Messages may hold page content, so they are never stored. */
export interface Channels {
  publish(channel: string, message: string): Promise<void>;
  /** Settles once the listener is sure to hear later messages, with the function that ends it. */
  subscribe(channel: string, listener: ChannelListener): Promise<() => void>;
}

/** All that the engine shares between requests and nodes. A store that cannot answer rejects. */
export interface Store {
  /** A write that has settled survives a crash. */
  records: LastingRecords;
  /** Shared by all nodes, but may be lost when the store restarts: open pages, waits, tickets. */
  leases: Records;
  /** Counts short rates in place of `leases`, where those are lost too often. */
  counts?: Records;
  logs: Logs;
  channels: Channels;
  /** It was opened beside a server, so whoever uses it makes no claim to it. */
  guest?: boolean;
  close(): Promise<void>;
}
