// Grants for tokens that the app's own OAuth verifies. One authorization is one grant, whichever token shows it.
import type { GrantPath } from "../../protocol/messages.js";
import type { Core } from "../core.js";
import { digest } from "../secrets.js";
import { addAgent, newGrant, requireScope } from "./agents.js";
import { authenticateCredential, type Authentication, claimCredential } from "./credentials.js";

export interface Authorization {
  ownerId: string;
  /** Names the person's consent: the same after each refresh, and new each time that they consent. */
  id: string;
  /** The client's registered name. */
  name?: string;
  /** One of the app's APC scopes. It is fixed when the authorization is first used. */
  scope?: string;
}

/** Finds the authorization's grant, or makes it on first use. A revoked one stays revoked. */
export async function authenticateAuthorization(
  core: Core,
  { ownerId, id, name, scope }: Authorization,
  host: string,
  path?: GrantPath,
): Promise<Authentication> {
  // No secret has brackets in it, so none can stand for this.
  const credential = digest(JSON.stringify([ownerId, id]));
  const known = await authenticateCredential(core, credential, host);
  if (known.status !== "unknown") return known;

  await requireScope(core, ownerId, scope);
  const grant = newGrant(core, credential, { scope, path });
  // First requests may race, and all take the id of the one that stored the credential.
  const grantId = await claimCredential(core, ownerId, grant);
  if (grantId) await addAgent(core, ownerId, { ...grant, id: grantId }, { name });
  return authenticateCredential(core, credential, host);
}
