// An app hands the hub a grant, which waits for the code; and on later drops asks whether it still stands.
import { newSecret } from "../../engine/index.js";
import { PAIRING_CODE_ATTEMPTS, PAIRING_CODE_MS } from "../../protocol/dock.js";
import type { Hub } from "../hub.js";
import { dismissEndings, giveBack, hasEnded, type Pairing } from "../record.js";
import { refusal } from "../refusals.js";
import { appIdOf } from "../trust.js";
import { type DropTicket, useOfDrop } from "./tickets.js";

type Parts = Pick<Hub, "docks" | "keys" | "trust">;

const APPS_PER_DOCK = 20;

export interface PairingOffer extends Pick<
  Pairing,
  "kind" | "agent" | "origin" | "name" | "page" | "arrivalUrl"
> {
  /** What reaches the grant: for `mcp`, its URL. */
  secret: string;
  code: string;
  /** The owner has accepted the warning on the way here. */
  warned: boolean;
}

type AppOfAgent = Pick<Pairing, "agent" | "origin">;

export const isSameApp = (one: AppOfAgent, other: AppOfAgent): boolean =>
  one.agent === other.agent && one.origin === other.origin;

/** Gives the pairing's id. One that is made already stays until the code of the new one is typed. */
export async function offerPairing(hub: Parts, ownerId: string, offer: PairingOffer): Promise<string> {
  const { secret, code, warned, ...app } = offer;
  const { keys } = hub;
  const id = newSecret();
  const appId = appIdOf(app.origin);
  await hub.docks.edit(ownerId, (dock, now) => {
    giveBack(dock, now, (held) => isSameApp(app, held) && (held.status === "pending" || hasEnded(held)));
    const others = dock.pairings.filter((held) => !hasEnded(held) && !isSameApp(app, held));
    if (others.length >= APPS_PER_DOCK) throw refusal("too_many_apps");
    if (others.some((held) => held.appId === appId && held.origin !== app.origin))
      throw refusal("app_id_taken");
    // What has ended counts against no limit, so only the latest are remembered.
    const forgotten = dock.pairings.filter(hasEnded).slice(0, -APPS_PER_DOCK);
    giveBack(dock, now, (held) => forgotten.includes(held));
    dismissEndings(dock, app);
    dock.pairings.push({
      ...app,
      id,
      appId,
      status: "pending",
      sealed: keys.seal(secret),
      signature: keys.sign(secret),
      code: { signature: keys.sign(id, code), attemptsLeft: PAIRING_CODE_ATTEMPTS, warned },
      until: now + PAIRING_CODE_MS,
      droppedAt: now,
      idle: false,
      pin: null,
    });
  });
  return id;
}

/** Spends the ticket only if the pairing stands, so that the app can ask to connect with it otherwise. */
export function confirmDrop(hub: Parts, drop: DropTicket, secret: string): Promise<"pending" | "paired"> {
  const signature = hub.keys.sign(secret);
  return hub.docks.edit(drop.ownerId, (dock, now) => {
    const use = useOfDrop(dock, now, drop);
    const pairing = dock.pairings.find((held) => held.agent === drop.agent && held.signature === signature);
    if (!pairing || hasEnded(pairing)) throw refusal("not_paired");
    hub.trust.requireAllowed(pairing.origin);
    use.spent = true;
    Object.assign(pairing, { droppedAt: now, idle: false });
    return pairing.status === "paired" ? "paired" : "pending";
  });
}
