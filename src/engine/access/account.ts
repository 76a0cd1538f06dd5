// What is asked before each call, beyond the grant: the owner's account, and the agent's pace.
import { permits } from "../../protocol/control.js";
import { ApcError } from "../../protocol/errors.js";
import { type Authenticated, type Caller, revocationOf } from "../agents/credentials.js";
import { findGrant } from "../agents/owner.js";
import { readOwner } from "../agents/owner-record.js";
import { ACCESS_CHANGED, GRANT_GONE } from "../calls/running-calls.js";
import type { Core } from "../core.js";
import { errorOf } from "../errors.js";
import { narrowingOf, permissionsOf } from "./permissions.js";

export async function requireActiveAccount({ app }: Core, ownerId: string): Promise<void> {
  if (!app.isActive || (await app.isActive(ownerId))) return;
  throw new ApcError("account_inactive", "The person's account in this app is not active. Do not retry.");
}

export async function admitCall(core: Core, { ownerId, grantId }: Caller): Promise<void> {
  if (core.revokes.unsavedAt(ownerId, grantId) !== undefined) throw GRANT_GONE;
  const retryAfterS = await core.calls.take(grantId);
  if (retryAfterS > 0) {
    throw new ApcError(
      "rate_limited",
      `An agent may make ${core.limits.callsPerMinute} calls a minute. Try again in ${retryAfterS} s.`,
      { retry_after_s: retryAfterS },
    );
  }
  await requireActiveAccount(core, ownerId);
}

export function readsEverything({ agent, grant }: Authenticated): boolean {
  const permissions = permissionsOf(agent);
  return grant.scope === null && permits(permissions, "read") && !narrowingOf(permissions);
}

/** For data that names no targets, such as an MCP resource. Only an agent that may read everything gets it. */
export async function readUntargeted<Data>(
  core: Core,
  known: Authenticated,
  read: () => Promise<Data>,
): Promise<Data> {
  const { caller } = known;
  if (!readsEverything(known))
    throw new ApcError("permission_denied", "That is not open to an agent whose reading is limited.");
  await admitCall(core, caller);
  const data = await read();
  const revoked = await revocationOf(core, caller);
  if (revoked) throw errorOf(revoked);
  const agent = findGrant(await readOwner(core, caller.ownerId), caller.grantId)?.agent;
  if (!agent || permissionsOf(agent).revision !== permissionsOf(known.agent).revision) throw ACCESS_CHANGED;
  return data;
}
