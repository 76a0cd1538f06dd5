// How a page with no server pairs: it spends a drop's ticket, shows a code, and waits for the owner to type it.
import { cleanName, longPoll, newPairingCode } from "../../engine/index.js";
import { PAIRING_CODE_MS } from "../../protocol/dock.js";
import type { PageRoutes } from "../../protocol/dock-pages.js";
import type { Hub } from "../hub.js";
import { confirmDrop, offerPairing } from "../pairing/pair.js";
import { readDropTicket, useOfDrop } from "../pairing/tickets.js";
import { endPending, findPairing } from "../record.js";
import { readPolicy } from "./policy.js";
import { statusOfToken } from "./session.js";
import { findToken, findTokens, grantOf, newToken, storedFormOf } from "./tokens.js";

type Parts = Pick<
  Hub,
  "services" | "core" | "docks" | "keys" | "trust" | "pagePolicy" | "closed" | "background"
>;

/** Within the idle limits of common proxies. */
const OUTCOME_WAIT_MS = 50_000;

export async function takePageDrop(
  hub: Parts,
  { origin: hubOrigin, pageOrigin: origin }: { origin: string; pageOrigin: string },
  body: PageRoutes["page/drop"][0],
): Promise<PageRoutes["page/drop"][1]> {
  const policy = readPolicy(body.policy);
  const drop = await readDropTicket(hub, body.ticket, body.agent);
  const { ownerId, agent } = drop;
  hub.trust.requireAllowed(origin, "page");
  for (const held of await findTokens(hub, origin, body.tokens)) {
    if (held.pairing.agent !== agent || (await statusOfToken(hub, held)) !== "paired") continue;
    await confirmDrop(hub, drop, storedFormOf(held.token));
    return { status: "paired", grantId: grantOf(hub.keys, held.pairing).grantId };
  }

  await hub.docks.edit(ownerId, (dock, now) => (useOfDrop(dock, now, drop).spent = true));
  const token = newToken(hub.docks, ownerId);
  const code = newPairingCode();
  await offerPairing(hub, ownerId, {
    kind: "page",
    agent,
    origin,
    name: cleanName(body.name) ?? new URL(origin).host,
    page: { hub: hubOrigin, policy },
    secret: storedFormOf(token),
    code,
    warned: false,
  });
  return { status: "pending", token, code, expiresInMs: PAIRING_CODE_MS };
}

/** Answers `pending` if the page hangs up or the hub closes first. */
export async function awaitOutcome(
  hub: Parts,
  origin: string,
  token: string,
  hangUp: AbortSignal,
): Promise<PageRoutes["page/outcome"][1]> {
  const first = await findToken(hub, origin, token);
  if (!first) return { status: "ended" };
  const look = async (): Promise<PageRoutes["page/outcome"][1]> => {
    const pairing = (await findToken(hub, origin, token))?.pairing;
    if (pairing?.status !== "paired") return { status: pairing ? "pending" : "ended" };
    return { status: "paired", grantId: grantOf(hub.keys, pairing).grantId };
  };
  const watcher = { ownerId: first.ownerId, signal: AbortSignal.any([hangUp, hub.closed]) };
  return longPoll(hub.core, watcher, OUTCOME_WAIT_MS, look, ({ status }) => status !== "pending");
}

export async function cancelPagePairing(hub: Parts, origin: string, token: string): Promise<object> {
  const held = await findToken(hub, origin, token);
  if (held)
    await hub.docks.edit(held.ownerId, (dock, now) => {
      const pairing = findPairing(dock, held.pairing.id);
      if (pairing) endPending(dock, now, pairing, "cancelled");
    });
  return {};
}
