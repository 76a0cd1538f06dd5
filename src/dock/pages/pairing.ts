// How a page with no server pairs: it spends a drop's ticket, shows a code, and waits for the owner to type it.
import { randomInt } from "node:crypto";
import { cleanName, longPoll } from "../../engine/index.js";
import { PAIRING_CODE_ALPHABET, PAIRING_CODE_LENGTH, PAIRING_CODE_MS } from "../../protocol/dock.js";
import type { PageRoutes } from "../../protocol/dock-pages.js";
import type { Hub } from "../hub.js";
import { confirmDrop, offerPairing } from "../pairing/pair.js";
import { readDropTicket, useOfDrop } from "../pairing/tickets.js";
import { editDock, giveBack } from "../record.js";
import { readPolicy } from "./policy.js";
import { standingOf } from "./session.js";
import { findAllHeld, findHeld, grantOf, newToken, secretOf } from "./tokens.js";

/** Within the idle limits of common proxies. */
const OUTCOME_WAIT_MS = 50_000;

const newCode = (): string =>
  Array.from(
    { length: PAIRING_CODE_LENGTH },
    () => PAIRING_CODE_ALPHABET[randomInt(PAIRING_CODE_ALPHABET.length)],
  ).join("");

export async function takePageDrop(
  hub: Hub,
  { origin: hubOrigin, pageOrigin: origin }: { origin: string; pageOrigin: string },
  body: PageRoutes["page/drop"][0],
): Promise<PageRoutes["page/drop"][1]> {
  const policy = readPolicy(body.policy);
  const drop = await readDropTicket(hub, body.ticket, body.agent);
  const { ownerId, agent } = drop;
  hub.trust.requireAllowed(origin, "page");
  for (const held of await findAllHeld(hub, origin, body.tokens)) {
    if (held.pairing.agent !== agent || (await standingOf(hub, held)) !== "paired") continue;
    await confirmDrop(hub, drop, secretOf(held.token));
    return { status: "paired", grantId: grantOf(hub, held.pairing).grantId };
  }

  await editDock(hub, ownerId, (dock, now) => (useOfDrop(dock, now, drop).spent = true));
  const token = newToken(hub, ownerId);
  const code = newCode();
  await offerPairing(hub, ownerId, {
    kind: "page",
    agent,
    origin,
    name: cleanName(body.name) ?? new URL(origin).host,
    page: { hub: hubOrigin, policy },
    secret: secretOf(token),
    code,
    warned: false,
  });
  return { status: "pending", token, code, expiresInMs: PAIRING_CODE_MS };
}

/** Answers `pending` if one of `signals` aborts first. */
export async function awaitOutcome(
  hub: Hub,
  origin: string,
  token: string,
  signals: AbortSignal[],
): Promise<PageRoutes["page/outcome"][1]> {
  const first = await findHeld(hub, origin, token);
  if (!first) return { status: "ended" };
  const look = async (): Promise<PageRoutes["page/outcome"][1]> => {
    const pairing = (await findHeld(hub, origin, token))?.pairing;
    if (pairing?.status !== "paired") return { status: pairing ? "pending" : "ended" };
    return { status: "paired", grantId: grantOf(hub, pairing).grantId };
  };
  const watcher = { ownerId: first.ownerId, signal: AbortSignal.any(signals) };
  return longPoll(hub.core, watcher, OUTCOME_WAIT_MS, look, ({ status }) => status !== "pending");
}

export async function cancelPairing(hub: Hub, origin: string, token: string): Promise<object> {
  const held = await findHeld(hub, origin, token);
  if (held)
    await editDock(hub, held.ownerId, (dock, now) => giveBack(dock, now, ({ id }) => id === held.pairing.id));
  return {};
}
