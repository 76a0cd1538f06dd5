import { resolve } from "node:path";
import { DOCK_DATA_FOLDER } from "../dock/data-folder.js";
import {
  type Core,
  Engine,
  type Installation,
  INSTALLATION,
  readRecord,
  requireKnownFormat,
  type Store,
} from "../engine/index.js";

export interface StoreFlags {
  data: string;
  redis?: string;
  redisPrefix?: string;
  redisAcceptDataLoss?: boolean;
}

export type GuestFlags = StoreFlags & { dock?: boolean };

/** A dock and an app may share a Redis. */
const prefixOf = ({ redisPrefix }: StoreFlags, isDock?: boolean): string =>
  redisPrefix?.trim() || (isDock ? "apc-dock:" : "apc:");

export const folderOf = ({ dock, data }: GuestFlags): string => resolve(dock ? DOCK_DATA_FOLDER : data);

/** Never with a password. */
export function describeStore(flags: StoreFlags, isDock?: boolean): string {
  if (flags.redis === undefined) return `SQLite in ${resolve(flags.data)}`;
  const { host, pathname } = new URL(flags.redis);
  return `Redis at ${host}${pathname}, under the prefix ${prefixOf(flags, isDock)}`;
}

/** A `guest` works beside a running server, and makes no store where there is none. */
export async function openStore(flags: StoreFlags, { guest = false, isDock = false } = {}): Promise<Store> {
  if (flags.redis !== undefined) {
    const { redisStore } = await import("../stores/redis.js");
    // The risk is the server's to accept, and must not stand in the way of a revoke.
    const acceptDataLoss = guest || flags.redisAcceptDataLoss;
    return redisStore({ url: flags.redis, prefix: prefixOf(flags, isDock), acceptDataLoss });
  }
  if (flags.redisPrefix?.trim())
    throw new Error("A Redis prefix needs a Redis: add --redis or APC_REDIS_URL.");
  const { sqliteStore } = await import("../stores/sqlite.js");
  return sqliteStore({ directory: flags.data, guest });
}

/** Runs `task` with an engine that expires agents no sooner than the store's server does. */
export async function withEngine<Result>(
  store: Store,
  where: string,
  task: (engine: Engine, installation: Installation) => Promise<Result>,
): Promise<Result> {
  const installation = await readRecord<Installation>(store.records, INSTALLATION);
  if (!installation) throw new Error(`There is no store in ${where}.`);
  const limits = { unusedGrantMs: requireKnownFormat(installation).unusedGrantMs };
  // Whatever matters to a command also rejects.
  const engine = new Engine({ app: { name: "apc" }, store, limits, onFault() {} });
  return task(engine, installation).finally(() => engine.endCalls());
}

export async function withGuestEngine(
  flags: GuestFlags,
  task: (core: Core, engine: Engine) => Promise<void>,
): Promise<void> {
  const place = { ...flags, data: folderOf(flags) };
  const store = await openStore(place, { guest: true, isDock: flags.dock });
  try {
    await withEngine(store, describeStore(place, flags.dock), (engine) => task(engine.core, engine));
  } finally {
    await store.close();
  }
}
