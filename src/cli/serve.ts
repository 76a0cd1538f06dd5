import { existsSync, realpathSync } from "node:fs";
import { realpath } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { chatFromEnv } from "../chat/options.js";
import { DEFAULT_BASE_PATH } from "../protocol/constants.js";
import { createNodeApc } from "../server/node/index.js";
import { POLICY_FILE, readPolicyFile } from "../server/node/policy-file.js";
import { parsePath } from "../server/options.js";
import { runServer, type ServerFlags, serverOptions } from "./run-server.js";
import { findSite, siteServer, stepsWithin } from "./site.js";
import { print } from "./terminal.js";

export interface ServeFlags extends ServerFlags {
  basePath: string;
  pageOrigin?: string[];
  dock?: string[];
  pictures?: boolean;
  markedOnly?: boolean;
}

/** The file that was named, or else the one in the served folder or the current one. */
function findPolicyFile(named: string | undefined, folder = "."): string | undefined {
  if (named !== undefined) return named;
  const [first, second] = [join(folder, POLICY_FILE), POLICY_FILE].filter(existsSync);
  if (first && second && realpathSync(first) !== realpathSync(second)) {
    throw new Error(`There are two policies, ${first} and ${second}. Choose one with --policy.`);
  }
  return first;
}

const isAddress = (typed: string): boolean =>
  /:\/\/|^[\w.[\]:-]+:\d+(\/|$)/.test(typed.trim()) && !existsSync(typed);

export async function serve(typed: string | undefined, flags: ServeFlags): Promise<void> {
  const proxy = typed !== undefined && isAddress(typed) ? await import("./proxy/index.js") : undefined;
  const app = proxy?.parseApp(typed!, flags);
  const folder = app ? undefined : typed;
  if (!app && (flags.pictures || flags.markedOnly)) {
    throw new Error(
      "--pictures and --marked-only need an app's address. In your own pages, set data-pictures or data-pointing on the script tag.",
    );
  }
  const root = folder === undefined ? undefined : await findSite(folder);
  const realDataFolder = (): Promise<string> => realpath(flags.data).catch(() => resolve(flags.data));
  if (root && stepsWithin(await realDataFolder(), root)) {
    throw new Error(`The data folder is never served, and it holds ${folder}. Choose another with --data.`);
  }

  const shared = await serverOptions(flags);
  const chat = chatFromEnv(process.env);
  const policyFile = findPolicyFile(flags.policy, folder);
  const policy = policyFile === undefined ? {} : await readPolicyFile(policyFile);

  const name = flags.name ?? (basename(root ?? process.cwd()) || "App");
  const { basePath, pageOrigin: pageOrigins, dock: docks } = flags;
  const secretFiles = [flags.jwtSecretFile ?? [], flags.jwtPublicKey ?? [], policyFile ?? []].flat();
  const privateFiles = await Promise.all(secretFiles.map((file) => realpath(file).catch(() => file)));

  const { origin, storeLine } = await runServer(flags, false, async (store) => {
    const apc = await createNodeApc({ ...shared, name, store, policy, chat, basePath, pageOrigins, docks });
    if (proxy && app)
      return proxy.inFrontOf(apc, { ...flags, ...shared, app, basePath: apc.server.basePath });
    const serveSite = root && siteServer(root, [await realDataFolder(), ...privateFiles]);
    return {
      ...apc,
      handle(incoming, outgoing) {
        // With nothing to go on to, it words the 404.
        const apcAlone = (): void => apc.handle(incoming, outgoing);
        const orSite = serveSite ? () => void serveSite(incoming, outgoing, apcAlone) : undefined;
        apc.guardHost(incoming, outgoing, () => apc.handle(incoming, outgoing, orSite));
      },
    };
  });

  const base = parsePath("basePath", basePath);
  print(`Serving ${(app ? `the app on ${app.host}` : folder) ?? "APC alone, with no folder,"} at ${origin}`);
  print(storeLine);
  print(
    `Policy: ${policyFile === undefined ? "none, so every action waits for approval" : resolve(policyFile)}`,
  );
  if (app) return print("Open that address in place of the app's own: its pages get the script.");
  print(
    `A page joins with <script type="module" src="${base}/apc.js"${base === DEFAULT_BASE_PATH ? "" : ` data-server="${base}"`}></script> and data-focus="kind:id" on what can be pointed at.`,
  );
}
