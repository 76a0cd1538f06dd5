import type { IncomingMessage } from "node:http";
import { lastSignOut, Quota } from "../../engine/index.js";
import { DOCK_OWNER_PATH } from "../../protocol/dock-owner.js";
import { validate } from "../../protocol/validation.js";
import { approverCookie } from "../../server/approvals/approver-cookie.js";
import { HttpError } from "../../server/http.js";
import { newOwnerLimit } from "../../server/new-owners.js";
import type { Route } from "../../server/routes/route.js";
import { issueTicket } from "../../server/tickets.js";
import { agentsOf } from "../agents.js";
import type { Hub } from "../hub.js";
import { hubRoute } from "../hub-route.js";
import { commandSchema, runCommand } from "./commands.js";
import { dockState } from "./state.js";

const LOOK_UPS_PER_MINUTE = 60;

export function ownerRoute(hub: Hub): Route<IncomingMessage> {
  const { core, services } = hub;
  const countNewOwner = newOwnerLimit(services);
  const lookUps = new Quota(core.store.leases, core.clock, {
    name: "look-ups",
    limit: LOOK_UPS_PER_MINUTE,
    windowMs: 60_000,
  });

  return hubRoute(DOCK_OWNER_PATH, "own", async (body, visit, headers) => {
    const { origin } = visit;
    const command = validate(commandSchema, body, "invalid");
    const adding = command.type === "add-agent";
    const { ownerId, setCookie } = await services.identify(visit, adding);
    if (ownerId === null) {
      if (command.type === "open") return { socketTicket: null, state: await dockState(hub, null, origin) };
      throw new HttpError(403, "forbidden", "This browser has no dock here. Add an agent first.");
    }
    if (adding && setCookie && (await agentsOf(hub, ownerId)).length === 0) await countNewOwner(visit);
    const ticket = { ownerId, origin, lastSignOut: await lastSignOut(core, ownerId) };
    const cookie = setCookie ?? (await approverCookie(services, ticket, visit));
    if (cookie) headers["set-cookie"] = cookie;
    const socketTicket = (): Promise<string> => issueTicket(core.store, ticket);
    const answer = await runCommand({ hub, ownerId, origin, lookUps, socketTicket }, command);
    return { ...answer, state: await dockState(hub, ownerId, origin) };
  });
}
