// What a page asks of the server before and after its socket.
import { lastSignOut, requireActiveAccount, revokeAllAgents, signOut } from "../../engine/index.js";
import { isJsonObject } from "../../protocol/json.js";
import type { SessionAnswer } from "../../protocol/messages.js";
import { approverCookie } from "../approvals/approver-cookie.js";
import { HttpError, json, readJson } from "../http.js";
import { newOwnerLimit } from "../new-owners.js";
import type { Services } from "../services.js";
import { issueTicket } from "../tickets.js";
import type { Route, Visit } from "./route.js";

export function sessionRoutes<Context>(services: Services<Context>): Route<Context>[] {
  const { engine, identify, basePath, options } = services;
  const { core } = engine;
  const countNewOwner = newOwnerLimit(services);

  async function openSession(visit: Visit<Context>): Promise<Response> {
    const body = await readJson(visit.request);
    const start = isJsonObject(body) && body.start === true;
    const { ownerId, setCookie } = await identify(visit, start);
    const ticket = ownerId !== null && {
      ownerId,
      origin: visit.pageOrigin,
      lastSignOut: await lastSignOut(core, ownerId),
    };
    if (ticket) await requireActiveAccount(core, ticket.ownerId);
    const state = await engine.stateOf(ownerId);
    const hasAgents = state.agents.length > 0;
    // Anyone can make up a cookie, so what counts is having no agent.
    if (start && !hasAgents && setCookie) await countNewOwner(visit);
    const answer: SessionAnswer = {
      ticket: ticket && (start || hasAgents) ? await issueTicket(core.store, ticket) : null,
      state,
      ...(options.oauth && { recheck: true }),
    };
    const cookie = setCookie ?? (ticket && (await approverCookie(services, ticket, visit)));
    return json(answer, 200, cookie ? { "set-cookie": cookie } : undefined);
  }

  /** Lets a back end in another language do what `signOut` and `revokeAll` do, with the owner's token. */
  async function endSession(visit: Visit<Context>): Promise<Response> {
    const body = await readJson(visit.request);
    const { ownerId, setCookie } = await identify(visit, false);
    // A made-up cookie must leave no record.
    if (ownerId === null || (setCookie && (await engine.stateOf(ownerId)).agents.length === 0))
      return json({ revoked: 0 });
    const revoked = isJsonObject(body) && body.revoke === true ? await revokeAllAgents(core, ownerId) : 0;
    await signOut(core, ownerId);
    return json({ revoked });
  }

  return [
    { path: `${basePath}/session`, methods: ["POST"], access: "pages", serve: openSession },
    { path: `${basePath}/sign-out`, methods: ["POST"], access: "pages", serve: endSession },
    {
      path: `${basePath}/socket`,
      access: "pages",
      serve() {
        throw new HttpError(
          426,
          "upgrade_required",
          "This route is a WebSocket. A proxy must pass the Upgrade header on.",
        );
      },
    },
  ];
}
