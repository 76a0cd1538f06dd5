// The store as a server uses it: only while it is this app's, and with a line in the log when it fails or recovers.
import type { Records, Store } from "../engine/index.js";
import { ApcError } from "../protocol/errors.js";
import type { InstallationKeeper } from "./installation.js";
import type { Log } from "./log.js";

const DISPLACED = new ApcError("store_unavailable", "Another app has taken over this server's store.");

export function guardedStore(store: Store, installation: InstallationKeeper, log: Log): Store {
  const { records, leases, counts, logs, channels } = store;
  /** The cause that was last logged, until a write succeeds. */
  let failure: string | undefined;

  const ifOurs = <Result>(work: () => Promise<Result>): Promise<Result> =>
    installation.isDisplaced ? Promise.reject(DISPLACED) : work();

  function fail(error: unknown): never {
    // Any other error's text may quote what was being written.
    const cause = error instanceof ApcError ? error.message : "unknown";
    if (cause !== failure) log({ level: "error", event: "store_unavailable", cause });
    failure = cause;
    throw error;
  }

  async function write(work: () => Promise<boolean>, flush = false): Promise<boolean> {
    // What must last may be signed with the key, and a store that was emptied gives no other sign.
    if (flush) await installation.refresh().catch(fail);
    const written = await ifOurs(work).catch(fail);
    if (written && failure) {
      failure = undefined;
      log({ level: "warn", event: "store_recovered" });
    }
    return written;
  }

  const guarded = (part: Records): Records => ({
    now: part.now?.bind(part),
    get: (key) => ifOurs(() => part.get(key)),
    swap: (...change) => ifOurs(() => part.swap(...change)),
  });

  return {
    records: {
      get: (key) => ifOurs(() => records.get(key)).catch(fail),
      swap: (key, expected, next, options) =>
        write(() => records.swap(key, expected, next, options), options?.flush),
      keys: (prefix) => ifOurs(() => records.keys(prefix)),
    },
    leases: guarded(leases),
    counts: counts && guarded(counts),
    logs: {
      length: (name) => logs.length(name),
      read: (...range) => logs.read(...range),
      append: (...change) => write(() => logs.append(...change)),
      trim: logs.trim?.bind(logs),
    },
    channels: {
      publish: (channel, message) => ifOurs(() => channels.publish(channel, message)),
      subscribe: (channel, listener) =>
        channels.subscribe(channel, (message) => listener(installation.isDisplaced ? null : message)),
    },
    close: () => store.close(),
  };
}
