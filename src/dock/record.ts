// A person's tickets, requests and pairings are one record, so each step of pairing is one conditional write.
import { digest, readRecord, updateRecord } from "../engine/index.js";
import type { AppKindName } from "../protocol/dock-owner.js";
import type { Focus } from "../protocol/payloads.js";
import type { Hub } from "./hub.js";
import type { PageTerms } from "./pages/policy.js";

export const DOCK_PREFIX = "dock:";

/** Something that is for one agent and one app, for a while. */
interface Errand {
  agent: string;
  origin: string;
  until: number;
}

export interface ConnectRequest extends Errand {
  id: string;
  kind: AppKindName;
  name: string;
  connectUrl: string;
  /** From the extension: the digits that it shows, and the signature of its claim. */
  reader?: { check: string; claim: string };
}

export interface ConnectTicket extends Errand {
  signature: string;
  warned: boolean;
}

/** The newest pin that the hub has had from an app. */
export interface HeldPin {
  pinnedAt: number;
  heardAt: number;
  /** Null while the app shows none. */
  focus: Focus | null;
  /** The agent has had it. The app's own mark says only that the hub has. */
  read: boolean;
}

export interface Pairing {
  id: string;
  kind: AppKindName;
  agent: string;
  appId: string;
  origin: string;
  name: string;
  status: "pending" | "connecting" | "paired" | "ended" | "revoked";
  /** What reaches the app's grant, encrypted: for `mcp`, its URL. */
  sealed: string;
  /** Finds it by that secret. */
  signature: string;
  /** While pending. */
  code?: { signature: string; attemptsLeft: number; warned: boolean };
  /** When it ends, unless it has become `paired`. */
  until?: number;
  pairedAt?: number;
  /** While connecting. */
  retry?: Retry;
  /** When the person last dropped the agent on the app, as the hub's own ticket shows. */
  droppedAt: number;
  idle: boolean;
  pin: HeldPin | null;
  /** The agent has had a pin from it, at any time. */
  delivered?: boolean;
  /** For `mcp`: where the app, if it is one of ours, tells of a page that opens. */
  arrivalUrl?: string;
  /** For a page with no server. */
  page?: PageTerms;
  /** For `reader`: the reading that its pin names. */
  reading?: { id: string; until: number; read: boolean };
}

export interface Retry {
  tries: number;
  dueAt: number;
}

export type GiveBack = Pick<Pairing, "id" | "kind" | "origin" | "sealed" | "signature"> & { retry: Retry };

export interface Dock {
  ownerId: string;
  /** The drop tickets that have been used, by their id. */
  drops: Record<string, { tries: number; spent: boolean; until: number }>;
  requests: ConnectRequest[];
  tickets: ConnectTicket[];
  pairings: Pairing[];
  /** The unverified origins whose warning the person has accepted. */
  accepted: string[];
  giveBacks: GiveBack[];
}

/** Public: it is in connect tickets. */
export function dockIdOf({ services }: Hub, ownerId: string): string {
  return digest(`dock:${services.serverKey}:${ownerId}`).slice(0, 24);
}

export const hasEnded = ({ status }: Pairing): boolean => status === "ended" || status === "revoked";

/** Takes pairings out, and notes that their grants must go back to their apps. */
export function giveBack(dock: Dock, now: number, which: (pairing: Pairing) => boolean): void {
  const leaving = dock.pairings.filter(which);
  dock.pairings = dock.pairings.filter((pairing) => !leaving.includes(pairing));
  for (const { id, kind, origin, sealed, signature } of leaving)
    dock.giveBacks.push({ id, kind, origin, sealed, signature, retry: { tries: 0, dueAt: now } });
}

function withoutExpired(stored: Dock | null, ownerId: string, now: number): Dock {
  const dock = stored ?? {
    ownerId,
    drops: {},
    requests: [],
    tickets: [],
    pairings: [],
    accepted: [],
    giveBacks: [],
  };
  const lasts = ({ until = Infinity }: { until?: number }): boolean => until > now;
  dock.drops = Object.fromEntries(Object.entries(dock.drops).filter(([, drop]) => lasts(drop)));
  dock.requests = dock.requests.filter(lasts);
  dock.tickets = dock.tickets.filter(lasts);
  giveBack(dock, now, (pairing) => !lasts(pairing));
  for (const pairing of dock.pairings)
    if (pairing.reading && !lasts(pairing.reading)) Object.assign(pairing, { reading: undefined, pin: null });
  return dock;
}

function isEmpty({ ownerId, ...parts }: Dock): boolean {
  return Object.values(parts).every((part) => Object.keys(part).length === 0);
}

export async function ownerOfDock({ core }: Hub, dockId: string): Promise<string | undefined> {
  return (await readRecord<Dock>(core.store.records, DOCK_PREFIX + dockId))?.ownerId;
}

export async function readDock(hub: Hub, ownerId: string): Promise<Dock> {
  const stored = await readRecord<Dock>(hub.core.store.records, DOCK_PREFIX + dockIdOf(hub, ownerId));
  return withoutExpired(stored, ownerId, hub.clock.now());
}

/** `edit` alters the dock in place and may run more than once. If it throws, nothing is written. */
export async function editDock<Result>(
  hub: Hub,
  ownerId: string,
  edit: (dock: Dock, now: number) => Result,
  { flush = true } = {},
): Promise<Result> {
  let result: Result | undefined;
  const { value, changed } = await updateRecord<Dock>(
    hub.core.store.records,
    DOCK_PREFIX + dockIdOf(hub, ownerId),
    (stored) => {
      const now = hub.clock.now();
      const dock = withoutExpired(stored, ownerId, now);
      result = edit(dock, now);
      return isEmpty(dock) ? null : dock;
    },
    { flush },
  );
  if (changed) await Promise.all([announce(hub, ownerId), value && hub.chores.plan(value)]);
  return result as Result;
}

/** Alters a pairing, if the dock still has it. */
export function editPairing(
  hub: Hub,
  ownerId: string,
  pairingId: string,
  edit: (pairing: Pairing, now: number) => void,
): Promise<Pairing | undefined> {
  const editOne = (dock: Dock, now: number): Pairing | undefined => {
    const pairing = dock.pairings.find(({ id }) => id === pairingId);
    if (pairing) edit(pairing, now);
    return pairing;
  };
  return editDock(hub, ownerId, editOne, { flush: false });
}

/** Tells the owner's pages and waits, on every node, to look again. */
export function announce({ core }: Hub, ownerId: string): Promise<void> {
  return core.events.publish(ownerId, { type: "dock" });
}
