// Reads and writes each person's dock record.
import { type Clock, type Core, digest, hasLapsed, readRecord, updateRecord } from "../engine/index.js";
import { READING_MS } from "../protocol/reader.js";
import { type Dock, endPending, findPairing, INTRODUCTION_MS, type Pairing } from "./record.js";

const PREFIX = "dock:";
/** No request, ticket, unfinished pairing or reading is given longer. */
const LONGEST_PENDING_MS = Math.max(INTRODUCTION_MS, READING_MS);

function withoutExpired(stored: Dock | null, ownerId: string, now: number): Dock {
  const dock = stored ?? {
    ownerId,
    drops: {},
    requests: [],
    tickets: [],
    pairings: [],
    accepted: [],
    giveBacks: [],
    endings: [],
  };
  // Version 0.1.0 kept none.
  dock.endings ??= [];
  const lasts = ({ until }: { until?: number }): boolean =>
    until === undefined || !hasLapsed(until, LONGEST_PENDING_MS, now);
  // The mark of a spent ticket stays for as long as that could be good again.
  dock.drops = Object.fromEntries(Object.entries(dock.drops).filter(([, { until }]) => until > now));
  for (const pending of [...dock.requests, ...dock.tickets, ...dock.pairings])
    if (!lasts(pending)) endPending(dock, now, pending, "expired");
  dock.endings = dock.endings.filter(lasts);
  for (const pairing of dock.pairings)
    if (pairing.reading && !lasts(pairing.reading)) Object.assign(pairing, { reading: undefined, pin: null });
  return dock;
}

function isEmpty({ ownerId, ...parts }: Dock): boolean {
  return Object.values(parts).every((part) => Object.keys(part).length === 0);
}

export class Docks {
  /** Hears of each record that this node has changed. */
  onChange?: (dock: Dock) => Promise<void>;

  /** `clock` times tickets, requests and retries. */
  constructor(
    readonly core: Core,
    private readonly installation: { serverKey: string },
    readonly clock: Clock = core.clock,
  ) {}

  /** Public: it is in connect tickets. */
  idOf(ownerId: string): string {
    return digest(`dock:${this.installation.serverKey}:${ownerId}`).slice(0, 24);
  }

  async ids(): Promise<string[]> {
    return (await this.core.store.records.keys(PREFIX)).map((key) => key.slice(PREFIX.length));
  }

  async ownerOf(dockId: string): Promise<string | undefined> {
    return (await readRecord<Dock>(this.core.store.records, PREFIX + dockId))?.ownerId;
  }

  async read(ownerId: string): Promise<Dock> {
    const stored = await readRecord<Dock>(this.core.store.records, PREFIX + this.idOf(ownerId));
    return withoutExpired(stored, ownerId, this.clock.now());
  }

  async readPairing(ownerId: string, pairingId: string): Promise<Pairing | undefined> {
    return findPairing(await this.read(ownerId), pairingId);
  }

  /** `edit` alters the dock in place and may run more than once. If it throws, nothing is written. */
  async edit<Result>(
    ownerId: string,
    edit: (dock: Dock, now: number) => Result,
    { flush = true } = {},
  ): Promise<Result> {
    let result: Result | undefined;
    const change = (stored: Dock | null): Dock | null => {
      const now = this.clock.now();
      const dock = withoutExpired(stored, ownerId, now);
      result = edit(dock, now);
      return isEmpty(dock) ? null : dock;
    };
    const { value, changed } = await updateRecord(
      this.core.store.records,
      PREFIX + this.idOf(ownerId),
      change,
      { flush },
    );
    if (changed) await Promise.all([this.announce(ownerId), value && this.onChange?.(value)]);
    return result as Result;
  }

  /** Alters a pairing, if the dock still has it. */
  editPairing(
    ownerId: string,
    pairingId: string,
    edit: (pairing: Pairing, now: number) => void,
  ): Promise<Pairing | undefined> {
    const editOne = (dock: Dock, now: number): Pairing | undefined => {
      const pairing = findPairing(dock, pairingId);
      if (pairing) edit(pairing, now);
      return pairing;
    };
    return this.edit(ownerId, editOne, { flush: false });
  }

  /** Tells the owner's pages and waits, on every node, to look again. */
  announce(ownerId: string): Promise<void> {
    return this.core.events.publish(ownerId, { type: "dock" });
  }
}
