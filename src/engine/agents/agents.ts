import type { PermissionsChange } from "../../protocol/control.js";
import { ApcError } from "../../protocol/errors.js";
import type { GrantPath } from "../../protocol/messages.js";
import { firstPermissions } from "../access/permissions.js";
import { optionsOf } from "../access/scopes.js";
import type { Core } from "../core.js";
import { digest, newId, newSecret } from "../secrets.js";
import { type Authenticated, renewCredential, revokeCredential } from "./credentials.js";
import { cleanName, givenName } from "./names.js";
import { findGrant, type Grant, type Owner, requireGrant, residentGrant } from "./owner.js";
import { editOwner, readOwner } from "./owner-record.js";

export interface NewAgent {
  name?: string;
  scope?: string;
  path?: GrantPath;
  /** What it may not do, from the start. */
  permissions?: PermissionsChange;
}

export function freeTint({ agents }: Owner): number {
  let tint = 0;
  while (agents.some((agent) => agent.tint === tint)) tint++;
  return tint;
}

function requireRoom(core: Core, { agents }: Owner): void {
  const { agentsPerOwner } = core.limits;
  if (agents.length < agentsPerOwner) return;
  throw new ApcError("too_many_agents", `You can have at most ${agentsPerOwner} agents. Revoke one first.`);
}

export async function requireScope(core: Core, ownerId: string, scope?: string): Promise<void> {
  if (scope === undefined || (await optionsOf(core, "scopes", ownerId)).some(({ id }) => id === scope))
    return;
  throw new ApcError("unknown_scope", `This app offers you no scope ${JSON.stringify(scope)}.`);
}

export function newGrant(core: Core, credential: string, { scope, path = "direct" }: NewAgent): Grant {
  const now = core.clock.now();
  return {
    id: newId("gr"),
    path,
    status: "live",
    scope: scope ?? null,
    credential,
    createdAt: now,
    connectedAt: null,
    usedAt: now,
    pin: null,
    lastPinnedAt: 0,
  };
}

/** Does nothing for a grant that has been added before, or for a second resident one. */
export async function addAgent(
  core: Core,
  ownerId: string,
  grant: Grant,
  { name, permissions }: NewAgent = {},
): Promise<void> {
  const add = (owner: Owner): void => {
    if (findGrant(owner, grant.id) || owner.latelyRevoked.includes(grant.id)) return;
    if (grant.path === "resident" && residentGrant(owner)) return;
    requireRoom(core, owner);
    const tint = freeTint(owner);
    owner.agents.push({
      id: newId("ag"),
      givenName: cleanName(name),
      clientName: null,
      tint,
      ...(permissions && { permissions: firstPermissions(permissions) }),
      grants: [grant],
    });
  };
  await editOwner(core, ownerId, add, { flush: true });
}

/** The secret is given once, here: only its digest is stored. */
export async function createAgent(
  core: Core,
  ownerId: string,
  agent: NewAgent,
): Promise<{ grantId: string; secret: string }> {
  givenName(agent.name);
  await requireScope(core, ownerId, agent.scope);
  requireRoom(core, await readOwner(core, ownerId));
  const secret = newSecret();
  const grant = newGrant(core, digest(secret), agent);
  await renewCredential(core, ownerId, grant);
  await addAgent(core, ownerId, grant, agent);
  return { grantId: grant.id, secret };
}

/** An empty name gives the agent its client's name back. */
export async function renameAgent(core: Core, ownerId: string, grantId: string, name: string): Promise<void> {
  await editOwner(core, ownerId, (owner) => {
    requireGrant(owner, grantId).agent.givenName = givenName(name);
  });
}

/** Notes that a client has connected. The first one that gives a name names the agent. */
export async function noteClient(core: Core, known: Authenticated, claimedName?: string): Promise<void> {
  // The client on a dock's grant is the hub.
  if (known.grant.dock) return;
  const clientName = known.agent.clientName ?? cleanName(claimedName);
  if (known.grant.connectedAt !== null && clientName === known.agent.clientName) return;
  await editOwner(core, known.caller.ownerId, (owner) => {
    const found = findGrant(owner, known.grant.id);
    if (!found) return;
    found.grant.connectedAt ??= core.clock.now();
    found.agent.clientName ??= clientName;
  });
}

/** Revokes every grant of the agent that has this id or holds this grant. */
export async function revokeAgent(core: Core, ownerId: string, id: string): Promise<void> {
  await core.revokes.revoke(ownerId, id);
}

/** Gives how many agents there were. */
export function revokeAllAgents(core: Core, ownerId: string): Promise<number> {
  return core.revokes.revoke(ownerId, null);
}

export async function shareView(core: Core, ownerId: string, shared: boolean): Promise<void> {
  await editOwner(core, ownerId, (owner) => void (owner.viewShared = shared), { flush: true });
}

/** Gives a grant a new secret. The old one answers as revoked from then on. */
export async function replaceSecret(core: Core, ownerId: string, grant: Grant): Promise<string> {
  const secret = newSecret();
  const credential = digest(secret);
  await revokeCredential(core, grant.credential);
  await renewCredential(core, ownerId, { ...grant, credential });
  let replaced = grant.credential;
  const replace = (owner: Owner): void => {
    const current = requireGrant(owner, grant.id).grant;
    replaced = current.credential;
    Object.assign(current, { credential, connectedAt: null });
  };
  await editOwner(core, ownerId, replace, { flush: true });
  // Another replacement may have come in between.
  await revokeCredential(core, replaced);
  core.running.endGrant(grant.id);
  return secret;
}

/** For an agent whose address was lost before any client used it. */
export async function replaceUnusedSecret(core: Core, ownerId: string, grantId: string): Promise<string> {
  const { grant } = requireGrant(await readOwner(core, ownerId), grantId);
  if (grant.path === "direct" && grant.connectedAt === null) return replaceSecret(core, ownerId, grant);
  throw new ApcError("already_connected", "That agent has connected, so it keeps its address.");
}
