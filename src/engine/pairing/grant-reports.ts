// What a dock learns of its grant outside MCP, where to look at a pin is to mark it read.
import { WAIT_CEILING_S } from "../../protocol/constants.js";
import { permits } from "../../protocol/control.js";
import type { GrantReport } from "../../protocol/dock-watch.js";
import { onAbort } from "../../protocol/lifetime.js";
import { thingsOf } from "../../protocol/pins.js";
import { admitCall } from "../access/account.js";
import { accessFilterOf } from "../access/filter.js";
import { permissionsOf } from "../access/permissions.js";
import { type Caller, revocationOf } from "../agents/credentials.js";
import { cleanName } from "../agents/names.js";
import { findGrant, type StoredThing } from "../agents/owner.js";
import { editOwner, readOwner } from "../agents/owner-record.js";
import type { Core } from "../core.js";
import { longPoll } from "../nodes/watch.js";
import { digest } from "../secrets.js";
import { statusAt } from "./states.js";

/** Gives an agent the name, and the colour, that it has in its dock. One that is linked keeps its own. */
export async function nameDockGrant(
  core: Core,
  { ownerId, grantId }: Pick<Caller, "ownerId" | "grantId">,
  { name, tint }: { name: string; tint?: number },
): Promise<void> {
  if (!findGrant(await readOwner(core, ownerId), grantId)) return;
  await editOwner(core, ownerId, (owner) => {
    const { agent, grant } = findGrant(owner, grantId) ?? {};
    if (grant?.dock?.binding) grant.dock.binding.name = cleanName(name);
    if (agent?.grants.length === 1)
      Object.assign(agent, { clientName: cleanName(name), tint: tint ?? agent.tint });
  });
}

async function standingOf(core: Core, caller: Caller): Promise<Omit<GrantReport, "version">> {
  const { ownerId, grantId } = caller;
  const owner = await readOwner(core, ownerId);
  const found = findGrant(owner, grantId);
  if (!found) {
    const isRevoked = owner.latelyRevoked.includes(grantId) || (await revocationOf(core, caller));
    return { status: isRevoked ? "revoked" : "ended", pin: null };
  }
  const { pin } = found.grant;
  const status = statusAt(found.grant, core.clock.now());
  if (status === "dormant") return { status: "idle", pin: null };
  if (!pin || status !== "live" || !permits(permissionsOf(found.agent), "read"))
    return { status: "open", pin: null };
  const filter = accessFilterOf(core, ownerId, owner, grantId);
  const targets = await Promise.all(thingsOf<StoredThing>(pin).map(({ target }) => filter.target(target)));
  const seen = targets.filter((target) => target !== null);
  return {
    status: "open",
    pin: seen[0] ? { pinnedAt: pin.pinnedAt, target: seen[0], count: seen.length } : null,
  };
}

/** Settles once the report's version is not `known`, or the time of the longest wait is up. */
export async function watchGrant(
  core: Core,
  caller: Caller,
  known: string | undefined,
  hangUp: AbortSignal,
): Promise<GrantReport> {
  await admitCall(core, caller);
  // As a running call, so that a shutdown ends it.
  const { signal, cancel, finish } = core.running.start(`watch ${caller.grantId}`);
  onAbort(hangUp, cancel);
  const look = async (): Promise<GrantReport> => {
    const standing = await standingOf(core, caller);
    return { ...standing, version: digest(JSON.stringify(standing)).slice(0, 16) };
  };
  const isNews = ({ version }: GrantReport): boolean => version !== known;
  return longPoll(core, { ownerId: caller.ownerId, signal }, WAIT_CEILING_S * 1000, look, isNews).finally(
    finish,
  );
}
