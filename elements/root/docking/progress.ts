// Follows a request through the dock, so that what is decided in another window ends the asking in this one.
import { CONNECT_REQUEST_MS, DOCK_TICKET_MS, type DockDrop } from "../../../src/protocol/dock.js";
import type { ApcError } from "../../../src/protocol/errors.js";
import { onAbort } from "../../../src/protocol/lifetime.js";
import type { ConnectLink, RequestProgress } from "../../../src/protocol/pairing.js";
import type { PairingBox } from "./pairing-box.js";
import { askServer } from "./server.js";

const RETRY_MS = 2_000;
export const REQUEST_LIFE_MS = CONNECT_REQUEST_MS + DOCK_TICKET_MS;

/** Other docks tell of nothing, but this browser's tabs can tell each other. */
const channelOf = ({ hub, agent }: DockDrop): BroadcastChannel =>
  new BroadcastChannel(`apc:withdrawn:${hub} ${agent}`);

/** Calls `hear` with each new status, until `signal` aborts. By `deadline` the request has expired, whatever the dock says. */
export function followRequest(
  { session }: PairingBox,
  { progress, ...drop }: ConnectLink,
  { deadline, signal }: { deadline: number; signal: AbortSignal },
  hear: (status: RequestProgress) => void,
): void {
  const timer = setTimeout(hear, deadline - Date.now(), "expired");
  const otherTabs = channelOf(drop);
  otherTabs.onmessage = () => hear("cancelled");
  onAbort(signal, () => (clearTimeout(timer), otherTabs.close()));

  async function follow(known?: RequestProgress): Promise<void> {
    while (!signal.aborted && (!known || known === "waiting" || known === "approved")) {
      const status = await askServer(session, "progress", { ...drop, known }).then(
        (answer) => answer.status,
        // A dock refuses the tickets of an agent that it has removed.
        (error: ApcError) => (error.code === "hub_refused" ? "denied" : undefined),
      );
      if (!status) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      else if (status !== known && !signal.aborted) hear((known = status));
    }
  }
  if (progress) void follow();
}

/** Gives a request up. If the dock does not hear of it, the request runs out there. */
export function withdrawRequest({ session }: PairingBox, { progress, ...drop }: ConnectLink): void {
  const otherTabs = channelOf(drop);
  otherTabs.postMessage(null);
  otherTabs.close();
  if (progress) askServer(session, "withdraw", drop).catch(() => {});
}
