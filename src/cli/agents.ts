import { type Engine, REVOKE_UNSAVED, revokeAllAgents } from "../engine/index.js";
import { type GuestFlags, withGuestEngine } from "./open-store.js";
import { print, printColumns } from "./terminal.js";

interface ListedAgent {
  grant: string;
  name: string | null;
  owner: string;
  path: string;
  scope: string | null;
  connected_at: string | null;
  pin: string | null;
}

/** This process ends at once, so it cannot promise what a server does. */
function explainUnsaved(error: unknown): never {
  if (error !== REVOKE_UNSAVED) throw error;
  throw new Error(
    "The store cannot be written, so the revoke is not stored. Mend the store, and run this again.",
  );
}

async function* everyAgent(engine: Engine): AsyncGenerator<ListedAgent> {
  for (const owner of (await engine.ownerIds()).sort()) {
    for (const { name, grants } of (await engine.stateOf(owner)).agents) {
      for (const { id, path, scope, connectedAt, pin } of grants) {
        const pinned = pin && `${pin.target.kind}:${pin.target.id ?? ""}`;
        yield { grant: id, name, owner, path, scope, connected_at: connectedAt, pin: pinned };
      }
    }
  }
}

export function listAgents(flags: GuestFlags & { json?: boolean }): Promise<void> {
  return withGuestEngine(flags, async (_, engine) => {
    const agents: ListedAgent[] = [];
    for await (const agent of everyAgent(engine)) agents.push(agent);
    if (flags.json) return print(JSON.stringify(agents, null, 2));
    if (agents.length === 0) return print("There are no agents. People add theirs in the page.");
    printColumns([
      ["GRANT", "OWNER", "CONNECTED", "PIN", "NAME"],
      ...agents.map(({ grant, owner, connected_at, pin, name }) => [
        grant,
        owner,
        connected_at?.slice(0, 10) ?? "not yet",
        pin ?? "-",
        name ?? "-",
      ]),
    ]);
  });
}

export function revokeAgent(grantId: string, flags: GuestFlags): Promise<void> {
  return withGuestEngine(flags, async (_, engine) => {
    for await (const { grant, owner, name } of everyAgent(engine)) {
      if (grant !== grantId.trim()) continue;
      await engine.revoke(owner, grant).catch(explainUnsaved);
      return print(`Revoked ${name ?? grant}.`);
    }
    throw new Error(`No agent has the grant ${grantId}. "apc agents" lists them.`);
  });
}

export function revokeAll(ownerId: string, flags: GuestFlags): Promise<void> {
  return withGuestEngine(flags, async (core) => {
    const count = await revokeAllAgents(core, ownerId).catch(explainUnsaved);
    if (count === 0) throw new Error(`The owner ${ownerId} has no agents. "apc agents" lists them.`);
    print(`Revoked ${count} ${count === 1 ? "agent" : "agents"}.`);
  });
}
