// This node's clients of apps, and what the failure of one means.
import { ProtocolError } from "@modelcontextprotocol/client";
import { errorOf, FinalError } from "../../engine/index.js";
import type { AppKindName } from "../../protocol/dock-owner.js";
import { ApcError } from "../../protocol/errors.js";
import type { DockAgent } from "../agents.js";
import type { Docks } from "../docks.js";
import { Unreachable } from "../outbound.js";
import { hasEnded, markEnded, type Pairing } from "../record.js";
import { refusal } from "../refusals.js";
import type { Trust } from "../trust.js";
import { type AppClient, type AppKind, GrantOver } from "./kind.js";

const IDLE_CLIENT_MS = 10 * 60_000;
const MAX_REASON_LENGTH = 500;

interface Cached {
  client: AppClient;
  pairingId: string;
  expiry: NodeJS.Timeout;
}

function overFailure({ appId: app, origin }: Pairing, status: Pairing["status"]): ApcError {
  if (status !== "revoked") return errorOf(refusal("pairing_ended", { app }).toJSON());
  const { host } = new URL(origin);
  const message = `The person revoked this agent in ${host}. Do not retry there; other apps still work.`;
  return new FinalError("revoked", message, { app, revoked_by: host });
}

/** Why a pairing cannot be called at all, or null if it can. */
export function refusalFor(trust: Trust, pairing: Pairing): ApcError | null {
  if (hasEnded(pairing)) return overFailure(pairing, pairing.status);
  const objection = trust.objectionTo(pairing.origin, pairing.kind);
  return objection && refusal(objection, { app: pairing.appId });
}

export class AppClients {
  /** The pairings that were too slow when last asked, and have not answered since. */
  readonly lagging = new Set<string>();
  readonly #cache = new Map<string, Cached>();

  constructor(
    private readonly docks: Docks,
    private readonly trust: Trust,
    readonly kinds: Record<AppKindName, AppKind>,
  ) {}

  /** Rejects with an `ApcError` that an agent may read. */
  async use<Result>(
    agent: DockAgent,
    pairing: Pairing,
    task: (client: AppClient) => Promise<Result>,
  ): Promise<Result> {
    const refused = refusalFor(this.trust, pairing);
    if (refused) throw refused;
    try {
      return await task(this.#clientOf(agent, pairing));
    } catch (error) {
      if (error instanceof ApcError) throw error;
      if (!(error instanceof GrantOver)) throw this.#unreachable(pairing, error);
      await this.docks.editPairing(agent.ownerId, pairing.id, (held) => markEnded(held, error.status));
      throw overFailure(pairing, error.status);
    }
  }

  close(pairingId: string): void {
    for (const [key, cached] of this.#cache) if (cached.pairingId === pairingId) this.#drop(key);
  }

  closeAll(): void {
    for (const key of this.#cache.keys()) this.#drop(key);
  }

  #clientOf(agent: DockAgent, pairing: Pairing): AppClient {
    // An app hears the name of the agent's client only in `initialize`, so a new name takes a new client.
    const key = `${pairing.id} ${agent.clientName}`;
    const cached = this.#cache.get(key) ?? {
      client: this.kinds[pairing.kind].connect(pairing, agent),
      pairingId: pairing.id,
      expiry: setTimeout(() => this.#drop(key), IDLE_CLIENT_MS).unref(),
    };
    this.#cache.set(key, cached);
    cached.expiry.refresh();
    return cached.client;
  }

  #drop(key: string): void {
    const cached = this.#cache.get(key);
    if (!cached) return;
    this.#cache.delete(key);
    this.lagging.delete(cached.pairingId);
    clearTimeout(cached.expiry);
    cached.client.close?.();
  }

  #unreachable({ appId: app, origin }: Pairing, error: unknown): ApcError {
    let reason = "its answer could not be read";
    if (error instanceof Unreachable) reason = error.message;
    else if (error instanceof ProtocolError) {
      const verified = this.trust.isVerified(origin);
      reason = verified
        ? error.message.slice(0, MAX_REASON_LENGTH)
        : "it refused the call; check the tool's name and arguments";
    }
    const message = `The call to ${new URL(origin).host} failed: ${reason}. If it was to change something, check before you repeat it.`;
    return new ApcError("app_unreachable", message, { app });
  }
}
