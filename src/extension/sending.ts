// Whether a drop may go, and sending it.
import { ApcError } from "../protocol/errors.js";
import { callAs } from "./dock-client.js";
import type { ShareRequest, Sent } from "./messages.js";
import { isSensitiveSite } from "./sensitive-sites.js";
import { chosenDock, vault } from "./vault.js";

export const notHere = (site: string): ApcError =>
  new ApcError(
    "site_refused",
    `Nothing was sent: you chose not to share from ${new URL(site).host}. The extension’s menu can change that.`,
  );

/** `first` may be answered for good, and `ask` only for this drop. Throws if the drop may not go at all. */
export async function standingOf(
  site: string,
  { hub, around }: ShareRequest,
): Promise<"always" | "first" | "ask"> {
  if (!/^https?:/.test(site))
    throw new ApcError("site_refused", "Nothing was sent: this frame belongs to no site.");
  const dock = await chosenDock();
  // Any page can begin a drag, and name any hub in it.
  if (hub !== dock)
    throw new ApcError(
      "hub_not_allowed",
      `Nothing was sent: that agent is not from your dock at ${dock}. Set your dock’s address in the extension’s menu.`,
    );
  const database = await vault;
  const sites = [site, ...around];
  const rules = await Promise.all(sites.map(async (each) => (await database.get("sites", each))?.rule));
  if (rules.includes("never")) throw notHere(sites[rules.indexOf("never")]!);
  if (rules.includes("ask") || sites.some(isSensitiveSite)) return "ask";
  return rules[0] === "always" ? "always" : "first";
}

export async function send(site: string, share: ShareRequest, includesNumbers = false): Promise<Sent> {
  const reading = includesNumbers ? share.withNumbers : share.reading;
  // A blank frame has its site's origin, and no address of its own.
  const url = reading.url.startsWith(`${site}/`) ? reading.url : `${site}/`;
  const { id, name } = await callAs(share.agent, "reader/put", {
    proof: share.proof,
    reading: { ...reading, url },
  });
  return { id, name, leftOut: reading.left_out };
}
