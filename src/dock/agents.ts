// A dock's agents are the engine's. An agent's id is its public handle.
import {
  type Agent,
  digest,
  editOwner,
  type Grant,
  newSecret,
  readOwner,
  renewCredential,
  requireGrant,
  revokeAgent,
  revokeCredential,
} from "../engine/index.js";
import type { Hub } from "./hub.js";
import { type Dock, editDock, giveBack, readDock } from "./record.js";
import { refusal } from "./refusals.js";

export interface DockAgent extends Agent {
  ownerId: string;
  grant: Grant;
}

export async function agentsOf({ core }: Hub, ownerId: string): Promise<DockAgent[]> {
  const { agents } = await readOwner(core, ownerId);
  return agents.flatMap((agent) => agent.grants.map((grant) => ({ ...agent, ownerId, grant })));
}

export async function findAgent(hub: Hub, ownerId: string, handle: string): Promise<DockAgent | undefined> {
  return (await agentsOf(hub, ownerId)).find(({ id }) => id === handle);
}

export async function requireAgent(hub: Hub, ownerId: string, handle: string): Promise<DockAgent> {
  const agent = await findAgent(hub, ownerId, handle);
  if (!agent) throw refusal("unknown_agent");
  return agent;
}

function dropErrands(dock: Dock, handles: string[]): void {
  dock.requests = dock.requests.filter(({ agent }) => !handles.includes(agent));
  dock.tickets = dock.tickets.filter(({ agent }) => !handles.includes(agent));
}

/** Gives the new secret. The agent keeps its apps; its old URL and its tickets stop working. */
export async function rotateSecret(hub: Hub, { ownerId, id, grant }: DockAgent): Promise<string> {
  const { core } = hub;
  const secret = newSecret();
  const credential = digest(secret);
  await revokeCredential(core, grant.credential);
  await renewCredential(core, ownerId, { ...grant, credential });
  let replaced = grant.credential;
  await editOwner(
    core,
    ownerId,
    (owner) => {
      const found = requireGrant(owner, grant.id);
      replaced = found.grant.credential;
      Object.assign(found.grant, { credential, connectedAt: null });
    },
    { flush: true },
  );
  // Another rotation may have come in between.
  await revokeCredential(core, replaced);
  core.running.endGrant(grant.id);
  await editDock(hub, ownerId, (dock) => dropErrands(dock, [id]));
  return secret;
}

/** Gives back what the dock holds for agents that are gone: removed here or from a terminal, or long unused. */
export async function releaseOrphans(hub: Hub, ownerId: string): Promise<void> {
  // In this order, so that an agent that is added meanwhile does not pass for one that is gone.
  const { pairings, requests, tickets } = await readDock(hub, ownerId);
  const present = (await agentsOf(hub, ownerId)).map(({ id }) => id);
  const gone = [...pairings, ...requests, ...tickets]
    .map(({ agent }) => agent)
    .filter((id) => !present.includes(id));
  if (gone.length === 0) return;
  await editDock(hub, ownerId, (dock, now) => {
    const origins = dock.pairings.filter(({ agent }) => gone.includes(agent)).map(({ origin }) => origin);
    dock.accepted = dock.accepted.filter((origin) => !origins.includes(origin));
    dropErrands(dock, gone);
    giveBack(dock, now, ({ agent }) => gone.includes(agent));
  });
}

export async function removeAgents(hub: Hub, ownerId: string, agents: DockAgent[]): Promise<void> {
  for (const { grant } of agents) await revokeAgent(hub.core, ownerId, grant.id);
  await releaseOrphans(hub, ownerId);
}
