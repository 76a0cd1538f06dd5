// A page with no server, as one more app of the hub: the hub's own engine serves it.
import {
  addAgent,
  authenticateCredential,
  awaitArrival,
  editOwner,
  findGrant,
  nameOf,
  newGrant,
  readOwner,
  renewCredential,
  revokeAgent,
} from "../../engine/index.js";
import { mcpResult, mcpTool } from "../../server/mcp/results.js";
import type { DockAgent } from "../agents.js";
import { type AppKind, GrantOver } from "../apps/kind.js";
import type { Hub } from "../hub.js";
import type { Pairing } from "../record.js";
import { coreOf } from "./policy.js";
import { grantOf } from "./tokens.js";

type Parts = Pick<Hub, "services" | "core" | "docks" | "keys" | "pagePolicy" | "background">;

/** Gives the agent the name and the colour in the page that its pet has in the dock. */
export async function mirrorAgent(hub: Parts, pairing: Pairing, agent: DockAgent): Promise<void> {
  const { ownerId, grantId } = grantOf(hub.keys, pairing);
  await editOwner(hub.core, ownerId, (owner) => {
    const mirror = findGrant(owner, grantId)?.agent;
    if (mirror) Object.assign(mirror, { clientName: nameOf(agent), tint: agent.tint });
  });
}

export const pageApp = (hub: Parts): AppKind => ({
  connect(pairing, agent) {
    const { core, services } = hub;
    const { ownerId, grantId, credential } = grantOf(hub.keys, pairing);
    const query = new URLSearchParams({ page: pairing.origin });
    const approvalsUrl = `${pairing.page?.hub}${services.basePath}/approvals?${query}`;
    // A new client is made when the agent's client first names itself, which may be after the pairing.
    if (pairing.status === "paired")
      hub.background(mirrorAgent(hub, pairing, agent), "naming a page's agent");
    return {
      async open() {
        const made = newGrant(core, credential, { path: "dock" });
        const grant = { ...made, id: grantId, connectedAt: made.createdAt };
        await renewCredential(core, ownerId, grant);
        await addAgent(core, ownerId, grant);
        await mirrorAgent(hub, pairing, agent);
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

  arrival: (pairing, signal) =>
    awaitArrival(hub.core, { ...grantOf(hub.keys, pairing), host: new URL(pairing.origin).host }, signal),

  async end(pairing) {
    const { ownerId, grantId } = grantOf(hub.keys, pairing);
    if (findGrant(await readOwner(hub.core, ownerId), grantId)) await revokeAgent(hub.core, ownerId, grantId);
  },
});
