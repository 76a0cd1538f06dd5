// Each move of a dock grant is one conditional write to its owner's record, so a race has one winner.
import { hmac } from "@noble/hashes/hmac";
import { sha256 } from "@noble/hashes/sha2";
import { bytesToHex } from "@noble/hashes/utils";
import { ApcError } from "../../protocol/errors.js";
import { addAgent, type NewAgent, newGrant } from "../agents/agents.js";
import { type Authenticated, type Caller, renewCredential, revokeCredential } from "../agents/credentials.js";
import { cleanName } from "../agents/names.js";
import {
  type DockAgentRef,
  type DockPairing,
  findGrant,
  type Grant,
  grantsOf,
  noteRevoked,
  type Owner,
  removeGrants,
  requireGrant,
} from "../agents/owner.js";
import { editOwner, readOwner } from "../agents/owner-record.js";
import type { Core } from "../core.js";
import { readPages } from "../pages/open-pages.js";
import { digest, newSecret } from "../secrets.js";
import { noteConnection } from "./links.js";
import { type DockGrant, IDLE_MS, isDockGrant, statusAt } from "./states.js";

/** An open page wakes its owner's grants this often. */
const HEARTBEAT_MS = IDLE_MS / 6;

/** Later drops need the URL again, and the store holds only the secret's digest. */
export function secretOf(serverKey: string, { id, dock }: DockGrant): string {
  return bytesToHex(hmac(sha256, serverKey, `apc-dock-v1|${id}|${dock.salt}`)).slice(0, 32);
}

/** Newest first. There are two while a paired agent is being paired again. */
export function dockGrantsOf(owner: Owner, { hub, agent }: DockAgentRef): DockGrant[] {
  return grantsOf(owner)
    .filter(isDockGrant)
    .filter(({ dock }) => dock.hub === hub && dock.agent === agent)
    .sort((a, b) => b.createdAt - a.createdAt);
}

/** Ends the same agent's other grants that have the status which `grant` has just reached. */
function supersede(owner: Owner, grant: DockGrant): void {
  const others: Grant[] = dockGrantsOf(owner, grant.dock).filter((other) => other !== grant);
  removeGrants(owner, (other) => others.includes(other) && other.status === grant.status);
}

/** Allow: makes a grant that is in flight. */
export async function beginGrant(
  core: Core,
  serverKey: string,
  ownerId: string,
  pairing: Pick<DockPairing, "hub" | "agent" | "endpoint">,
  { scope, permissions }: NewAgent,
): Promise<DockGrant> {
  const grant: DockGrant = {
    ...newGrant(core, "", { scope, path: "dock" }),
    status: "in_flight",
    dock: { ...pairing, salt: newSecret(), since: core.clock.now() },
  };
  grant.credential = digest(secretOf(serverKey, grant));
  await addAgent(core, ownerId, grant, { permissions });
  await renewCredential(core, ownerId, grant);
  return grant;
}

/** The hub's answer: in flight to handoff. False if the grant was revoked or ended first. */
export async function beginHandoff(
  core: Core,
  ownerId: string,
  grantId: string,
  { code, ...binding }: NonNullable<DockPairing["binding"]> & { code: string },
): Promise<boolean> {
  const move = (owner: Owner): void => {
    const { agent, grant } = findGrant(owner, grantId) ?? {};
    if (!agent || grant?.status !== "in_flight" || !isDockGrant(grant)) return;
    grant.status = "handoff";
    Object.assign(grant.dock, { binding, code, since: core.clock.now() });
    agent.clientName = binding.name;
    supersede(owner, grant);
  };
  return findGrant(await editOwner(core, ownerId, move, { flush: true }), grantId) !== undefined;
}

/** The hub's `initialize`: handoff to live. It wakes no grant that is live already. */
export async function activateGrant(
  core: Core,
  { ownerId, grantId }: Caller,
  client?: string,
): Promise<void> {
  const move = (owner: Owner): void => {
    const grant = findGrant(owner, grantId)?.grant;
    if (!grant || !isDockGrant(grant)) return;
    if (grant.status === "handoff") {
      grant.status = "live";
      grant.connectedAt = grant.dock.since = core.clock.now();
      delete grant.dock.code;
      supersede(owner, grant);
    }
    noteConnection(owner, grant, cleanName(client));
  };
  await editOwner(core, ownerId, move, { flush: true });
}

/** Cancel: revokes a grant that has not gone live, and no other. */
export async function cancelPairing(core: Core, ownerId: string, grantId: string): Promise<void> {
  let credential: string | undefined;
  const move = (owner: Owner): void => {
    if (owner.latelyRevoked.includes(grantId)) return;
    const { grant } = requireGrant(owner, grantId);
    if (grant.status === "live") {
      throw new ApcError(
        "already_paired",
        "The dock has connected already. Revoke the agent to end its access.",
      );
    }
    ({ credential } = grant);
    removeGrants(owner, ({ id }) => id === grantId);
    noteRevoked(owner, [grantId]);
  };
  await editOwner(core, ownerId, move, { flush: true });
  if (credential) await revokeCredential(core, credential);
}

export async function endGrant(core: Core, ownerId: string, grantId: string): Promise<void> {
  await editOwner(core, ownerId, (owner) => removeGrants(owner, ({ id }) => id === grantId), { flush: true });
  core.running.endGrant(grantId);
}

/** For the owner's own doing alone: an open page, or a confirmed drop. Gives the owner as they are afterwards. */
export async function wakeGrants(core: Core, ownerId: string): Promise<Owner> {
  const now = core.clock.now();
  const due = (owner: Owner): DockGrant[] =>
    grantsOf(owner)
      .filter(isDockGrant)
      .filter(({ status, dock }) => status === "live" && Math.abs(now - dock.since) >= HEARTBEAT_MS);
  const owner = await readOwner(core, ownerId);
  if (due(owner).length === 0) return owner;
  const wake = (current: Owner): void => due(current).forEach(({ dock }) => (dock.since = now));
  // On a full disk the page must stay connected, so that the person can still revoke.
  return editOwner(core, ownerId, wake).catch(() => owner);
}

/** A clock that is set forward makes a grant dormant before its open page's next heartbeat. */
export async function wakeIfPageOpen(core: Core, known: Authenticated): Promise<void> {
  const { ownerId, grantId } = known.caller;
  if (statusAt(known.grant, core.clock.now()) !== "dormant") return;
  if (!(await readPages(core, ownerId)).open.some(({ connection }) => connection !== null)) return;
  Object.assign(known, findGrant(await wakeGrants(core, ownerId), grantId));
}
