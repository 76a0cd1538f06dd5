import { lastSignOut, perMinute } from "../../engine/index.js";
import { DOCK_OWNER_PATH } from "../../protocol/dock-owner.js";
import { validate } from "../../protocol/validation.js";
import { approverCookie } from "../../server/approvals/approver-cookie.js";
import { HttpError } from "../../server/http.js";
import { isStranger } from "../../server/owner-identity.js";
import { networkKey, newAgentLimit, newOwnerLimit } from "../../server/rate-limits.js";
import type { Router } from "../../server/router.js";
import { issueTicket, type Ticket } from "../../server/tickets.js";
import type { Hub } from "../hub.js";
import { hubHandler } from "../hub-handler.js";
import { type CommandContext, commandSchema, runCommand } from "./commands.js";
import { movingCookie, PRIVATE_ROUTES } from "./private-path.js";
import { dockState } from "./state.js";

const LOOK_UPS_PER_MINUTE = 60;

export function ownerRoute(hub: CommandContext["hub"] & Pick<Hub, "pagePolicy">, router: Router): void {
  const { core, services } = hub;
  const countNewOwner = newOwnerLimit(services);
  const countNewAgent = newAgentLimit(services);
  const lookUps = perMinute(core, "look-ups", LOOK_UPS_PER_MINUTE);

  const serve = hubHandler(async (body, c) => {
    const { checked } = c.var;
    const { origin } = checked;
    const command = validate(commandSchema, body, "invalid");
    const adding = command.type === "add-agent";
    const identity = await services.identify(checked, adding);
    const { ownerId, setCookie } = identity;
    if (ownerId === null) {
      if (command.type === "open") return { socketTicket: null, state: await dockState(hub, null, origin) };
      throw new HttpError(403, "forbidden", "This browser has no dock here. Add an agent first.");
    }
    if (adding) await countNewOwner(checked, identity);
    if (adding || (command.type === "rotate-url" && !(await isStranger(core, identity))))
      await countNewAgent(ownerId, networkKey(services, checked));
    if (setCookie) c.header("set-cookie", setCookie);
    // Read only when needed, so that a revoke is heard while the store is away.
    const ticket = async (): Promise<Ticket> => ({
      ownerId,
      origin,
      lastSignOut: await lastSignOut(core, ownerId),
    });
    const socketTicket = async (): Promise<string> => issueTicket(core.store, await ticket());
    const answer = await runCommand({ hub, ownerId, origin, lookUps, socketTicket }, command);
    const cookie = !setCookie && (await approverCookie(services, await ticket(), checked));
    if (cookie) c.header("set-cookie", cookie);
    return { ...answer, state: await dockState(hub, ownerId, origin) };
  });
  router.at(DOCK_OWNER_PATH, "own").post(serve);
  router.at(`${PRIVATE_ROUTES}/dock`, "own").post(movingCookie, serve);
}
