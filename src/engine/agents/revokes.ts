// A revoke holds even when the store fails. Every node that hears of one that was not stored shuts the agent out
// and tries to store it, and each remembers the latest ones in case the store goes back in time.
import { ApcError } from "../../protocol/errors.js";
import type { Core } from "../core.js";
import { revokeCredential } from "./credentials.js";
import { type Agent, type Grant, isBrowserOwner, noteRevoked, type Owner, UNKNOWN_AGENT } from "./owner.js";
import { editOwner, readOwner } from "./owner-record.js";
import type { Revoker } from "./revoker.js";

const CHANNEL = "revokes";
const RETRY_MS = 1_000;
const REMEMBERED = 1_000;
const MAX_OWNERS_UNSAVED = 10_000;

export const REVOKE_UNSAVED = new ApcError(
  "revoke_unsaved",
  "The agent is stopped, but the server could not save that. It keeps trying, and lists the agent until then. If it restarts first, revoke the agent again.",
);

interface Revoke {
  ownerId: string;
  /** Of grants or agents. Null stands for every agent that the owner had. */
  ids: string[] | null;
  at: number;
  /** Known once the owner's record has been read. */
  credentials: { credential: string; forGood: boolean }[];
  saved?: boolean;
}

function covers({ ids, at }: Revoke, { id, grants }: Agent): boolean {
  if (!ids) return grants.some(({ createdAt }) => createdAt <= at);
  return ids.includes(id) || grants.some((grant) => ids.includes(grant.id));
}

/** Anyone can add and revoke agents without a login. A secret that no client has used is in time merely unknown. */
const isWorthKeeping = (ownerId: string, { connectedAt, path }: Grant): boolean =>
  !isBrowserOwner(ownerId) || (connectedAt !== null && path !== "resident");

/** Fills in what it learns, so that the agents are known even if a write then fails. */
async function store(core: Core, revoke: Revoke, which: (owner: Owner) => Agent[]): Promise<number> {
  const { ownerId } = revoke;
  const agents = which(await readOwner(core, ownerId));
  const grants = agents.flatMap((agent) => agent.grants);
  const grantIds = grants.map(({ id }) => id);
  if (grants.length > 0) {
    revoke.ids = grantIds;
    revoke.credentials = grants.map((grant) => ({
      credential: grant.credential,
      forGood: isWorthKeeping(ownerId, grant),
    }));
  }
  const remove = (owner: Owner): void => {
    // By its grants, which may have been linked or unlinked since.
    const gone = owner.agents.filter((agent) => covers(revoke, agent));
    owner.agents = owner.agents.filter((each) => !gone.includes(each));
    noteRevoked(owner, [...grantIds, ...gone.flatMap(({ grants }) => grants.map(({ id }) => id))]);
  };
  // Credentials go first: after a crash between the two writes, the agent is shut out and still listed.
  for (const { credential, forGood } of revoke.credentials) await revokeCredential(core, credential, forGood);
  if (grants.length === 0) return 0;
  endCalls(core, revoke);
  await editOwner(core, ownerId, remove, { flush: true });
  // Again, for calls that were let in before the first write and began between the two.
  endCalls(core, revoke);
  return agents.length;
}

function endCalls({ running }: Core, { ids }: Revoke): void {
  for (const id of ids ?? []) running.endGrant(id);
}

export class Revokes implements Revoker {
  /** By owner. */
  readonly #unsaved = new Map<string, Revoke[]>();
  /** By the first of their ids, the oldest first. */
  readonly #saved = new Map<string | undefined, Revoke>();
  #saving: Promise<unknown> = Promise.resolve();
  #cancelTimer?: () => void;
  #stopListening?: () => void;
  #closed = false;

  constructor(private readonly core: () => Core) {}

  async listen(): Promise<void> {
    this.#stopListening = await this.core().store.channels.subscribe(CHANNEL, (message) => {
      const heard = message === null ? undefined : (JSON.parse(message) as Revoke);
      if (heard?.saved) return this.#remember(heard);
      // A failover or a restart may have lost the store's last writes.
      for (const revoke of heard ? [heard] : this.#saved.values()) this.#hold(revoke);
      this.save().catch(() => {});
    });
  }

  async revoke(ownerId: string, id: string | null): Promise<number> {
    const core = this.core();
    const revoke: Revoke = { ownerId, ids: id === null ? null : [id], at: core.clock.now(), credentials: [] };
    const which = ({ agents, latelyRevoked }: Owner): Agent[] => {
      if (id === null) return agents;
      const found = agents.filter((agent) => covers(revoke, agent));
      if (found.length === 0 && !latelyRevoked.includes(id)) throw UNKNOWN_AGENT;
      return found;
    };
    let count: number;
    try {
      count = await store(core, revoke, which);
    } catch (error) {
      // While the store cannot be read, anyone could name any number of agents that do not exist.
      const held = this.#unsaved.get(ownerId)?.length ?? 0;
      const isFlood = held > 2 * core.limits.agentsPerOwner || this.#unsaved.size > MAX_OWNERS_UNSAVED;
      if (error === UNKNOWN_AGENT || (isFlood && revoke.credentials.length === 0)) throw error;
      this.#hold(revoke);
      this.#retryLater();
      await this.#tell(revoke);
      const named = revoke.ids?.filter((each) => /^\w{1,40}$/.test(each)).join(", ");
      core.onFault(REVOKE_UNSAVED, `storing the revoke of ${named || "an owner's agents"}`);
      throw REVOKE_UNSAVED;
    }
    if (count > 0) await this.#announceSaved(revoke);
    return count;
  }

  unsavedAt(ownerId: string, held: Agent | string): number | undefined {
    return this.#unsaved
      .get(ownerId)
      ?.find((revoke) => (typeof held === "string" ? revoke.ids?.includes(held) : covers(revoke, held)))?.at;
  }

  /** Rejects if any is still not stored. */
  save(): Promise<void> {
    const saved = this.#saving.then(() => this.#saveAll());
    this.#saving = saved.catch(() => this.#retryLater());
    return saved;
  }

  async close(): Promise<void> {
    this.#closed = true;
    this.#stopListening?.();
    this.#cancelTimer?.();
    await this.save().catch(() => this.core().onFault(REVOKE_UNSAVED, "stopping with revokes not stored"));
  }

  #hold(revoke: Revoke): void {
    const others = this.#unsaved.get(revoke.ownerId)?.filter(({ ids }) => `${ids}` !== `${revoke.ids}`);
    this.#unsaved.set(revoke.ownerId, [...(others ?? []), revoke]);
    endCalls(this.core(), revoke);
  }

  async #saveAll(): Promise<void> {
    const core = this.core();
    const failures: unknown[] = [];
    for (const revoke of [...this.#unsaved.values()].flat()) {
      try {
        const count = await store(core, revoke, ({ agents }) =>
          agents.filter((each) => covers(revoke, each)),
        );
        const others = this.#unsaved.get(revoke.ownerId)?.filter((other) => other !== revoke);
        if (others?.length) this.#unsaved.set(revoke.ownerId, others);
        else this.#unsaved.delete(revoke.ownerId);
        if (count > 0) await this.#announceSaved(revoke);
      } catch (error) {
        // Its linked grants may have become known only now.
        endCalls(core, revoke);
        failures.push(error);
      }
    }
    if (failures.length > 0) throw failures[0];
  }

  #retryLater(): void {
    if (this.#closed) return;
    this.#cancelTimer ??= this.core().clock.after(RETRY_MS, () => {
      this.#cancelTimer = undefined;
      this.save().catch(() => {});
    });
  }

  #announceSaved(revoke: Revoke): Promise<void> {
    this.#remember(revoke);
    return this.#tell({ ...revoke, saved: true });
  }

  #remember(revoke: Revoke): void {
    this.#saved.set(revoke.ids?.[0], revoke);
    if (this.#saved.size > REMEMBERED) this.#saved.delete(this.#saved.keys().next().value);
  }

  /** A node that cannot hear this cannot read the store either. */
  #tell(revoke: Revoke): Promise<void> {
    return this.core()
      .store.channels.publish(CHANNEL, JSON.stringify(revoke))
      .catch(() => {});
  }
}
