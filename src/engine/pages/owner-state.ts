import type { GrantState, OwnerState, ScopeOption } from "../../protocol/messages.js";
import type { PinnedThing } from "../../protocol/pins.js";
import { narrowingOf, permissionsOf } from "../access/permissions.js";
import { namesOf } from "../agents/names.js";
import type { Agent, Grant, Owner, StoredThing } from "../agents/owner.js";
import { isoTime } from "../clock.js";
import type { Core } from "../core.js";
import { policyInit } from "../gate/policy.js";
import { dockKey, statusAt } from "../pairing/states.js";
import { kindOf } from "../pins/focus.js";

function thingState(core: Core, { target, drop, extras, view, origin }: StoredThing): PinnedThing {
  const appUrl = view?.app_url ?? `${origin}/`;
  return { target, drop, ...(extras && { extras }), appUrl, appWide: kindOf(core, target) !== undefined };
}

function grantState(core: Core, agent: Agent, grant: Grant): GrantState {
  const { id, path, scope, connectedAt, pin, dock } = grant;
  return {
    id,
    path,
    status: statusAt(grant, core.clock.now()),
    ...(dock && { dock: { hub: dock.hub, key: dockKey(dock) } }),
    scope,
    narrowing: narrowingOf(permissionsOf(agent)),
    connectedAt: connectedAt === null ? null : isoTime(connectedAt),
    pin: pin && {
      ...thingState(core, pin),
      pinnedAt: isoTime(pin.pinnedAt),
      read: pin.read,
      ...(pin.failed && { failed: true }),
      ...(pin.others && { others: pin.others.map((thing) => thingState(core, thing)) }),
      ...(pin.note && { note: pin.note.drop }),
    },
  };
}

/** What an owner's pages may know of their record. */
export function ownerState(core: Core, owner: Owner, scopes: ScopeOption[]): OwnerState {
  const names = namesOf(owner);
  return {
    appName: core.app.name,
    scopes,
    viewShared: owner.viewShared,
    ...(core.app.chat && { chat: true }),
    policy: policyInit(core.policy),
    agents: owner.agents.map((agent) => ({
      id: agent.id,
      name: names.get(agent.id) ?? null,
      tint: agent.tint,
      permissions: agent.permissions,
      grants: agent.grants.map((grant) => grantState(core, agent, grant)),
    })),
  };
}
