// The page's half of the pairing routes.
import type { Link } from "../../../src/page/link.js";
import type { PageSession } from "../../../src/page/session.js";
import { AGENT_HANDLE, DOCK_TICKET } from "../../../src/protocol/dock.js";
import { ApcError, type Failure } from "../../../src/protocol/errors.js";
import { type ConnectLink, PAIRING_ROUTE, type PairingRoutes } from "../../../src/protocol/pairing.js";

/** Longer than the server's calls to a hub can take. */
const PATIENCE_MS = 35_000;

export const NO_SERVER = "no_server";

export const serverLink = (session: PageSession): Link | undefined => session.linkThatCan("pair-by-server");

/** Any page can start a drag, so only the known fields of a well-formed one are kept. */
export function readDrop(text: () => string): ConnectLink | undefined {
  try {
    const { v, agent, hub, ticket, progress } = JSON.parse(text()) as ConnectLink;
    const { origin, href } = new URL(hub);
    const isText = [agent, hub, ticket].every((value) => typeof value === "string");
    const fits = v === 1 && AGENT_HANDLE.test(agent) && DOCK_TICKET.test(ticket) && href === `${origin}/`;
    return isText && fits
      ? { v, agent, hub: origin, ticket, ...(progress === true && { progress }) }
      : undefined;
  } catch {
    return undefined;
  }
}

/** Rejects with an {@link ApcError}, whose details are the refusal's fields. */
export async function askServer<Name extends keyof PairingRoutes>(
  session: PageSession,
  route: Name,
  body: PairingRoutes[Name][0],
): Promise<PairingRoutes[Name][1]> {
  const offline = new ApcError("offline", "The server did not answer. Try again.");
  const link = serverLink(session);
  if (!link || link.reason?.error === NO_SERVER)
    throw new ApcError(NO_SERVER, "This site has no APC server.");
  const response = await link
    .post(`${PAIRING_ROUTE}/${route}`, body, AbortSignal.timeout(PATIENCE_MS))
    ?.catch(() => {});
  const answer = (await response?.json().catch(() => {})) as
    (PairingRoutes[Name][1] & Partial<Failure>) | undefined;
  if (answer?.status) return answer;
  const { error, message, ...details } = (answer ?? {}) as Partial<Failure>;
  throw error && message ? new ApcError(error, message, details) : offline;
}
