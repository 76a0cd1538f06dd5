// What a page asks of the server before and after its socket.
import { lastSignOut, requireActiveAccount, revokeAllAgents, signOut } from "../../engine/index.js";
import { isJsonObject } from "../../protocol/json.js";
import type { SessionAnswer } from "../../protocol/messages.js";
import { approverCookie } from "../approvals/approver-cookie.js";
import { json, readJson } from "../http.js";
import type { CheckedRequest } from "../origins.js";
import { isStranger } from "../owner-identity.js";
import { networkKey, newOwnerLimit } from "../rate-limits.js";
import type { Router } from "../router.js";
import type { Services } from "../services.js";
import { issueTicket } from "../tickets.js";

export function sessionRoutes(services: Services, router: Router): void {
  const { engine, identify, basePath, options } = services;
  const { core } = engine;
  const countNewOwner = newOwnerLimit(services);

  async function openSession(checked: CheckedRequest): Promise<Response> {
    const body = await readJson(checked.request);
    const start = isJsonObject(body) && body.start === true;
    const identity = await identify(checked, start);
    const { ownerId, setCookie } = identity;
    const ticket = ownerId !== null && {
      ownerId,
      origin: checked.pageOrigin,
      network: networkKey(services, checked),
      lastSignOut: await lastSignOut(core, ownerId),
    };
    if (ticket) await requireActiveAccount(core, ticket.ownerId);
    const state = await engine.stateOf(ownerId);
    const hasAgents = state.agents.length > 0;
    if (start) await countNewOwner(checked, identity);
    const answer: SessionAnswer = {
      ticket: ticket && (start || hasAgents) ? await issueTicket(core.store, ticket) : null,
      state,
      ...(options.oauth && { recheck: true }),
    };
    const cookie = setCookie ?? (ticket && (await approverCookie(services, ticket, checked)));
    return json(answer, 200, cookie ? { "set-cookie": cookie } : undefined);
  }

  /** Lets a back end in another language do what `signOut` and `revokeAll` do, with the owner's token. */
  async function endSession(checked: CheckedRequest): Promise<Response> {
    const body = await readJson(checked.request);
    const identity = await identify(checked, false);
    const { ownerId } = identity;
    // A made-up cookie must leave no record.
    if (ownerId === null || (await isStranger(core, identity))) return json({ revoked: 0 });
    const revoking = isJsonObject(body) && body.revoke === true ? revokeAllAgents(core, ownerId) : 0;
    // Each is tried even if the store fails the other.
    return json({ revoked: await Promise.resolve(revoking).finally(() => signOut(core, ownerId)) });
  }

  router.at(`${basePath}/session`, "pages").post((c) => openSession(c.var.checked));
  router.at(`${basePath}/sign-out`, "pages").post((c) => endSession(c.var.checked));
}
