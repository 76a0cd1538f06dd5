// One connection to the Redis primary, made again whenever that is lost or stops being fit to use.
import { setTimeout as sleep } from "node:timers/promises";
import { systemClock } from "../../engine/index.js";
import { ApcError } from "../../protocol/errors.js";
import { dial, promptly, reason, type RedisClient, requireFit, Silence } from "./dial.js";

const MAX_RETRY_DELAY_MS = 1_000;
const CHECK_EVERY_MS = 5_000;
/** A reading of Redis's clock is no better than this, and a greater difference means that it was set. */
const CLOCK_SLACK_MS = 500;

export interface ConnectionOptions {
  url: string;
  acceptDataLoss: boolean;
  /** Prepares each new connection, before anything else uses it. */
  prepare(client: RedisClient): Promise<unknown>;
  /** Messages or leases may have been lost. */
  onGap(): void;
}

export class RedisConnection {
  #client?: RedisClient;
  /** Why there is no client. */
  #problem = "not connected";
  #closed = false;
  #checking?: NodeJS.Timeout;
  /** How far Redis's clock is ahead of this process's steady one. */
  #clockOffset?: number;

  constructor(private readonly options: ConnectionOptions) {}

  /** Rejects unless Redis can be used now. */
  async open(): Promise<void> {
    try {
      await this.#connect();
    } catch (error) {
      if (error instanceof ApcError) throw error;
      const host = new URL(this.options.url).host || "its socket";
      throw new ApcError("store_unavailable", `Cannot use Redis at ${host} (${reason(error)}).`);
    }
    // Nothing else would tell a node that only reads of a failover or a changed setting.
    this.#checking = setInterval(() => void this.#check(), CHECK_EVERY_MS).unref();
  }

  /** The time by Redis's clock. */
  now(): number {
    return systemClock.steady() + (this.#clockOffset ?? 0);
  }

  /** Runs a command, or rejects with `store_unavailable` within the deadline. */
  async ask<Reply>(command: (client: RedisClient) => Promise<unknown>): Promise<Reply> {
    const client = this.#client;
    let cause = this.#problem;
    try {
      if (client) return (await promptly(command(client))) as Reply;
    } catch (error) {
      cause = reason(error);
      // A connection that a failover or a firewall has orphaned would stay silent for minutes.
      if (error instanceof Silence || cause === "READONLY") void this.#replace(client, error);
    }
    throw new ApcError("store_unavailable", `Redis cannot answer (${cause}). Try again shortly.`);
  }

  async close(): Promise<void> {
    this.#closed = true;
    clearInterval(this.#checking);
    // Answers come in order, so this one means that all earlier commands are done.
    await this.ask((redis) => redis.ping()).catch(() => {});
    await this.#replace(this.#client, new Error());
  }

  async #connect(): Promise<void> {
    const { url, acceptDataLoss, prepare } = this.options;
    const client = await dial(url, acceptDataLoss);
    try {
      await promptly(Promise.all([prepare(client), this.#readClock(client)]));
      if (this.#closed || !client.isReady) throw new Error();
    } catch (error) {
      if (client.isOpen) client.destroy();
      throw error;
    }
    this.#client = client.on("error", (error) => client.isReady || void this.#replace(client, error));
  }

  async #replace(client: RedisClient | undefined, cause: unknown): Promise<void> {
    if (!client || client !== this.#client) return;
    this.#client = undefined;
    this.#problem = reason(cause);
    if (client.isOpen) client.destroy();
    for (let tries = 0; !this.#closed; tries++) {
      try {
        await this.#connect();
        return this.options.onGap();
      } catch (error) {
        this.#problem = reason(error);
        await sleep(Math.min(50 * 2 ** tries, MAX_RETRY_DELAY_MS));
      }
    }
  }

  async #check(): Promise<void> {
    const client = this.#client;
    if (!client) return;
    try {
      await promptly(requireFit(client, this.options.acceptDataLoss));
      if (await promptly(this.#readClock(client))) this.options.onGap();
    } catch (error) {
      await this.#replace(client, error);
    }
  }

  /** Gives whether Redis's clock has been set. */
  async #readClock(client: RedisClient): Promise<boolean> {
    const askedAt = systemClock.steady();
    // Where TIME is barred, this machine's clock has to do.
    const time = await client.time().then(
      ([seconds, micros]) => Number(seconds) * 1000 + Math.round(Number(micros) / 1000),
      () => Date.now(),
    );
    const answeredAt = systemClock.steady();
    const known = (this.#clockOffset ??= time - answeredAt);
    if (time - known > askedAt - CLOCK_SLACK_MS && time - known < answeredAt + CLOCK_SLACK_MS) return false;
    this.#clockOffset = time - answeredAt;
    return true;
  }
}
