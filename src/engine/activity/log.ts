// An owner's activity is a ring of records. The head holds the newest entries; each full hundred of them
// is copied to a chunk, which in time a later one overwrites. So it is bounded, and expires as the owner does.
import type { ActivityEntry, ActivityPage } from "../../protocol/control.js";
import type { Clock } from "../clock.js";
import type { OnFault } from "../errors.js";
import type { OwnerEvents } from "../nodes/events.js";
import { readRecord, updateRecord } from "../storage/records.js";
import type { Records } from "../storage/store.js";

const CHUNK = 100;
const CHUNKS_KEPT = 100;
/** Entries that nothing waits for are written together, after this long. */
const BATCH_MS = 200;
/** How many of one owner's entries are kept while the store is away. */
const MAX_UNWRITTEN = 5_000;

export type NewEntry = Omit<ActivityEntry, "seq">;

interface Segment {
  first: number;
  entries: NewEntry[];
}

interface Backlog {
  entries: NewEntry[];
  writing: Promise<void>;
}

const headKey = (ownerId: string): string => `activity:head:${ownerId}`;
const chunkKey = (ownerId: string, first: number): string =>
  `activity:${(first / CHUNK) % CHUNKS_KEPT}:${ownerId}`;

export class ActivityLog {
  readonly #backlogs = new Map<string, Backlog>();
  #cancelTimer?: () => void;

  constructor(
    private readonly records: Records,
    private readonly clock: Clock,
    private readonly ttlMs: number,
    private readonly events: OwnerEvents,
    private readonly onFault: OnFault,
  ) {}

  /** Writes it shortly. */
  note(ownerId: string, entry: NewEntry): void {
    const backlog = this.#backlogs.get(ownerId) ?? { entries: [], writing: Promise.resolve() };
    this.#backlogs.set(ownerId, backlog);
    if (backlog.entries.length < MAX_UNWRITTEN) backlog.entries.push(entry);
    this.#cancelTimer ??= this.clock.after(BATCH_MS, () => void this.flushAll());
  }

  async flushAll(): Promise<void> {
    this.#cancelTimer?.();
    this.#cancelTimer = undefined;
    await Promise.all([...this.#backlogs.keys()].map((ownerId) => this.flush(ownerId)));
  }

  /** Never rejects. Entries that cannot be written stay, for the next try. */
  async flush(ownerId: string): Promise<void> {
    const backlog = this.#backlogs.get(ownerId);
    if (!backlog) return;
    const writing = backlog.writing
      .then(() => this.#write(ownerId, backlog.entries))
      .catch((error: unknown) => this.onFault(error, "writing activity"));
    await (backlog.writing = writing);
    if (backlog.writing === writing && backlog.entries.length === 0) this.#backlogs.delete(ownerId);
  }

  /** The newest entries whose `seq` lies between `after` and `before`. */
  async read(ownerId: string, { after = -1, before = Infinity, limit = 1 }): Promise<ActivityPage> {
    await this.flush(ownerId);
    const found: ActivityEntry[] = [];
    let segment = await readRecord<Segment>(this.records, headKey(ownerId));
    while (segment) {
      const { first, entries } = segment;
      const numbered = entries.map((entry, index) => ({ seq: first + index, ...entry }));
      found.push(...numbered.filter(({ seq }) => seq > after && seq < before).reverse());
      const last = Math.min(first, before) - 1;
      if (found.length > limit || last <= after) break;
      const start = last - (last % CHUNK);
      segment = await readRecord<Segment>(this.records, chunkKey(ownerId, start));
      if (segment?.first !== start) break;
    }
    return { entries: found.slice(0, limit), more: found.length > limit };
  }

  #update(
    key: string,
    change: (stored: Segment | null) => Segment | null,
  ): Promise<{ value: Segment | null }> {
    return updateRecord(this.records, key, change, { ttlMs: this.ttlMs });
  }

  async #write(ownerId: string, unwritten: NewEntry[]): Promise<void> {
    if (unwritten.length === 0) return;
    const batch = [...unwritten];
    const append = (head: Segment | null): Segment => ({
      first: head?.first ?? 0,
      entries: [...(head?.entries ?? []), ...batch],
    });
    const { value: head } = await this.#update(headKey(ownerId), append);
    unwritten.splice(0, batch.length);
    await this.events.publish(ownerId, { type: "to-pages", message: { type: "activity-changed" } });
    if (head && head.entries.length >= CHUNK) await this.#seal(ownerId, head);
  }

  /** Entries never change once they are in the head, so nodes that seal at once write the same chunks. */
  async #seal(ownerId: string, head: Segment): Promise<void> {
    let sealed = head.first;
    for (let at = 0; at + CHUNK <= head.entries.length; at += CHUNK, sealed += CHUNK) {
      const chunk = { first: sealed, entries: head.entries.slice(at, at + CHUNK) };
      const newer = (stored: Segment | null): Segment =>
        stored && stored.first > chunk.first ? stored : chunk;
      await this.#update(chunkKey(ownerId, sealed), newer);
    }
    const rest = (stored: Segment | null): Segment | null =>
      stored && stored.first < sealed
        ? { first: sealed, entries: stored.entries.slice(sealed - stored.first) }
        : stored;
    await this.#update(headKey(ownerId), rest);
  }
}
