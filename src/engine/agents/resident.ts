// The agent whose model the host runs. An owner has at most one.
import { ApcError } from "../../protocol/errors.js";
import type { Core } from "../core.js";
import { digest, newSecret } from "../secrets.js";
import { addAgent, newGrant } from "./agents.js";
import { authenticateCredential, type Caller, renewCredential } from "./credentials.js";
import { type Grant, residentGrant } from "./owner.js";
import { readOwner } from "./owner-record.js";

export const NO_MODEL = new ApcError("no_model", "This app has no model to chat with.");

/** Gives the owner's resident grant, and makes it if there is none. */
export async function ensureResident(core: Core, ownerId: string, name?: string): Promise<Grant> {
  if (!core.app.chat) throw NO_MODEL;
  const known = residentGrant(await readOwner(core, ownerId));
  if (known) return known;
  // The secret is dropped at once, so no client can ever act as this agent.
  const grant = newGrant(core, digest(newSecret()), { path: "resident" });
  grant.connectedAt = grant.createdAt;
  await renewCredential(core, ownerId, grant);
  await addAgent(core, ownerId, grant, { name });
  return residentGrant(await readOwner(core, ownerId)) ?? grant;
}

/** Only for a host that has made sure who `ownerId` is. */
export async function residentCaller(core: Core, ownerId: string, host: string): Promise<Caller | undefined> {
  const grant = residentGrant(await readOwner(core, ownerId));
  const found = grant && (await authenticateCredential(core, grant.credential, host));
  return found?.status === "valid" ? found.caller : undefined;
}
