// The owner's say on a pairing, and the introduction that follows the right code.
import { readPairingCode } from "../../protocol/dock.js";
import { ApcError } from "../../protocol/errors.js";
import { findAgent } from "../agents.js";
import { refreshTools } from "../apps/tool-lists.js";
import type { Docks } from "../docks.js";
import type { Hub } from "../hub.js";
import { type Dock, findPairing, giveBack, hasEnded, INTRODUCTION_MS, type Pairing } from "../record.js";
import { refusal } from "../refusals.js";
import { noteUnpaired } from "../unpaired.js";
import { needsWarning } from "./connect.js";
import { isSameApp } from "./pair.js";

type Parts = Pick<Hub, "core" | "docks" | "keys" | "trust" | "apps">;

/** By when the first try has failed, or its node has died. */
const FIRST_RETRY_MS = 15_000;

function requirePairing(dock: Dock, pairingId: string): Pairing {
  const pairing = findPairing(dock, pairingId);
  if (!pairing) throw refusal("unknown_pairing");
  return pairing;
}

/** The first word that the app hears from the hub on its grant. */
export async function connectToApp(hub: Parts, ownerId: string, pairing: Pairing): Promise<void> {
  const agent = await findAgent(hub.core, ownerId, pairing.agent);
  if (!agent) return;
  await hub.apps.use(agent, pairing, async (client) => client.open?.());
  // An app may serve its tools a moment later, and the agent can ask for them then.
  await refreshTools(hub, agent, pairing).catch(() => {});
  await hub.docks.editPairing(ownerId, pairing.id, (held) => {
    if (held.status === "connecting")
      Object.assign(held, {
        status: "paired",
        pairedAt: hub.docks.clock.now(),
        until: undefined,
        retry: undefined,
      });
  });
}

export interface CodeEntry {
  pairing: string;
  code?: string;
  acceptWarning?: boolean;
}

export async function enterCode(hub: Parts, ownerId: string, entry: CodeEntry): Promise<void> {
  // A wrong code is returned and not thrown, since its count must be written.
  const outcome = await hub.docks.edit(ownerId, (dock, now) => {
    const pairing = requirePairing(dock, entry.pairing);
    const { code, origin } = pairing;
    if (hasEnded(pairing)) throw refusal("pairing_ended");
    if (!code) throw refusal(pairing.status === "paired" ? "unknown_pairing" : "pairing_in_progress");
    hub.trust.requireAllowed(origin);
    const unwarned = needsWarning(hub.trust, dock, pairing);
    if (unwarned && !code.warned && !entry.acceptWarning) throw refusal("warning_required");
    if (!entry.code?.trim()) throw refusal("pairing_code_required");
    const typed = readPairingCode(entry.code);
    if (!typed) throw refusal("invalid_pairing_code");

    if (!hub.keys.verify(code.signature, pairing.id, typed)) {
      if (--code.attemptsLeft > 0) return refusal("wrong_pairing_code", { attempts_left: code.attemptsLeft });
      giveBack(dock, now, (held) => held === pairing);
      return refusal("pairing_code_refused");
    }
    giveBack(dock, now, (held) => held !== pairing && isSameApp(pairing, held));
    if (unwarned) dock.accepted.push(origin);
    const retry = { tries: 0, dueAt: now + FIRST_RETRY_MS };
    return Object.assign(pairing, {
      status: "connecting",
      code: undefined,
      until: now + INTRODUCTION_MS,
      retry,
    });
  });
  if (outcome instanceof ApcError) throw outcome;
  await connectToApp(hub, ownerId, outcome);
}

export async function unpair(docks: Docks, ownerId: string, pairingId: string): Promise<void> {
  await docks.edit(ownerId, (dock, now) => {
    const pairing = requirePairing(dock, pairingId);
    dock.accepted = dock.accepted.filter((origin) => origin !== pairing.origin);
    giveBack(dock, now, (held) => held === pairing);
  });
  await noteUnpaired(docks.core, pairingId);
}
