// A page with no server, as one more app of the hub: the hub's own engine serves it.
import {
  addAgent,
  authenticateCredential,
  awaitArrival,
  type Caller,
  findGrant,
  nameDockGrant,
  newGrant,
  readOwner,
  renewCredential,
  revokeAgent,
  watchGrant,
} from "../../engine/index.js";
import { mcpResult, mcpTool } from "../../server/mcp/results.js";
import { findAgent, publicName } from "../agents.js";
import { type AppKind, GrantOver } from "../apps/kind.js";
import type { Hub } from "../hub.js";
import type { Pairing } from "../record.js";
import { coreOf } from "./policy.js";
import { grantOf } from "./tokens.js";

type Parts = Pick<Hub, "services" | "core" | "docks" | "keys" | "pagePolicy" | "background">;

/** Gives the agent the name and the colour in the page that its pet has in the dock. */
export async function mirrorAgent(hub: Parts, pairing: Pairing, ownerId: string): Promise<void> {
  const agent = await findAgent(hub.core, ownerId, pairing.agent);
  if (agent)
    await nameDockGrant(hub.core, grantOf(hub.keys, pairing), { name: publicName(agent), tint: agent.tint });
}

const callerOf = (hub: Parts, pairing: Pairing): Caller => ({
  ...grantOf(hub.keys, pairing),
  host: new URL(pairing.origin).host,
});

export const pageApp = (hub: Parts): AppKind => ({
  connect(pairing, agent) {
    const { core, services } = hub;
    const { ownerId, grantId, credential } = grantOf(hub.keys, pairing);
    const query = new URLSearchParams({ page: pairing.origin });
    const approvalsUrl = `${pairing.page?.hub}${services.basePath}/approvals?${query}`;
    // A new client is made when the agent's client first names itself, which may be after the pairing.
    if (pairing.status === "paired")
      hub.background(mirrorAgent(hub, pairing, agent.ownerId), "naming a page's agent");
    return {
      async open() {
        const made = newGrant(core, credential, { path: "dock" });
        const grant = { ...made, id: grantId, connectedAt: made.createdAt };
        await renewCredential(core, ownerId, grant);
        await addAgent(core, ownerId, grant);
        await mirrorAgent(hub, pairing, agent.ownerId);
      },
      listTools: async () => services.engine.tools.map(mcpTool),
      async callTool(tool, args, signal) {
        // Afresh, since a client outlives a change of policy.
        const current = await hub.docks.readPairing(agent.ownerId, pairing.id);
        const known = await authenticateCredential(core, credential, new URL(pairing.origin).host);
        if (!current || known.status !== "valid")
          throw new GrantOver(known.status === "revoked" ? "revoked" : "ended");
        const request = { tool, args, signal, approvalsUrl };
        const outcome = await services.engine.call(known.caller, request, coreOf(hub, current));
        if (!outcome.ok && outcome.failure.error === "revoked") throw new GrantOver("revoked");
        return mcpResult(outcome);
      },
    };
  },

  arrival: (pairing, signal) => awaitArrival(hub.core, callerOf(hub, pairing), signal),

  async *watch(pairing, { ownerId }, signal) {
    // Until then it has no grant.
    if (pairing.status !== "paired") return;
    await mirrorAgent(hub, pairing, ownerId);
    for (let known: string | undefined; !signal.aborted;) {
      const report = await watchGrant(hub.core, callerOf(hub, pairing), known, signal);
      known = report.version;
      yield report;
    }
  },

  async end(pairing) {
    const { ownerId, grantId } = grantOf(hub.keys, pairing);
    if (findGrant(await readOwner(hub.core, ownerId), grantId)) await revokeAgent(hub.core, ownerId, grantId);
  },
});
