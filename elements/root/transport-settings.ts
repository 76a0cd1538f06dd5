// What a root's properties say of its transports.
import type { PageSession } from "../../src/page/session.js";
import type { RootHost } from "../shared/declarations.js";

/** The root's `dock` as text: empty for the default dock, and undefined when it is off. */
export const namedDock = ({ dock }: RootHost): string | undefined =>
  typeof dock === "string" ? dock : dock ? "" : undefined;

export const namesNoTransport = (root: RootHost): boolean =>
  !(typeof root.server === "string" || root.transport || root.webmcp) && namedDock(root) === undefined;

/** Whether the page turned out to be on a static host. */
export const hasNoServer = ({ links }: PageSession): boolean =>
  links.some(({ reason }) => reason?.error === "no_server");

/** Where the author chose nothing, the dock is offered only on a host that has no server. */
export const offersDock = (root: RootHost, session: PageSession): boolean =>
  namedDock(root) !== undefined || (namesNoTransport(root) && hasNoServer(session));
