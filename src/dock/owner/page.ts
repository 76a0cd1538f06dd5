// The socket of an open dock page. It only carries state down; commands come by POST.
import { newId } from "../../engine/index.js";
import type { Peer, PeerHost } from "../../server/page-sockets.js";
import type { Hub } from "../hub.js";
import { leaseDockPage } from "./open-pages.js";
import { PairingWatcher } from "./pairing-watcher.js";
import { dockState } from "./state.js";

/** So that a drag always carries a ticket with three of its four minutes left. */
const FRESH_TICKETS_MS = 60_000;
/** A busy agent's calls reach the page a few at a time. */
const BETWEEN_STATES_MS = 50;

export class OwnerPage implements Peer {
  readonly #id = newId("page");
  readonly #listening: Promise<(() => void) | void>;
  readonly #watcher: PairingWatcher;
  #asksAgain = false;
  #queue: Promise<unknown>;
  #pushQueued = false;
  #closed = false;
  #cancelRenewal?: () => void;

  constructor(
    private readonly hub: Pick<Hub, "core" | "docks" | "keys" | "trust" | "pagePolicy" | "apps" | "closed">,
    private readonly ownerId: string,
    private readonly origin: string,
    private readonly host: PeerHost,
  ) {
    this.#watcher = new PairingWatcher(hub, ownerId);
    this.#queue = this.#listening = hub.core.events
      .listen(ownerId, ({ type }) => {
        if (type === "sign-out") host.drop();
        else if (["dock", "owner", "wait", "gap"].includes(type)) this.#push();
      })
      .catch(() => host.drop());
    this.#renew();
  }

  /** Whatever it says, the page wants the state again, with new tickets. */
  receive(): void {
    this.#asksAgain = true;
    this.#push();
  }

  async close(): Promise<void> {
    if (this.#closed) return;
    this.#closed = true;
    this.#watcher.stop();
    this.#cancelRenewal?.();
    (await this.#listening)?.();
    await this.#queue;
    // The lease ends by itself if the store is away.
    await leaseDockPage(this.hub.core, this.ownerId, this.#id, 0).catch(() => {});
  }

  #renew(): void {
    this.#cancelRenewal = this.hub.core.clock.after(FRESH_TICKETS_MS, () => this.#renew());
    this.#enqueue(async () => {
      const { core } = this.hub;
      if ((await leaseDockPage(core, this.ownerId, this.#id)) > core.limits.pagesPerOwner) this.host.drop();
    });
    this.#push();
  }

  #push(): void {
    if (this.#pushQueued) return;
    this.#pushQueued = true;
    this.#enqueue(async () => {
      this.#pushQueued = false;
      this.host.send({ type: "state", state: await dockState(this.hub, this.ownerId, this.origin) });
      await this.#watcher.update(this.#asksAgain);
      this.#asksAgain = false;
      await new Promise<void>((resolve) => this.hub.core.clock.after(BETWEEN_STATES_MS, resolve));
    });
  }

  /** A page that may have missed something connects again. */
  #enqueue(step: () => Promise<void>): void {
    this.#queue = this.#queue.then(() => (this.#closed ? undefined : step())).catch(() => this.host.drop());
  }
}
