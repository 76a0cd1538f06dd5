// An agent's switches and active pack. They are in the owner's record, which every call reads anyway.
import type { Risk } from "../../protocol/actions.js";
import {
  ALL_PERMITTED,
  MAX_LISTED,
  type Narrowing,
  type Permissions,
  type PermissionsChange,
  permits,
  SWITCHES,
} from "../../protocol/control.js";
import { ApcError } from "../../protocol/errors.js";
import { type Agent, type Grant, type Owner, requireGrant } from "../agents/owner.js";
import { editOwner } from "../agents/owner-record.js";
import { ACCESS_CHANGED, GRANT_GONE } from "../calls/running-calls.js";
import type { Core } from "../core.js";

export function permissionsOf({ permissions = ALL_PERMITTED }: Agent): Permissions {
  return permissions;
}

export function narrowingOf({ hiddenKinds, pack, revision }: Permissions): Narrowing | undefined {
  return pack !== null || hiddenKinds.length > 0 ? { hiddenKinds, pack, revision } : undefined;
}

export function sharesView(owner: Owner, permissions: Permissions): boolean {
  return owner.viewShared && permissions.view && permissions.read;
}

export function switchedOff(what: string): ApcError {
  const message = `The person has switched off ${what} for you. Tell them; do not look for another way.`;
  return new ApcError("permission_denied", message);
}

/** Refuses unless the switches let through something that has each of these risks. */
export function requirePermitted(
  { permissions }: { permissions: Permissions },
  ...risks: (Risk | null)[]
): void {
  if (permits(permissions, ...risks)) return;
  if (!permissions.access) throw switchedOff("all access");
  throw switchedOff(risks.includes("read") && !permissions.read ? "reading" : "writing");
}

/** Gives the grant as it is in `owner`, unless it is gone or its permissions are not those that the call began with. */
export function requireUnchanged(
  { grantId, permissions }: { grantId: string; permissions: Permissions },
  owner: Owner,
): Grant {
  const { agent, grant } = requireGrant(owner, grantId, GRANT_GONE);
  if (permissionsOf(agent).revision !== permissions.revision) throw ACCESS_CHANGED;
  return grant;
}

/** Ends the calls on this node that began under permissions which have changed since. */
export function endOutdatedCalls(core: Core, { agents }: Owner): void {
  for (const agent of agents) {
    for (const { id } of agent.grants) core.running.endOutdated(id, permissionsOf(agent).revision);
  }
}

/** `list` with the names whose flag is `listed`, and without those whose flag is not. */
export function toggled(list: string[], flags: Record<string, boolean> = {}, listed = true): string[] {
  const names = new Set(list);
  for (const [name, flag] of Object.entries(flags)) names[flag === listed ? "add" : "delete"](name);
  if (names.size > MAX_LISTED) throw new ApcError("too_many_choices", `At most ${MAX_LISTED} can be chosen.`);
  return [...names].sort();
}

function changed(before: Permissions, change: PermissionsChange): Permissions {
  const after = { ...before, pack: change.pack === undefined ? before.pack : change.pack };
  for (const name of SWITCHES) after[name] = change[name] ?? before[name];
  return { ...after, hiddenKinds: toggled(before.hiddenKinds, change.kinds, false) };
}

export const firstPermissions = (change: PermissionsChange): Permissions => changed(ALL_PERMITTED, change);

export async function changePermissions(
  core: Core,
  ownerId: string,
  grantId: string,
  change: PermissionsChange,
): Promise<void> {
  const edit = (owner: Owner): void => {
    const { agent } = requireGrant(owner, grantId);
    const before = permissionsOf(agent);
    const after = changed(before, change);
    if (JSON.stringify(after) !== JSON.stringify(before))
      agent.permissions = { ...after, revision: before.revision + 1 };
  };
  endOutdatedCalls(core, await editOwner(core, ownerId, edit, { flush: true }));
}

/** Counts a change to a pack's contents as a change of permissions, for each agent that it is active for. */
export async function notePackChanged(core: Core, ownerId: string, packId: string): Promise<void> {
  const edit = ({ agents }: Owner): void => {
    for (const { permissions } of agents) if (permissions?.pack === packId) permissions.revision++;
  };
  endOutdatedCalls(core, await editOwner(core, ownerId, edit));
}
