// What an owner's page may know of their dock: never a code, a connect ticket or an app's URL.
import { currentWaitId } from "../../engine/index.js";
import type { AppLabel, DockAgentState, DockState, PairingState } from "../../protocol/dock-owner.js";
import { agentsOf, type DockAgent } from "../agents.js";
import type { Hub } from "../hub.js";
import { underOperator } from "../pages/policy.js";
import { needsWarning } from "../pairing/connect.js";
import { newDropTicket } from "../pairing/tickets.js";
import { readingHistory } from "../reader/history.js";
import { type Dock, hasEnded, type Pairing, readDock } from "../record.js";
import { isLive } from "../tools/turn.js";
import { appIdOf } from "../trust.js";
import { recentCalls } from "./recent-calls.js";

function labelOf(
  { trust }: Hub,
  { kind, origin, name }: Pick<Pairing, "kind" | "origin" | "name">,
): AppLabel {
  return { id: appIdOf(origin), kind, origin, name, verified: trust.vouchesFor({ kind, origin }) };
}

function pairingState(hub: Hub, dock: Dock, pairing: Pairing): PairingState {
  const { id, origin, status, idle, code, page, until = 0 } = pairing;
  const proposal = status === "paired" && !page?.proposal?.declined && page?.proposal;
  return {
    id,
    app: labelOf(hub, pairing),
    status: !hasEnded(pairing) && hub.trust.objectionTo(origin, pairing.kind) ? "blocked" : status,
    idle,
    ...(code && {
      expiresInMs: until - hub.clock.now(),
      warn: !code.warned && needsWarning(hub, dock, pairing),
    }),
    ...(page && { policy: underOperator(hub, page.policy) }),
    ...(proposal && { proposal: { id: proposal.id, policy: underOperator(hub, proposal.policy) } }),
  };
}

function pointing(hub: Hub, pairings: Pairing[]): DockAgentState["pointing"] {
  // A drop whose pin the hub has not heard of yet.
  const isFresh = ({ kind, pin, droppedAt }: Pairing): boolean =>
    kind !== "reader" && droppedAt > (pin?.heardAt ?? 0);
  const lastAt = (pairing: Pairing): number =>
    isFresh(pairing) ? pairing.droppedAt : (pairing.pin?.pinnedAt ?? 0);
  const [last] = pairings
    .filter((pairing) => isLive(hub, pairing) && (isFresh(pairing) || pairing.pin?.focus))
    .sort((a, b) => lastAt(b) - lastAt(a));
  if (!last) return null;
  const app = labelOf(hub, last);
  if (isFresh(last) || !last.pin?.focus) return { app, target: null, read: false };
  const { kind, id = null, part = null, params = null } = last.pin.focus;
  return { app, target: { kind, id, part, params }, read: last.pin.read };
}

async function agentState(hub: Hub, dock: Dock, agent: DockAgent): Promise<DockAgentState> {
  const { id, givenName, clientName, tint, grant } = agent;
  const pairings = dock.pairings.filter((pairing) => pairing.agent === id);
  const [waitId, calls] = await Promise.all([currentWaitId(hub.core, grant.id), recentCalls(hub, agent)]);
  return {
    id,
    name: givenName ?? clientName,
    tint,
    connected: grant.connectedAt !== null,
    waiting: waitId !== undefined,
    ticket: newDropTicket(hub, agent),
    pairings: pairings.map((pairing) => pairingState(hub, dock, pairing)),
    pointing: pointing(hub, pairings),
    hasReadPin: pairings.some(({ delivered }) => delivered),
    calls,
  };
}

export async function dockState(hub: Hub, ownerId: string | null, origin: string): Promise<DockState> {
  if (ownerId === null) return { hub: origin, agents: [], requests: [] };
  const [agents, dock] = await Promise.all([agentsOf(hub, ownerId), readDock(hub, ownerId)]);
  return {
    hub: origin,
    agents: await Promise.all(agents.map((agent) => agentState(hub, dock, agent))),
    readings: await readingHistory(hub, ownerId),
    requests: dock.requests.map((request) => ({
      id: request.id,
      agent: request.agent,
      app: labelOf(hub, request),
      warn: needsWarning(hub, dock, request),
      check: request.reader?.check,
      expiresInMs: request.until - hub.clock.now(),
    })),
  };
}
