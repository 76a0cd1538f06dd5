// What apps' servers post to the hub.
import { originOfAddress } from "../../protocol/addresses.js";
import { HUB_CONFIRM_PATH, HUB_CONNECT_PATH, HUB_PAIR_PATH, readPairingCode } from "../../protocol/dock.js";
import { confirmBodySchema, connectBodySchema, pairBodySchema } from "../../protocol/dock-schemas.js";
import { HUB_PROGRESS_PATH, HUB_WITHDRAW_PATH } from "../../protocol/dock-watch.js";
import { coversMcpUrl } from "../../protocol/manifest.js";
import { validate } from "../../protocol/validation.js";
import type { Router } from "../../server/router.js";
import { findAgent, publicName } from "../agents.js";
import type { Hub } from "../hub.js";
import { hubHandler } from "../hub-handler.js";
import { refusal } from "../refusals.js";
import { readAppManifest } from "./app-manifest.js";
import { requestByDrop } from "./connect.js";
import { confirmDrop, offerPairing } from "./pair.js";
import { awaitProgress, withdrawRequest } from "./progress.js";
import { readDropTicket, spendConnectTicket } from "./tickets.js";

type Parts = Pick<Hub, "core" | "docks" | "keys" | "trust" | "outbound" | "closed">;

function bareOrigin(text: string): string {
  const origin = originOfAddress(text);
  if (origin === null || origin !== text.replace(/\/$/, "")) throw refusal("invalid");
  return origin;
}

async function connect(hub: Parts, body: unknown): Promise<object> {
  const { ticket, agent, app } = validate(connectBodySchema, body, "invalid");
  const origin = bareOrigin(app.origin);
  const { follows } = await requestByDrop(hub, await readDropTicket(hub, ticket, agent), origin);
  return { status: "connect_requested", ...(follows && { progress: true }) };
}

async function pair(hub: Parts, body: unknown): Promise<object> {
  const { ticket, agent, app, mcp_url, pairing_code } = validate(pairBodySchema, body, "invalid");
  const origin = bareOrigin(app.origin);
  if (!URL.canParse(mcp_url)) throw refusal("invalid");
  if (pairing_code === undefined) throw refusal("pairing_code_required");
  const code = typeof pairing_code === "string" && readPairingCode(pairing_code);
  if (!code) throw refusal("invalid_pairing_code");

  const { ownerId, warned } = await spendConnectTicket(hub, ticket, { agent, origin });
  if (new URL(mcp_url).origin !== origin) throw refusal("app_not_allowed");
  hub.trust.requireAllowed(origin);
  const manifest = await readAppManifest(hub.outbound, origin);
  if (!coversMcpUrl(manifest, mcp_url, { profile: "dock" })) throw refusal("mcp_url_not_declared");
  const found = await findAgent(hub.core, ownerId, agent);
  if (!found) throw refusal("ticket_expired");
  const { name } = manifest;
  return {
    pairing_id: await offerPairing(hub, ownerId, {
      kind: "mcp",
      agent,
      origin,
      name,
      arrivalUrl: manifest.dock_arrival,
      secret: mcp_url,
      code,
      warned,
    }),
    status: "pending",
    agent: { name: publicName(found), icon: "agent" },
    pairing_code: "required",
    binding: "pairing_id",
  };
}

async function confirm(hub: Parts, body: unknown): Promise<object> {
  const { ticket, agent, mcp_url } = validate(confirmBodySchema, body, "invalid");
  return { status: await confirmDrop(hub, await readDropTicket(hub, ticket, agent), mcp_url) };
}

export function appRoutes(hub: Parts, router: Router): void {
  const answers = {
    [HUB_CONNECT_PATH]: connect,
    [HUB_PAIR_PATH]: pair,
    [HUB_CONFIRM_PATH]: confirm,
    [HUB_PROGRESS_PATH]: awaitProgress,
    [HUB_WITHDRAW_PATH]: withdrawRequest,
  };
  for (const [path, answer] of Object.entries(answers))
    router.at(path, "public").post(hubHandler((body, c) => answer(hub, body, c.req.raw.signal)));
}
