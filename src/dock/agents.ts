// A dock's agents are the engine's. An agent's id is its public handle.
import {
  type Agent,
  type Core,
  type Grant,
  namesOf,
  placeholderName,
  readOwner,
  replaceSecret,
} from "../engine/index.js";
import type { Docks } from "./docks.js";
import { type Dock, giveBack } from "./record.js";
import { refusal } from "./refusals.js";

export interface DockAgent extends Agent {
  ownerId: string;
  grant: Grant;
}

export interface NamedAgent extends DockAgent {
  /** No other agent of this dock has it. */
  name: string | null;
}

/** What apps and the extension call it. */
export const publicName = (agent: NamedAgent): string => agent.name ?? placeholderName(agent);

export async function agentsOf(core: Core, ownerId: string): Promise<NamedAgent[]> {
  const owner = await readOwner(core, ownerId);
  const names = namesOf(owner);
  return owner.agents.flatMap((agent) =>
    agent.grants.map((grant) => ({ ...agent, ownerId, grant, name: names.get(agent.id) ?? null })),
  );
}

export async function findAgent(
  core: Core,
  ownerId: string,
  handle: string,
): Promise<NamedAgent | undefined> {
  return (await agentsOf(core, ownerId)).find(({ id }) => id === handle);
}

export async function requireAgent(core: Core, ownerId: string, handle: string): Promise<NamedAgent> {
  const agent = await findAgent(core, ownerId, handle);
  if (!agent) throw refusal("unknown_agent");
  return agent;
}

function dropPending(dock: Dock, handles: string[]): void {
  dock.requests = dock.requests.filter(({ agent }) => !handles.includes(agent));
  dock.tickets = dock.tickets.filter(({ agent }) => !handles.includes(agent));
  dock.endings = dock.endings.filter(({ agent }) => !handles.includes(agent));
}

/** Gives the new secret. The agent keeps its apps; its old URL and its tickets stop working. */
export async function rotateSecret(docks: Docks, { ownerId, id, grant }: DockAgent): Promise<string> {
  const secret = await replaceSecret(docks.core, ownerId, grant);
  await docks.edit(ownerId, (dock) => dropPending(dock, [id]));
  return secret;
}

/** Gives back what the dock holds for agents that are gone: removed here or from a terminal, or long unused. */
export async function releaseOrphans(docks: Docks, ownerId: string): Promise<void> {
  // In this order, so that an agent that is added meanwhile does not pass for one that is gone.
  const { pairings, requests, tickets, endings } = await docks.read(ownerId);
  const present = (await agentsOf(docks.core, ownerId)).map(({ id }) => id);
  const gone = [...pairings, ...requests, ...tickets, ...endings]
    .map(({ agent }) => agent)
    .filter((id) => !present.includes(id));
  if (gone.length === 0) return;
  await docks.edit(ownerId, (dock, now) => {
    const origins = dock.pairings.filter(({ agent }) => gone.includes(agent)).map(({ origin }) => origin);
    dock.accepted = dock.accepted.filter((origin) => !origins.includes(origin));
    dropPending(dock, gone);
    giveBack(dock, now, ({ agent }) => gone.includes(agent));
  });
}

/** With null, all of them. Nothing is read first, so that the revoke holds even if the store is away. */
export async function removeAgents(docks: Docks, ownerId: string, handle: string | null): Promise<void> {
  await docks.core.revokes.revoke(ownerId, handle);
  await releaseOrphans(docks, ownerId);
}
