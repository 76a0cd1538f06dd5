// What is asked before each call, beyond the grant: the owner's account, and the agent's pace.
import { ApcError } from "../../protocol/errors.js";
import type { Caller } from "../agents/credentials.js";
import type { Core } from "../core.js";

export async function requireActiveAccount({ app }: Core, ownerId: string): Promise<void> {
  if (!app.isActive || (await app.isActive(ownerId))) return;
  throw new ApcError("account_inactive", "The person's account in this app is not active. Do not retry.");
}

export async function admitCall(core: Core, { ownerId, grantId }: Caller): Promise<void> {
  const retryAfterS = await core.calls.take(grantId);
  if (retryAfterS > 0) {
    throw new ApcError(
      "rate_limited",
      `An agent may make ${core.limits.callsPerMinute} calls a minute. Try again in ${retryAfterS} s.`,
      { retry_after_s: retryAfterS },
    );
  }
  await requireActiveAccount(core, ownerId);
}
