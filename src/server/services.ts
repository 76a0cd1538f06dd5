import { loadSdk } from "../chat/sdk.js";
import { Engine, invalidOptions, systemClock } from "../engine/index.js";
import { LOOPBACK } from "../protocol/addresses.js";
import { DEFAULT_BASE_PATH } from "../protocol/constants.js";
import { guardedStore } from "./guarded-store.js";
import { type AppTraits, InstallationKeeper } from "./installation.js";
import { fingerprints } from "./jwt.js";
import { faultEntry, type Log, safeLog } from "./log.js";
import { type ApcOptions, parseOrigin, parsePath } from "./options.js";
import { Origins } from "./origins.js";
import { type Identify, ownerIdentity } from "./owner-identity.js";

const PROFILES = ["direct", "dock"];

/** What every route works with. */
export interface Services {
  options: ApcOptions<unknown>;
  engine: Engine;
  installation: InstallationKeeper;
  log: Log;
  origins: Origins;
  identify: Identify;
  basePath: string;
  /** The URL that agents share, as a path. A secret URL is one step below it. */
  mcpPath: string;
  /** Empty when the setting is misspelt. */
  profiles: string[];
  /** The origins of the hubs that may be called. */
  docks: string[];
}

function parseDocks(docks: string[] = []): string[] {
  if (!Array.isArray(docks)) throw invalidOptions('docks is a list, such as ["https://dock.example"].');
  const origins = docks.map((text) => parseOrigin("dock", text));
  const plain = origins.find(
    (origin) => origin.startsWith("http:") && !LOOPBACK.test(new URL(origin).hostname),
  );
  if (plain) throw invalidOptions(`The dock ${plain} needs HTTPS, since it is not on this machine.`);
  return [...new Set(origins)];
}

function openProfiles(profiles: string[], log: Log): string[] {
  const unknown = profiles.filter((profile) => !PROFILES.includes(profile));
  if (unknown.length === 0) return profiles;
  log({ level: "error", event: "profiles_misconfigured", unknown, known: PROFILES });
  return [];
}

async function traitsOf(
  { name, origin, owner }: ApcOptions<unknown>,
  role: AppTraits["role"],
  basePath: string,
): Promise<AppTraits> {
  return {
    role,
    name,
    address: origin === undefined ? null : parseOrigin("origin", origin) + basePath,
    login: typeof owner === "function" ? ((await fingerprints.get(owner)) ?? "code") : null,
  };
}

/** Touches nothing in the store: that waits for `installation.open`. */
export async function createServices<Context>(
  given: ApcOptions<Context>,
  role: AppTraits["role"],
): Promise<Services> {
  // The server only hands a host's context back to that host's hooks.
  const options = given as ApcOptions<unknown>;
  if (options.chat) await loadSdk();
  const { name, limits, profiles = PROFILES, mcpServer, mcpPath } = options;
  if (typeof name !== "string" || !name.trim()) throw invalidOptions("Give the app a name.");
  if (mcpServer && mcpPath)
    throw invalidOptions("Give mcpServer or mcpPath, not both: one endpoint serves agents.");
  const basePath = parsePath("basePath", options.basePath ?? DEFAULT_BASE_PATH);
  const docks = parseDocks(options.docks);
  const log = safeLog(options.log);
  const installation = new InstallationKeeper(
    options.store,
    systemClock,
    await traitsOf(options, role, basePath),
  );
  const store = guardedStore(options.store, installation, log);
  const onFault = (error: unknown, where: string): void => {
    log(faultEntry(error, where));
    // Faults are told from timers and listeners too, where a hook that fails would end the process.
    new Promise((resolve) => resolve(options.onError?.(error, where))).catch((failure: unknown) =>
      log(faultEntry(failure, "the onError hook")),
    );
  };
  return {
    options,
    engine: new Engine({
      app: options,
      store,
      limits,
      hostsTools: Boolean(mcpServer ?? mcpPath),
      isRemote: true,
      onFault,
    }),
    installation,
    log,
    origins: new Origins(options),
    identify: ownerIdentity(options, installation, basePath),
    basePath,
    mcpPath: mcpPath ? parsePath("mcpPath", mcpPath) : `${basePath}/mcp`,
    profiles: openProfiles(profiles, log).filter((profile) => profile !== "dock" || docks.length > 0),
    docks,
  };
}
