import { DOCK_DATA_FOLDER } from "../dock/data-folder.js";
import { openInstallation, type Store } from "../engine/index.js";

export interface StoreFlags {
  data: string;
  redis?: string;
}

export type GuestFlags = StoreFlags & { dock?: boolean };

/** A `guest` works beside a running server, and makes no store where there is none. */
export async function openStore(
  { data, redis }: StoreFlags,
  { guest = false, isDock = false } = {},
): Promise<Store> {
  if (redis !== undefined) {
    const { redisStore } = await import("../stores/redis.js");
    // A dock and an app may share a Redis.
    const prefix = isDock ? "apc-dock:" : "apc:";
    return redisStore({ url: redis, prefix, warn: (message) => guest || console.error(`apc: ${message}`) });
  }
  const { sqliteStore } = await import("../stores/sqlite.js");
  return sqliteStore({ directory: data, guest });
}

export async function withGuestStore(
  { dock, data, redis }: GuestFlags,
  task: (store: Store) => Promise<void>,
): Promise<void> {
  const store = await openStore(
    { data: dock ? DOCK_DATA_FOLDER : data, redis },
    { guest: true, isDock: dock },
  );
  try {
    await openInstallation(store);
    await task(store);
  } finally {
    await store.close();
  }
}
