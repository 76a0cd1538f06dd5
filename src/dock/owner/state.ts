// What an owner's page may know of their dock: never a code, a connect ticket or an app's URL.
import { currentWaitId, nameOf } from "../../engine/index.js";
import type { AppLabel, DockAgentState, DockState, PairingState } from "../../protocol/dock-owner.js";
import { agentsOf, type DockAgent } from "../agents.js";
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

function pointing(trust: Trust, pairings: Pairing[]): DockAgentState["pointing"] {
  // A drop whose pin the hub has not heard of yet.
  const isFresh = ({ kind, pin, droppedAt }: Pairing): boolean =>
    kind !== "reader" && droppedAt > (pin?.heardAt ?? 0);
  const lastAt = (pairing: Pairing): number =>
    isFresh(pairing) ? pairing.droppedAt : (pairing.pin?.pinnedAt ?? 0);
  const [last] = pairings
    .filter((pairing) => isLive(trust, pairing) && (isFresh(pairing) || pairing.pin?.focus))
    .sort((a, b) => lastAt(b) - lastAt(a));
  if (!last) return null;
  const app = labelOf(trust, last);
  if (isFresh(last) || !last.pin?.focus) return { app, target: null, read: false };
  const { kind, id = null, part = null, params = null } = last.pin.focus;
  return { app, target: { kind, id, part, params }, read: last.pin.read };
}

async function agentState(hub: Parts, dock: Dock, agent: DockAgent): Promise<DockAgentState> {
  const { id, tint, grant } = agent;
  const pairings = dock.pairings.filter((pairing) => pairing.agent === id);
  const [waitId, calls] = await Promise.all([
    currentWaitId(hub.core, grant.id),
    recentCalls(hub.core, agent),
  ]);
  return {
    id,
    name: nameOf(agent),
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
  };
}
