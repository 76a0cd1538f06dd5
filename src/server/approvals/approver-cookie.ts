// A navigation carries no token. So a page that signs in by token earns a cookie, good for approvals alone.
import { parseSigned, serializeSigned } from "hono/utils/cookie";
import { digest, hasLapsed, type Limits, signedOutSince } from "../../engine/index.js";
import { HttpError } from "../http.js";
import type { CheckedRequest } from "../origins.js";
import type { Identity } from "../owner-identity.js";
import type { Services } from "../services.js";
import type { Ticket } from "../tickets.js";

type Approver = [ownerId: string, lastSignOut: string | null, until: number];

const nameOf = (serverKey: string): string => `apc_${digest(`approver:${serverKey}`).slice(0, 12)}`;

/** A connected page proves its login again, and so renews the cookie, within this time. */
const lifeOf = ({ pageLoginMs }: Limits): number => pageLoginMs + 30_000;

/** Nothing for a page that did not sign in by token. */
export async function approverCookie(
  { installation: { serverKey }, basePath, engine }: Services,
  ticket: Ticket,
  { request, origin }: CheckedRequest,
): Promise<string | undefined> {
  if (!request.headers.has("authorization")) return undefined;
  const { clock, limits } = engine.core;
  const approver: Approver = [ticket.ownerId, ticket.lastSignOut, clock.now() + lifeOf(limits)];
  return serializeSigned(nameOf(serverKey), JSON.stringify(approver), serverKey, {
    httpOnly: true,
    sameSite: "Lax",
    path: `${basePath}/approvals`,
    secure: origin.startsWith("https:"),
  });
}

async function ownerByApproverCookie(
  { installation: { serverKey }, engine }: Services,
  request: Request,
): Promise<string | null> {
  const name = nameOf(serverKey);
  const value = (await parseSigned(request.headers.get("cookie") ?? "", serverKey, name))[name];
  if (!value) return null;
  const [ownerId, lastSignOut, until] = JSON.parse(value) as Approver;
  const lapsed =
    hasLapsed(until, lifeOf(engine.core.limits), engine.core.clock.now()) ||
    (await signedOutSince(engine.core, ownerId, lastSignOut));
  return lapsed ? null : ownerId;
}

export async function identifyApprover(services: Services, checked: CheckedRequest): Promise<Identity> {
  try {
    return await services.identify(checked, false);
  } catch (error) {
    if (!(error instanceof HttpError && error.status === 401)) throw error;
    return { ownerId: await ownerByApproverCookie(services, checked.request) };
  }
}
