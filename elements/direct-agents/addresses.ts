// The addresses of agents that have yet to connect. They are secrets, so only this page's memory has them.
import type { Link } from "../../src/page/link.js";
import type { LinkedGrant } from "../../src/page/session.js";

const held = new WeakMap<Link, Map<string, string>>();

/** The grant whose address each connect panel shows, by the popover around it, or else by the panel itself. */
export const shownAddress = new WeakMap<Element, string>();

/** By grant. */
export function addressesOf(link: Link): Map<string, string> {
  if (!held.has(link)) held.set(link, new Map());
  return held.get(link)!;
}

export const needsAddress = ({ path, connectedAt }: LinkedGrant): boolean =>
  path === "direct" && connectedAt === null;

/** Asks for a new address only if this page no longer has the first, which the person may have given to a client. */
export async function ensureAddress({ id, link }: LinkedGrant): Promise<void> {
  const addresses = addressesOf(link);
  if (!addresses.has(id)) addresses.set(id, (await link.request("renew-address", { grantId: id })).mcpUrl);
}
