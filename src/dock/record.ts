// A person's tickets, requests and pairings are one record, so each step of pairing is one conditional write.
import type { PolicyInit } from "../protocol/actions.js";
import type { AppKindName } from "../protocol/dock-owner.js";
import type { PolicyProposal } from "../protocol/dock-pages.js";
import type { GrantReport } from "../protocol/dock-watch.js";
import type { RequestProgress } from "../protocol/pairing.js";
import type { Focus } from "../protocol/payloads.js";

/** An app ends a grant that has had no `initialize` for this long. */
export const INTRODUCTION_MS = 10 * 60_000;

/** Something that is for one agent and one app, for a while. */
interface Pending {
  agent: string;
  origin: string;
  until: number;
  /** The id of the drop ticket that began it. */
  drop?: string;
}

/** How a request, a connect ticket or a pairing that was never made came to an end. */
export interface Ending extends Pending {
  /** The request's or the pairing's, or the ticket's signature. */
  id: string;
  kind: AppKindName;
  reason: Exclude<RequestProgress, "waiting" | "approved">;
  dismissed?: boolean;
}

export interface ConnectRequest extends Pending {
  id: string;
  kind: AppKindName;
  name: string;
  connectUrl: string;
  /** The app is one of ours, which can follow a request. */
  follows?: boolean;
  /** From the extension: the digits that it shows, and the signature of its claim. */
  reader?: { check: string; claim: string };
}

export interface ConnectTicket extends Pending {
  signature: string;
  warned: boolean;
}

/** The newest pin that the hub has had from an app. */
export interface AppPin {
  pinnedAt: number;
  heardAt: number;
  /** Null while the app shows none. */
  focus: Focus | null;
  /** The agent has had it. The app's own mark says only that the hub has. */
  read: boolean;
}

/** What the dock keeps of a page beside its pairing. */
export interface PageTerms {
  /** The dock's origin as the owner uses it, which is where their cookie is. */
  hub: string;
  /** Accepted by typing the code, or since. */
  policy: PolicyInit;
  proposal?: PolicyProposal & { declined?: boolean };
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
  pin: AppPin | null;
  /** The agent has had a pin from it, at any time. */
  delivered?: boolean;
  /** For `mcp`: where the app, if it is one of ours, tells of a page that opens. */
  arrivalUrl?: string;
  /** The pin, as the app reported it while the dock's page was open. Absent if the app cannot tell. */
  reportedPin?: GrantReport["pin"];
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
  endings: Ending[];
}

export const findPairing = ({ pairings }: Dock, pairingId: string): Pairing | undefined =>
  pairings.find(({ id }) => id === pairingId);

export const hasEnded = ({ status }: Pairing): boolean => status === "ended" || status === "revoked";

/** Notes that the app has ended the grant. */
export function markEnded(pairing: Pairing, status: "ended" | "revoked"): void {
  Object.assign(pairing, { status, pin: null, reportedPin: undefined, until: undefined, retry: undefined });
}

/** Takes pairings out, and notes that their grants must go back to their apps. */
export function giveBack(dock: Dock, now: number, which: (pairing: Pairing) => boolean): void {
  const leaving = dock.pairings.filter(which);
  dock.pairings = dock.pairings.filter((pairing) => !leaving.includes(pairing));
  for (const { id, kind, origin, sealed, signature } of leaving)
    dock.giveBacks.push({ id, kind, origin, sealed, signature, retry: { tries: 0, dueAt: now } });
}

const ENDING_MS = 10 * 60_000;
const MAX_ENDINGS = 20;

type Unfinished = ConnectRequest | ConnectTicket | Pairing;

/** Takes out something that waited for the person, and keeps how it ended for whoever still shows it. */
export function endPending(dock: Dock, now: number, pending: Unfinished, reason: Ending["reason"]): void {
  dock.requests = dock.requests.filter((request) => request !== pending);
  dock.tickets = dock.tickets.filter((ticket) => ticket !== pending);
  giveBack(dock, now, (pairing) => pairing === pending);
  const { agent, origin, drop, until = now } = pending as Partial<Pending> & Unfinished;
  const [id, kind] = "id" in pending ? [pending.id, pending.kind] : [pending.signature, "mcp" as const];
  dismissEndings(dock, pending);
  const ending = { id, kind, agent, origin, drop, reason, until: Math.min(now, until) + ENDING_MS };
  dock.endings = [...dock.endings, ending].slice(-MAX_ENDINGS);
}

/** A new try at pairing makes the news of earlier ones stale. */
export function dismissEndings(dock: Dock, { agent, origin }: Pick<Pending, "agent" | "origin">): void {
  for (const ending of dock.endings)
    if (ending.agent === agent && ending.origin === origin) ending.dismissed = true;
}
