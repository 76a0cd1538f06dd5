// Finds the primary that a URL leads to, and refuses one that could forget a revoke.
import { isIPv6 } from "node:net";
import type { createClient } from "redis";
import { afterSilence, systemClock } from "../../engine/index.js";
import { ApcError } from "../../protocol/errors.js";

export type RedisClient = ReturnType<typeof createClient>;

const DEADLINE_MS = 3_000;

export class Silence extends Error {}
class Replica extends Error {}

/** Only the error's code: Redis echoes a refused command's arguments, which may be a password or content. */
export function reason(error: unknown): string {
  if (error instanceof Silence) return `no answer in ${DEADLINE_MS / 1000} s`;
  if (error instanceof Replica) return "it is a read-only replica";
  if (error instanceof ApcError) return String(error.details?.why);
  const { code, message } = error as { code?: string; message?: string };
  return code ?? /^[A-Z]{3,}\b/.exec(message ?? "")?.[0] ?? "not connected";
}

/** The client's own timeout ends when a command is sent, so it never notices a Redis that hangs. */
export function promptly<Value>(work: Promise<Value>): Promise<Value> {
  return new Promise((resolve, reject) => {
    const cancelTimer = afterSilence(systemClock, DEADLINE_MS, () => reject(new Silence()));
    work.then(resolve, reject).finally(cancelTimer);
  });
}

async function newClient(url: string): Promise<RedisClient> {
  const redis = await import("redis").catch((error: { code?: string }) => {
    if (error.code !== "ERR_MODULE_NOT_FOUND") throw error;
    throw new ApcError("missing_dependency", "The Redis store needs the redis package: npm install redis@6");
  });
  try {
    const client: RedisClient = redis.createClient({
      // Parsed here, since the client takes an empty URL to mean a Redis on this machine.
      url: new URL(url).href,
      // RESP3 carries commands and subscriptions together, so a command's silence also reveals a deaf subscriber.
      RESP: 3,
      disableOfflineQueue: true,
      commandOptions: { timeout: undefined },
      // The client would come back to the same address, whatever is there now.
      socket: { reconnectStrategy: false },
    });
    // Every caller is told of a failure by its own rejection.
    return client.on("error", () => {});
  } catch {
    throw new ApcError(
      "invalid_redis_url",
      "The Redis URL is not valid. Write redis://user:password@host:6379/0, with the password percent-encoded.",
    );
  }
}

type Info = Partial<Record<string, string>>;

/** Empty where INFO is barred, as on some hosted services. */
async function infoOf(client: RedisClient): Promise<Info> {
  const text = await client.info().catch((error: unknown) => (client.isReady ? "" : Promise.reject(error)));
  return Object.fromEntries([...String(text).matchAll(/^(\w+):(.*)$/gm)].map((line) => line.slice(1)));
}

function riskOf({ aof_enabled, maxmemory = "0", maxmemory_policy }: Info): string | undefined {
  if (aof_enabled === undefined) return 'INFO does not show "appendonly yes"';
  const missing = [
    ...(aof_enabled === "0" ? ['"appendonly yes"'] : []),
    ...(maxmemory !== "0" && maxmemory_policy !== "noeviction" ? ['"maxmemory-policy noeviction"'] : []),
  ];
  return missing.length > 0 ? `it lacks ${missing.join(" and ")}` : undefined;
}

export async function requireFit(client: RedisClient, acceptDataLoss: boolean): Promise<void> {
  const [{ role }, info] = await Promise.all([client.hello(), infoOf(client)]);
  if (role === "replica") throw new Replica();
  const why = acceptDataLoss ? undefined : riskOf(info);
  if (why === undefined) return;
  throw new ApcError(
    "store_may_forget",
    `This Redis could forget a revoke and let that agent back in: ${why}. Set that in redis.conf, or accept ` +
      "the risk with --redis-accept-data-loss (in code, acceptDataLoss: true).",
    { why },
  );
}

/** After a failover, the URL may still name the old primary, which now follows the new one. */
export async function dial(url: string, acceptDataLoss: boolean, history?: string): Promise<RedisClient> {
  const client = await newClient(url);
  let info: Info = {};
  async function open(): Promise<void> {
    await (await client.connect()).ping();
    info = await infoOf(client);
    // From here, the address that a replica gave may lead to some other Redis.
    if (history !== undefined && info.master_replid !== history) throw new Replica();
    await requireFit(client, acceptDataLoss);
  }
  try {
    await promptly(open());
    return client;
  } catch (error) {
    if (client.isOpen) client.destroy();
    const { master_link_status: link, master_host: host = "", master_port: port, master_replid } = info;
    if (!(error instanceof Replica) || history !== undefined || link !== "up") throw error;
    const primary = Object.assign(new URL(url), { hostname: isIPv6(host) ? `[${host}]` : host, port });
    return dial(primary.href, acceptDataLoss, master_replid);
  }
}
