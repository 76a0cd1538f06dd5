import type { IncomingMessage, ServerResponse } from "node:http";
import { createNodeHandler } from "../server/node/handler.js";
import type { NodeApc } from "../server/node/index.js";
import { scriptServer } from "../server/node/script.js";
import { DOCK_DATA_FOLDER } from "./data-folder.js";
import { requireKey } from "./operator-key.js";
import type { DockOptions } from "./options.js";
import { hubRole } from "./role.js";
import { PAGE_SCRIPTS_PATH } from "./web-app.js";

export type { DockOptions };

export interface NodeDock extends Pick<NodeApc, "attach" | "close"> {
  /** Serves the hub and its page. A dock has an origin to itself. */
  handle(incoming: IncomingMessage, outgoing: ServerResponse): void;
}

/** A dock for `node:http`. Rejects with an `ApcError` that names the cause if the options or the store cannot be used. */
export async function createDock(options: DockOptions = {}): Promise<NodeDock> {
  const { name = "Dock", data = DOCK_DATA_FOLDER } = options;
  requireKey(options);
  // The policy is for pages alone, and no policy file is looked for.
  const apc = await createNodeHandler({ ...options, name, data, policy: {} }, (services, router) =>
    hubRole(services, router, options),
  );
  const serveScript = scriptServer(PAGE_SCRIPTS_PATH, "dist/dock-page");
  return {
    attach: apc.attach,
    close: apc.close,
    handle: (incoming, outgoing) =>
      apc.guardHost(incoming, outgoing, () =>
        serveScript(incoming, outgoing, () => apc.handle(incoming, outgoing)),
      ),
  };
}
