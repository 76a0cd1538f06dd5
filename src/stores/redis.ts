import type { ChannelListener, Channels, LastingRecords, Logs, Store } from "../engine/index.js";
import { connectRedis, type RedisConnection } from "./redis/connection.js";

export interface RedisStoreOptions {
  /** `redis://` or `rediss://`, with any user, password and database number. */
  url: string;
  /** Starts every key and channel, so that several apps can share one Redis. The default is `apc:`. */
  prefix?: string;
  /** Hears, at start, of Redis settings that could lose a confirmed write. The default is `console.warn`. */
  warn?(message: string): void;
}

// A value travels behind "=", so that "" can stand for none.
const SWAP = `
local held = redis.call("GET", KEYS[1])
if (held and "=" .. held or "") ~= ARGV[1] then return 0 end
if ARGV[2] == "" then redis.call("DEL", KEYS[1])
else redis.call("SET", KEYS[1], ARGV[2]:sub(2), unpack(ARGV, 3)) end
return 1`;

const APPEND = `
if redis.call("LLEN", KEYS[1]) ~= tonumber(ARGV[1]) then return 0 end
for index = 2, #ARGV do redis.call("RPUSH", KEYS[1], ARGV[index]) end
return 1`;

const SCAN_BATCH = 1_000;

async function runScript(
  connection: RedisConnection,
  script: string,
  key: string,
  args: string[],
): Promise<boolean> {
  return (await connection.ask((redis) => redis.eval(script, { keys: [key], arguments: args }))) === 1;
}

function redisRecords(connection: RedisConnection, prefix: string): LastingRecords {
  const marked = (value: string | null): string => (value === null ? "" : `=${value}`);
  return {
    get: (key) => connection.ask((redis) => redis.get(prefix + key)),
    swap(key, expected, next, { ttlMs } = {}) {
      const expiry = ttlMs === undefined ? [] : ["PX", String(Math.ceil(ttlMs))];
      const written = ttlMs !== undefined && ttlMs <= 0 ? null : next;
      return runScript(connection, SWAP, prefix + key, [marked(expected), marked(written), ...expiry]);
    },
    async keys(start) {
      const options = { MATCH: `${(prefix + start).replace(/[\\*?[\]]/g, "\\$&")}*`, COUNT: SCAN_BATCH };
      // A scan may give a key twice.
      const found = new Set<string>();
      let cursor = "0";
      do {
        const batch = await connection.ask<{ cursor: string; keys: string[] }>((redis) =>
          redis.scan(cursor, options),
        );
        for (const key of batch.keys) found.add(key.slice(prefix.length));
        cursor = batch.cursor;
      } while (cursor !== "0");
      return [...found];
    },
  };
}

function redisLogs(connection: RedisConnection, prefix: string): Logs {
  return {
    length: (log) => connection.ask((redis) => redis.lLen(prefix + log)),
    append: (log, length, entries) =>
      runScript(connection, APPEND, prefix + log, [String(length), ...entries]),
    async read(log, from, limit) {
      const last = Math.min(from + limit - 1, Number.MAX_SAFE_INTEGER);
      return limit > 0 ? connection.ask((redis) => redis.lRange(prefix + log, from, last)) : [];
    },
  };
}

function redisChannels(connection: RedisConnection, prefix: string, live: Set<ChannelListener>): Channels {
  return {
    async publish(channel, message) {
      await connection.ask((redis) => redis.publish(prefix + channel, message));
    },
    async subscribe(channel, listener) {
      const leave = (): void => {
        connection.ask((redis) => redis.unsubscribe(prefix + channel, hear)).catch(() => {});
      };
      const hear: ChannelListener = (message) => {
        // One that could not leave while Redis was away is subscribed again with the rest, and leaves now.
        if (!live.has(hear)) return leave();
        // Outside the client's decoder, which a listener that throws would derail.
        queueMicrotask(() => live.has(hear) && listener(message));
      };
      live.add(hear);
      try {
        await connection.ask((redis) => redis.subscribe(prefix + channel, hear));
      } catch (error) {
        live.delete(hear);
        throw error;
      }
      return () => void (live.delete(hear) && leave());
    },
  };
}

async function riskySettings(connection: RedisConnection): Promise<string[]> {
  // Some hosted services bar INFO.
  const info = await connection.ask<string>((redis) => redis.info()).catch(() => "");
  const evicts = /^maxmemory:[1-9]/m.test(info) && /^maxmemory_policy:(?!noeviction)/m.test(info);
  return [
    ...(/^aof_enabled:0/m.test(info) ? ["appendonly yes"] : []),
    ...(evicts ? ["maxmemory-policy noeviction"] : []),
  ];
}

/** A store that any number of nodes share. It needs Redis 6 or later, and the `redis` package. */
export async function redisStore(options: RedisStoreOptions): Promise<Store> {
  const { url, prefix = "apc:", warn = console.warn } = options;
  const listeners = new Set<ChannelListener>();
  const connection = await connectRedis(url, () => listeners.forEach((listener) => listener(null)));
  const settings = await riskySettings(connection);
  if (settings.length > 0) {
    warn(`This Redis can forget agents and revokes. Set ${settings.map((s) => `"${s}"`).join(" and ")}.`);
  }
  return {
    records: redisRecords(connection, `${prefix}record:`),
    leases: redisRecords(connection, `${prefix}lease:`),
    logs: redisLogs(connection, `${prefix}log:`),
    // Channels span all of a server's databases.
    channels: redisChannels(connection, `${prefix}${connection.client.options?.database ?? 0}:`, listeners),
    close: connection.close,
  };
}
