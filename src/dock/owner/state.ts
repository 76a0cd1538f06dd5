// What an owner's page may know of their dock: never a code, a connect ticket or an app's URL.
import { currentWaitId, isoTime } from "../../engine/index.js";
import type {
  AppLabel,
  DockAgentState,
  DockState,
  PairingState,
  Pointing,
} from "../../protocol/dock-owner.js";
import { agentsOf, type NamedAgent } from "../agents.js";
import { readingHistory, recentCalls } from "../history.js";
import type { Hub } from "../hub.js";
import { underOperator } from "../pages/policy.js";
import { needsWarning } from "../pairing/connect.js";
import { newDropTicket } from "../pairing/tickets.js";
import { type Dock, hasEnded, type Pairing } from "../record.js";
import { isLive } from "../tools/pins.js";
import { appIdOf, type Trust } from "../trust.js";

type Parts = Pick<Hub, "core" | "docks" | "keys" | "trust" | "pagePolicy">;

function labelOf(trust: Trust, { kind, origin, name }: Pick<Pairing, "kind" | "origin" | "name">): AppLabel {
  return { id: appIdOf(origin), kind, origin, name, verified: trust.vouchesFor({ kind, origin }) };
}

function pairingState(hub: Parts, dock: Dock, pairing: Pairing): PairingState {
  const { id, origin, status, idle, code, page, until = 0 } = pairing;
  const proposal = status === "paired" && !page?.proposal?.declined && page?.proposal;
  return {
    id,
    app: labelOf(hub.trust, pairing),
    status: !hasEnded(pairing) && hub.trust.objectionTo(origin, pairing.kind) ? "blocked" : status,
    idle,
    ...(code && {
      expiresInMs: until - hub.docks.clock.now(),
      warn: !code.warned && needsWarning(hub.trust, dock, pairing),
    }),
    ...(page && { policy: underOperator(hub.pagePolicy, page.policy) }),
    ...(proposal && {
      proposal: { id: proposal.id, policy: underOperator(hub.pagePolicy, proposal.policy) },
    }),
  };
}

/** Where a pairing's pin is, as far as the hub knows, and since when. */
function pointingIn(trust: Trust, pairing: Pairing): { pointing: Pointing; since: number } | undefined {
  const { kind, pin, reportedPin, droppedAt } = pairing;
  const app = labelOf(trust, pairing);
  if (reportedPin === null) return undefined;
  if (reportedPin) {
    const { target, count, pinnedAt } = reportedPin;
    return {
      pointing: { app, target, count, read: pin?.pinnedAt === pinnedAt && pin.read },
      since: pinnedAt,
    };
  }
  // A drop may have missed, and the app tells nothing until the agent asks.
  if (kind !== "reader" && droppedAt > (pin?.heardAt ?? 0))
    return { pointing: { app, target: null, read: false, asOf: isoTime(droppedAt) }, since: droppedAt };
  if (!pin?.focus) return undefined;
  const { id = null, part = null, params = null } = pin.focus;
  const target = { kind: pin.focus.kind, id, part, params };
  const asOf = kind === "reader" ? undefined : isoTime(pin.heardAt);
  return { pointing: { app, target, read: pin.read, asOf }, since: pin.pinnedAt };
}

function pointing(trust: Trust, pairings: Pairing[]): Pointing | null {
  const known = pairings.flatMap((pairing) => (isLive(trust, pairing) && pointingIn(trust, pairing)) || []);
  return known.sort((a, b) => b.since - a.since)[0]?.pointing ?? null;
}

async function agentState(hub: Parts, dock: Dock, agent: NamedAgent): Promise<DockAgentState> {
  const { id, name, tint, grant } = agent;
  const pairings = dock.pairings.filter((pairing) => pairing.agent === id);
  const [waitId, calls] = await Promise.all([
    currentWaitId(hub.core, grant.id),
    recentCalls(hub.core, agent),
  ]);
  return {
    id,
    name,
    tint,
    connected: grant.connectedAt !== null,
    waiting: waitId !== undefined,
    ticket: newDropTicket(hub, agent),
    pairings: pairings.map((pairing) => pairingState(hub, dock, pairing)),
    pointing: pointing(hub.trust, pairings),
    hasReadPin: pairings.some(({ delivered }) => delivered),
    calls,
  };
}

export async function dockState(hub: Parts, ownerId: string | null, origin: string): Promise<DockState> {
  if (ownerId === null) return { hub: origin, agents: [], requests: [] };
  const [agents, dock] = await Promise.all([agentsOf(hub.core, ownerId), hub.docks.read(ownerId)]);
  return {
    hub: origin,
    agents: await Promise.all(agents.map((agent) => agentState(hub, dock, agent))),
    readings: await readingHistory(hub.core, ownerId),
    requests: dock.requests.map((request) => ({
      id: request.id,
      agent: request.agent,
      app: labelOf(hub.trust, request),
      warn: needsWarning(hub.trust, dock, request),
      check: request.reader?.check,
      expiresInMs: request.until - hub.docks.clock.now(),
    })),
    approved: dock.tickets.map(({ signature, agent, origin, until }) => ({
      id: signature,
      agent,
      origin,
      expiresInMs: until - hub.docks.clock.now(),
    })),
    // The others were the owner's own doing, or have a sequel.
    endings: dock.endings.flatMap(({ id, agent, kind, origin, reason, dismissed }) =>
      !dismissed && (reason === "expired" || reason === "cancelled")
        ? { id, agent, kind, origin, reason }
        : [],
    ),
  };
}
