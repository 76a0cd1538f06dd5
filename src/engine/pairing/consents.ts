// An owner has one open consent, and one handshake with the hub, for each agent of each dock.
import { customAlphabet } from "nanoid";
import { HUB_CALL_MS, PAIRING_CODE_ALPHABET, PAIRING_CODE_LENGTH } from "../../protocol/dock.js";
import { ApcError } from "../../protocol/errors.js";
import type { DockAgentRef } from "../agents/owner.js";
import { hasLapsed } from "../clock.js";
import type { Core } from "../core.js";
import { digest, newId, newSecret } from "../secrets.js";
import { updateRecord } from "../storage/records.js";
import { dockKey } from "./states.js";

const CONSENT_MS = 120_000;
/** Frees the lock of a node that died in mid-handshake. A drop may confirm twice and then ask. */
const LOCK_MS = 3 * HUB_CALL_MS;

export const IN_PROGRESS = new ApcError(
  "pairing_in_progress",
  "This agent is being paired already. Wait a moment, and try again.",
);
export const CONSENT_EXPIRED = new ApcError(
  "consent_expired",
  "That request has lapsed or was replaced. Try again.",
);

interface Consent {
  nonceDigest: string;
  code: string;
  until: number;
}

export const newPairingCode = customAlphabet(PAIRING_CODE_ALPHABET, PAIRING_CODE_LENGTH);

const keyOf = (kind: string, ownerId: string, agent: DockAgentRef): string =>
  `${kind}:${dockKey(agent)}:${ownerId}`;

/** Replaces any earlier one. */
export async function openConsent(
  core: Core,
  ownerId: string,
  agent: DockAgentRef,
): Promise<{ nonce: string; code: string }> {
  const [nonce, code] = [newSecret(), newPairingCode()];
  const consent: Consent = { nonceDigest: digest(nonce), code, until: core.clock.now() + CONSENT_MS };
  await updateRecord(core.store.records, keyOf("consent", ownerId, agent), () => consent, {
    ttlMs: CONSENT_MS,
  });
  return { nonce, code };
}

/** Gives the consent's code, once. */
export async function spendConsent(
  core: Core,
  ownerId: string,
  agent: DockAgentRef,
  nonce: string,
): Promise<string> {
  let code = "";
  await updateRecord<Consent>(core.store.records, keyOf("consent", ownerId, agent), (stored) => {
    if (stored?.nonceDigest !== digest(nonce) || hasLapsed(stored.until, CONSENT_MS, core.clock.now()))
      throw CONSENT_EXPIRED;
    ({ code } = stored);
    return null;
  });
  return code;
}

/** Runs `handshake` unless one is under way, on any node. A second is refused, never made to wait. */
export async function withPairingLock<Result>(
  core: Core,
  ownerId: string,
  agent: DockAgentRef,
  handshake: () => Promise<Result>,
): Promise<Result> {
  const { leases } = core.store;
  const key = keyOf("exchange", ownerId, agent);
  const mine = JSON.stringify(newId("ex"));
  if (!(await leases.swap(key, null, mine, { ttlMs: LOCK_MS }))) throw IN_PROGRESS;
  try {
    return await handshake();
  } finally {
    await leases.swap(key, mine, null);
  }
}
