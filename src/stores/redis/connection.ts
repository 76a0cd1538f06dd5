// One connection to Redis that never keeps a caller waiting, and never repeats a password.
import type { createClient } from "redis";
import { afterSilence, systemClock } from "../../engine/index.js";
import { ApcError } from "../../protocol/errors.js";

export type RedisClient = ReturnType<typeof createClient>;

export interface RedisConnection {
  client: RedisClient;
  /** Runs a command, or rejects with `store_unavailable` within the deadline. */
  ask<Reply>(command: (client: RedisClient) => Promise<unknown>): Promise<Reply>;
  close(): Promise<void>;
}

const DEADLINE_MS = 3_000;
const MAX_RETRY_DELAY_MS = 1_000;

class Silence extends Error {}

/** Only the error's code: Redis echoes a refused command's arguments, which may be a password or content. */
function reason(error: unknown): string {
  if (error instanceof Silence) return `no answer in ${DEADLINE_MS / 1000} s`;
  const { code, message } = error as { code?: string; message?: string };
  return code ?? /^[A-Z]{3,}\b/.exec(message ?? "")?.[0] ?? "not connected";
}

/** The client's own timeout ends when a command is sent, so it never notices a Redis that hangs. */
function promptly<Value>(work: Promise<Value>): Promise<Value> {
  return new Promise((resolve, reject) => {
    const cancelTimer = afterSilence(systemClock, DEADLINE_MS, () => reject(new Silence()));
    work.then(resolve, reject).finally(cancelTimer);
  });
}

async function newClient(url: string, retries: () => boolean): Promise<RedisClient> {
  const redis = await import("redis").catch((error: { code?: string }) => {
    if (error.code !== "ERR_MODULE_NOT_FOUND") throw error;
    throw new ApcError("missing_dependency", "The Redis store needs the redis package: npm install redis@6");
  });
  try {
    return redis.createClient({
      // Parsed here, since the client takes an empty URL to mean a Redis on this machine.
      url: new URL(url).href,
      // RESP3 carries commands and subscriptions together, so a command's silence also reveals a deaf subscriber.
      RESP: 3,
      disableOfflineQueue: true,
      commandOptions: { timeout: undefined },
      socket: { reconnectStrategy: (tries) => retries() && Math.min(50 * 2 ** tries, MAX_RETRY_DELAY_MS) },
    });
  } catch {
    throw new ApcError(
      "invalid_redis_url",
      "The Redis URL is not valid. Write redis://user:password@host:6379/0, with the password percent-encoded.",
    );
  }
}

/** Rejects unless Redis answers now. From then on it reconnects, and calls `onReturn` once subscribed again. */
export async function connectRedis(url: string, onReturn: () => void): Promise<RedisConnection> {
  let started = false;
  const client = await newClient(url, () => started);
  // Every caller is told of a failure by its own rejection.
  client.on("error", () => {});
  try {
    await promptly(client.connect().then(() => client.ping()));
  } catch (error) {
    client.destroy();
    const host = new URL(url).host || "its socket";
    throw new ApcError("store_unavailable", `Cannot use Redis at ${host} (${reason(error)}).`);
  }
  started = true;
  client.on("ready", onReturn);

  async function ask<Reply>(command: (client: RedisClient) => Promise<unknown>): Promise<Reply> {
    try {
      if (!client.isReady) throw new Error();
      return (await promptly(command(client))) as Reply;
    } catch (error) {
      // A connection that a failover or a firewall has orphaned would stay silent for minutes.
      if (error instanceof Silence && client.isReady) {
        client.destroy();
        client.connect().catch(() => {});
      }
      throw new ApcError("store_unavailable", `Redis cannot answer (${reason(error)}). Try again shortly.`);
    }
  }

  return {
    client,
    ask,
    async close() {
      // Answers come in order, so this one means that all earlier commands are done.
      await ask(() => client.ping()).catch(() => {});
      if (client.isOpen) client.destroy();
    },
  };
}
