// The addresses of agents that have yet to connect. They are secrets, so only this page's memory has them.
import type { LitElement } from "lit";
import type { LinkedGrant } from "../../src/page/session.js";
import { whileConnected } from "../shared/lifetime.js";

/** By grant, or in a dock by agent. */
const held = new Map<string, string>();
let channel: BroadcastChannel | undefined;

/** The grant whose address each connect panel shows, by the popover around it, or else by the panel itself. */
export const shownAddress = new WeakMap<Element, string>();

/** A new address ends the one before it, which another tab may still hold. */
function otherTabs(): BroadcastChannel {
  if (!channel) {
    channel = new BroadcastChannel("apc:new-address");
    channel.onmessage = ({ data }) => forgetAddress(String(data));
  }
  return channel;
}

export const addressOf = (id: string): string | undefined => held.get(id);
export const forgetAddress = (id: string): void => void held.delete(id);

export function keepAddress(id: string, mcpUrl: string): void {
  held.set(id, mcpUrl);
  otherTabs().postMessage(id);
}

/** Draws `host` again when another tab replaces an address. */
export function followAddresses(host: LitElement): void {
  whileConnected(host, (signal) =>
    otherTabs().addEventListener("message", () => host.requestUpdate(), { signal }),
  );
}

export const needsAddress = ({ path, connectedAt }: LinkedGrant): boolean =>
  path === "direct" && connectedAt === null;

/** Asks for a new address only if this page no longer has the first, which the person may have given to a client. */
export async function ensureAddress({ id, link }: LinkedGrant): Promise<void> {
  if (!held.has(id)) keepAddress(id, (await link.request("renew-address", { grantId: id })).mcpUrl);
}
