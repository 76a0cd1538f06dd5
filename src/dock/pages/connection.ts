// A paired page's socket. The engine's owner may have more agents on that origin, paired in another
// browser, so the page hears of and acts on only those whose tokens it has shown.
import type { PageConnection } from "../../engine/index.js";
import type { Failure } from "../../protocol/errors.js";
import { isJsonObject } from "../../protocol/json.js";
import type { BackendMessage, OwnerState } from "../../protocol/messages.js";
import { HttpError } from "../../server/http.js";
import type { Peer, PeerHost } from "../../server/page-sockets.js";
import type { Ticket } from "../../server/tickets.js";
import type { Docks } from "../docks.js";
import type { Hub } from "../hub.js";
import { markEnded, type Pairing } from "../record.js";
import { coreOf } from "./policy.js";
import { grantOf } from "./tokens.js";

type Parts = Pick<Hub, "services" | "docks" | "keys" | "pagePolicy" | "background">;

const NOT_HELD: Failure = {
  error: "unknown_agent",
  message: "You have no such agent. It may have been revoked.",
};
const NOT_HERE: Failure = { error: "page_closed", message: "The page that you are paired with is not open." };

export function onlyGrants(state: OwnerState, isHeld: (grantId: string) => boolean): OwnerState {
  return { ...state, agents: state.agents.filter(({ grants }) => grants.some(({ id }) => isHeld(id))) };
}

function grantIn(message: BackendMessage): string | undefined {
  if (message.type === "presence") return message.event.grant_id;
  if (message.type === "approval") return message.approval.grantId;
  return "grantId" in message ? message.grantId : undefined;
}

class PairedPage implements Peer {
  /** By their grants' ids. */
  readonly #held: Map<string, Pairing>;
  readonly #page: PageConnection;

  constructor(
    private readonly hub: Parts,
    private readonly dockOwnerId: string,
    pairings: [Pairing, ...Pairing[]],
    private readonly host: PeerHost,
  ) {
    const [first] = pairings;
    this.#held = new Map(pairings.map((pairing) => [grantOf(hub.keys, pairing).grantId, pairing]));
    const identity = {
      ownerId: grantOf(hub.keys, first).ownerId,
      origin: first.origin,
      dockOnly: true,
      mcpUrl: () => "",
      mayActFor: (grantId: string) => this.#held.has(grantId),
    };
    this.#page = hub.services.engine.connectPage(
      { ...identity, drop: host.drop, send: (message) => this.#send(message) },
      coreOf(hub, first),
    );
  }

  receive(input: unknown): void {
    if (this.#held.size === 0) return;
    const { id, grantId } = isJsonObject(input) ? input : {};
    if (typeof grantId === "string" && !this.#held.has(grantId))
      return this.host.send({ type: "reply", id, failure: NOT_HELD });
    this.#page.receive(input);
  }

  close(): Promise<void> {
    return this.#page.close();
  }

  #send(message: BackendMessage): void {
    const grantId = grantIn(message);
    if (grantId !== undefined && !this.#held.has(grantId)) {
      if (message.type === "call")
        this.#page.receive({ type: "result", call: message.call, failure: NOT_HERE });
    } else if (message.type === "state") {
      this.#sendState(message.state);
    } else {
      this.host.send(message);
    }
  }

  #sendState(whole: OwnerState): void {
    const { hub, host } = this;
    const state = onlyGrants(whole, (grantId) => this.#held.has(grantId));
    for (const [grantId, { id }] of this.#held) {
      if (state.agents.some(({ grants }) => grants.some((grant) => grant.id === grantId))) continue;
      this.#held.delete(grantId);
      hub.background(markRevoked(hub.docks, this.dockOwnerId, id), "ending a page's pairing");
    }
    host.send({ type: "state", state });
    // After the reply that this state may confirm.
    if (this.#held.size === 0) setImmediate(host.drop);
  }
}

export function markRevoked(docks: Docks, ownerId: string, pairingId: string): Promise<unknown> {
  return docks.editPairing(ownerId, pairingId, (held) => markEnded(held, "revoked"));
}

/** A pairing may have ended since the ticket was given. */
export async function admitPage(
  hub: Parts,
  { ownerId, guestOf = [] }: Ticket,
): Promise<(host: PeerHost) => Peer> {
  const { pairings } = await hub.docks.read(ownerId);
  const [first, ...rest] = pairings.filter(({ id, status }) => guestOf.includes(id) && status === "paired");
  if (!first) throw new HttpError(403, "not_paired", "This page is no longer paired.");
  return (host) => new PairedPage(hub, ownerId, [first, ...rest], host);
}
