import { resolve } from "node:path";
import { createDock } from "../dock/index.js";
import { requireKey } from "../dock/operator-key.js";
import { type DockOptions, parseTokenUrl } from "../dock/options.js";
import { Trust } from "../dock/trust.js";
import { readPolicyFile } from "../server/node/policy-file.js";
import { runServer, type ServerFlags, serverOptions } from "./run-server.js";
import { print } from "./terminal.js";

export type DockFlags = ServerFlags & Pick<DockOptions, "verified" | "block" | "verifiedOnly" | "tokenUrl">;

export async function dock(flags: DockFlags): Promise<void> {
  const { name, verified, block, verifiedOnly, tokenUrl } = flags;
  // The options are checked first, so that a mistake leaves no store behind.
  const shared = await serverOptions(flags);
  const policy = flags.policy === undefined ? undefined : await readPolicyFile(flags.policy);
  const options = { ...shared, name, verified, block, verifiedOnly, tokenUrl, policy };
  parseTokenUrl(options);
  const { local } = new Trust(options);
  const key = process.env.APC_DOCK_KEY?.trim();
  requireKey({ ...options, key });
  const { origin, storeLine } = await runServer(flags, true, (store) =>
    createDock({ ...options, store, key }),
  );

  print(`Your dock is at ${origin}`);
  print(storeLine);
  print(`Policy: ${flags.policy === undefined ? "none, so each page's own applies" : resolve(flags.policy)}`);
  print(`An app pairs with it once it is started with --dock ${origin}`);
  if (!local) print("Other machines can reach this dock, so it pairs only apps at public addresses.");
}
