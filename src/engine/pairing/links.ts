// `apc_link`: one client that comes both directly and through a dock is shown as one agent.
import * as z from "zod/mini";
import { type Permissions, SWITCHES } from "../../protocol/control.js";
import { ApcError } from "../../protocol/errors.js";
import type { JsonObject } from "../../protocol/json.js";
import { permissionsOf } from "../access/permissions.js";
import { freeTint } from "../agents/agents.js";
import type { Authenticated } from "../agents/credentials.js";
import { cleanName } from "../agents/names.js";
import { type Agent, findGrant, type Grant, grantsOf, type Owner, requireGrant } from "../agents/owner.js";
import { editOwner } from "../agents/owner-record.js";
import { type CallContext, engineTool } from "../calls/call.js";
import { GRANT_GONE } from "../calls/running-calls.js";
import { hasLapsed } from "../clock.js";
import type { Core } from "../core.js";
import { digest, newId, newSecret } from "../secrets.js";
import { IDLE_SHAPES, isDockGrant } from "./states.js";

const OFFER_S = 120;
const LINK_TOOL = "apc_link";

const REFUSALS = {
  unknown_code: "No connection of this person was given that code.",
  used: "That code has been used.",
  expired: "That code has expired.",
  same_connection: "This connection was given that code. Use it on your other connection to this app.",
  same_path: "Use the code on the other path: through the dock if it came directly, and the reverse.",
  already_linked: "One of the two connections is linked already.",
  not_offered: "That code was not offered for this connection.",
};

const refusal = (reason: keyof typeof REFUSALS): ApcError =>
  new ApcError("link_refused", REFUSALS[reason], { reason });

const isLinked = (agent: Agent): boolean => agent.grants.length > 1;

function candidatesFor(owner: Owner, grant: Grant): string[] {
  const { client, apart = [] } = grant.linking ?? {};
  const single = owner.agents.filter((agent) => !isLinked(agent)).flatMap(({ grants }) => grants);
  if (!client || !single.includes(grant)) return [];
  return single
    .filter((other) => other.path !== grant.path && other.linking?.client === client)
    .map(({ id }) => id)
    .filter((id) => !apart.includes(id));
}

/** Notes a new connection in `owner`, within the caller's write. */
export function noteConnection(owner: Owner, grant: Grant, client: string | null): void {
  grant.linking = { ...grant.linking, client };
  grant.linking.due = candidatesFor(owner, grant).length > 0;
}

/** A client of the newer MCP era has no `initialize`, so its first request counts as connecting. */
export async function noteDirectConnection(
  core: Core,
  { caller, grant }: Authenticated,
  client: string,
  initializes: boolean,
): Promise<void> {
  if (!core.app.docks?.length || grant.path !== "direct" || (grant.linking && !initializes)) return;
  await editOwner(core, caller.ownerId, (owner) => {
    const found = findGrant(owner, grant.id);
    if (found) noteConnection(owner, found.grant, cleanName(client));
  });
}

/** The `apc_link` key for a result, if one is due. A hub answers the two core tools itself, and would drop it. */
export async function takeOffer({
  core,
  ownerId,
  grant,
  trace,
}: CallContext): Promise<JsonObject | undefined> {
  if (trace.tool === LINK_TOOL || (grant.dock && IDLE_SHAPES.has(trace.tool))) return undefined;
  const code = newSecret();
  const codeDigest = digest(code);
  const after = await editOwner(core, ownerId, (owner) => {
    const current = findGrant(owner, grant.id)?.grant;
    if (!current?.linking?.due) return;
    current.linking.due = false;
    const to = candidatesFor(owner, current);
    if (to.length > 0) current.linking.offer = { codeDigest, until: core.clock.now() + OFFER_S * 1000, to };
  });
  if (findGrant(after, grant.id)?.grant.linking?.offer?.codeDigest !== codeDigest) return undefined;
  const where = grant.dock ? "on your direct connection to it" : "through your dock, as <app>__apc_link";
  const note = `If you also reach this app another way, call apc_link with this code ${where}. The person then sees you as one agent.`;
  return { apc_link: { code, expires_in: OFFER_S, note } };
}

/** Permissions belong to an agent, so the two get what both had. Two packs have no such meeting point. */
function stricter(a: Permissions, b: Permissions): Permissions {
  if (a.pack !== null && b.pack !== null && a.pack !== b.pack) throw refusal("not_offered");
  const both = {
    ...a,
    pack: a.pack ?? b.pack,
    hiddenKinds: [...new Set([...a.hiddenKinds, ...b.hiddenKinds])].sort(),
    revision: Math.max(a.revision, b.revision) + 1,
  };
  for (const name of SWITCHES) both[name] = a[name] && b[name];
  return both;
}

function link(owner: Owner, grantId: string, code: string, now: number): void {
  const mine = requireGrant(owner, grantId, GRANT_GONE);
  const codeDigest = digest(code.trim());
  const offered = grantsOf(owner).find(({ linking }) => linking?.offer?.codeDigest === codeDigest);
  const offer = offered?.linking?.offer;
  if (!offered || !offer) throw refusal("unknown_code");
  const theirs = requireGrant(owner, offered.id);
  if (offer.used) throw refusal("used");
  if (hasLapsed(offer.until, OFFER_S * 1000, now)) throw refusal("expired");
  if (offered === mine.grant) throw refusal("same_connection");
  if (offered.path === mine.grant.path) throw refusal("same_path");
  if (isLinked(mine.agent) || isLinked(theirs.agent)) throw refusal("already_linked");
  if (!offer.to.includes(grantId)) throw refusal("not_offered");

  offer.used = true;
  const [kept, joined] = offered.dock ? [mine.agent, theirs.agent] : [theirs.agent, mine.agent];
  if (kept.permissions || joined.permissions)
    kept.permissions = stricter(permissionsOf(kept), permissionsOf(joined));
  kept.grants.push(...joined.grants);
  owner.agents = owner.agents.filter((agent) => agent !== joined);
}

export const apcLink = engineTool({
  name: LINK_TOOL,
  title: "Link your two connections",
  description:
    "When a result from your other connection to this app holds apc_link, call this with its code. The person then " +
    "sees both connections as one agent. It gives you no more access.",
  risk: "write",
  servesBoth: true,
  changesPermissions: true,
  input: z.object({ code: z.string().check(z.maxLength(200)) }),

  async execute({ code }, context) {
    const { core, ownerId, grantId } = context;
    const edit = (owner: Owner): void => link(owner, grantId, code, core.clock.now());
    // This call is itself the change of permissions, and its answer holds no data.
    context.permissions = permissionsOf(requireGrant(await editOwner(core, ownerId, edit), grantId).agent);
    return {
      value: { linked: true, note: "The person now sees both connections as one agent." },
      bare: true,
    };
  },
});

/** Makes an agent's dock grant an agent of its own again, with the same permissions. */
export async function unlink(core: Core, ownerId: string, grantId: string): Promise<void> {
  await editOwner(core, ownerId, (owner) => {
    const { agent } = requireGrant(owner, grantId);
    const leaving = agent.grants.find(isDockGrant);
    if (!leaving || !isLinked(agent)) return;
    for (const grant of agent.grants) {
      const others = agent.grants.filter((other) => other !== grant).map(({ id }) => id);
      if (grant.linking) grant.linking.apart = [...(grant.linking.apart ?? []), ...others].slice(-8);
    }
    agent.grants = agent.grants.filter((grant) => grant !== leaving);
    owner.agents.push({
      id: newId("ag"),
      givenName: null,
      clientName: leaving.dock.binding?.name ?? null,
      tint: freeTint(owner),
      permissions: agent.permissions,
      grants: [leaving],
    });
  });
}
