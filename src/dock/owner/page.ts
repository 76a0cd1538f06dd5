// The socket of an open dock page. It only carries state down; commands come by POST.
import { newId, readRecord, updateRecord } from "../../engine/index.js";
import type { Peer, PeerHost } from "../../server/page-sockets.js";
import type { Hub } from "../hub.js";
import { dockState } from "./state.js";

/** So that a drag always carries a ticket with three of its four minutes left. */
const FRESH_TICKETS_MS = 60_000;
const LEASE_MS = FRESH_TICKETS_MS + 15_000;
/** A busy agent's calls reach the page a few at a time. */
const BETWEEN_STATES_MS = 50;

/** Until when each page counts as open. */
type OpenPages = Record<string, number>;

const keyOf = (ownerId: string): string => `dock-pages:${ownerId}`;

export async function isDockOpen({ core }: Hub, ownerId: string): Promise<boolean> {
  const pages = await readRecord<OpenPages>(core.store.leases, keyOf(ownerId));
  return Object.values(pages ?? {}).some((until) => until > core.clock.now());
}

export class DockPage implements Peer {
  readonly #id = newId("page");
  readonly #listening: Promise<(() => void) | void>;
  #work: Promise<unknown>;
  #queued = false;
  #closed = false;
  #cancelRenewal?: () => void;

  constructor(
    private readonly hub: Hub,
    private readonly ownerId: string,
    private readonly origin: string,
    private readonly host: PeerHost,
  ) {
    this.#work = this.#listening = hub.core.events
      .listen(ownerId, ({ type }) => {
        if (type === "sign-out") host.drop();
        else if (["dock", "owner", "wait", "gap"].includes(type)) this.#push();
      })
      .catch(() => host.drop());
    this.#renew();
  }

  /** Whatever it says, the page wants the state again, with new tickets. */
  receive(): void {
    this.#push();
  }

  async close(): Promise<void> {
    if (this.#closed) return;
    this.#closed = true;
    this.#cancelRenewal?.();
    (await this.#listening)?.();
    await this.#work;
    // The lease ends by itself if the store is away.
    await this.#lease(0).catch(() => {});
  }

  #renew(): void {
    this.#cancelRenewal = this.hub.core.clock.after(FRESH_TICKETS_MS, () => this.#renew());
    this.#then(async () => {
      if ((await this.#lease(LEASE_MS)) > this.hub.core.limits.pagesPerOwner) this.host.drop();
    });
    this.#push();
  }

  #push(): void {
    if (this.#queued) return;
    this.#queued = true;
    this.#then(async () => {
      this.#queued = false;
      this.host.send({ type: "state", state: await dockState(this.hub, this.ownerId, this.origin) });
      this.host.ready();
      await new Promise<void>((resolve) => this.hub.core.clock.after(BETWEEN_STATES_MS, resolve));
    });
  }

  /** A page that may have missed something connects again. */
  #then(step: () => Promise<void>): void {
    this.#work = this.#work.then(() => (this.#closed ? undefined : step())).catch(() => this.host.drop());
  }

  /** Gives how many pages are open. */
  async #lease(ms: number): Promise<number> {
    const { store, clock } = this.hub.core;
    const renew = (pages: OpenPages | null): OpenPages => {
      const now = clock.now();
      return Object.fromEntries(
        Object.entries({ ...pages, [this.#id]: now + ms }).filter(([, until]) => until > now),
      );
    };
    const { value } = await updateRecord(store.leases, keyOf(this.ownerId), renew, { ttlMs: LEASE_MS });
    return Object.keys(value ?? {}).length;
  }
}
