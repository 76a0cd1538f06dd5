import type { ChannelListener, Channels, LastingRecords, Logs, Store } from "../engine/index.js";
import { RedisConnection } from "./redis/connection.js";

export interface RedisStoreOptions {
  /** `redis://` or `rediss://`, with any user, password and database number. */
  url: string;
  /** Starts every key and channel, so that several apps can share one Redis. The default is `apc:`. */
  prefix?: string;
  /** Uses a Redis whose settings let it lose a confirmed write, and so bring back a revoked agent. */
  acceptDataLoss?: boolean;
}

// A value travels behind "=", so that "" can stand for none.
const SWAP = `
local held = redis.call("GET", KEYS[1])
if (held and "=" .. held or "") ~= ARGV[1] then return 0 end
if ARGV[2] == "" then redis.call("DEL", KEYS[1])
else redis.call("SET", KEYS[1], ARGV[2]:sub(2), unpack(ARGV, 3)) end
return 1`;

// A log is a list, and beside it the count of the entries that were trimmed from its start.
const TRIMMED = `local trimmed = tonumber(redis.call("GET", KEYS[2]) or 0)`;

const LENGTH = `${TRIMMED}
return trimmed + redis.call("LLEN", KEYS[1])`;

const APPEND = `${TRIMMED}
if trimmed + redis.call("LLEN", KEYS[1]) ~= tonumber(ARGV[1]) then return 0 end
for index = 2, #ARGV do redis.call("RPUSH", KEYS[1], ARGV[index]) end
return 1`;

const READ = `${TRIMMED}
local first = math.max(0, ARGV[1] - trimmed)
return redis.call("LRANGE", KEYS[1], first, math.min(first + ARGV[2] - 1, redis.call("LLEN", KEYS[1])))`;

// A batch at a time, since Redis does nothing else meanwhile.
const TRIM = `${TRIMMED}
local count = math.min(ARGV[1] - trimmed, 50000)
if count <= 0 then return 0 end
redis.call("LTRIM", KEYS[1], count, -1)
redis.call("INCRBY", KEYS[2], count)
return 1`;

const SCAN_BATCH = 1_000;

function runScript<Reply = number>(
  connection: RedisConnection,
  script: string,
  keys: string[],
  args: string[],
): Promise<Reply> {
  return connection.ask((redis) => redis.eval(script, { keys, arguments: args }));
}

function redisRecords(connection: RedisConnection, prefix: string): LastingRecords {
  const marked = (value: string | null): string => (value === null ? "" : `=${value}`);
  return {
    now: () => connection.now(),
    get: (key) => connection.ask((redis) => redis.get(prefix + key)),
    async swap(key, expected, next, { ttlMs } = {}) {
      const expiry = ttlMs === undefined ? [] : ["PX", String(Math.ceil(ttlMs))];
      const written = ttlMs !== undefined && ttlMs <= 0 ? null : next;
      const args = [marked(expected), marked(written), ...expiry];
      return (await runScript(connection, SWAP, [prefix + key], args)) === 1;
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
  const run = <Reply>(script: string, log: string, args: (string | number)[] = []): Promise<Reply> =>
    runScript(connection, script, [`${prefix}log:${log}`, `${prefix}trimmed:${log}`], args.map(String));
  return {
    length: (log) => run(LENGTH, log),
    append: async (log, length, entries) => (await run(APPEND, log, [length, ...entries])) === 1,
    read: async (log, from, limit) =>
      limit > 0 ? run(READ, log, [from, Math.min(limit, Number.MAX_SAFE_INTEGER)]) : [],
    async trim(log, before) {
      while (await run(TRIM, log, [before]));
    },
  };
}

/** `live` has the channel of each listener. */
function redisChannels(
  connection: RedisConnection,
  prefix: string,
  live: Map<ChannelListener, string>,
): Channels {
  return {
    async publish(channel, message) {
      await connection.ask((redis) => redis.publish(prefix + channel, message));
    },
    async subscribe(channel, listener) {
      const leave = (): void => {
        connection.ask((redis) => redis.unsubscribe(prefix + channel, hear)).catch(() => {});
      };
      const hear: ChannelListener = (message) => {
        // One that left while a new connection was being prepared leaves that one now.
        if (!live.has(hear)) return leave();
        // Outside the client's decoder, which a listener that throws would derail.
        queueMicrotask(() => live.has(hear) && listener(message));
      };
      live.set(hear, prefix + channel);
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

/** A store that any number of nodes share. It needs Redis 6 or later, and the `redis` package. */
export async function redisStore(options: RedisStoreOptions): Promise<Store> {
  const { url, prefix = "apc:", acceptDataLoss = false } = options;
  const listeners = new Map<ChannelListener, string>();
  let database = 0;
  const connection = new RedisConnection({
    url,
    acceptDataLoss,
    prepare(redis) {
      database = redis.options?.database ?? 0;
      return Promise.all([...listeners].map(([hear, channel]) => redis.subscribe(channel, hear)));
    },
    onGap: () => listeners.forEach((_, hear) => hear(null)),
  });
  await connection.open();
  return {
    records: redisRecords(connection, `${prefix}record:`),
    leases: redisRecords(connection, `${prefix}lease:`),
    logs: redisLogs(connection, prefix),
    // Channels span all of a server's databases.
    channels: redisChannels(connection, `${prefix}${database}:`, listeners),
    close: () => connection.close(),
  };
}
