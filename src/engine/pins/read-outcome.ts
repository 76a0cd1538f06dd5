// Whether an agent got what its pin names. Having the key is not having read it, and the person is shown which.
import { canonicalJson, field } from "../../protocol/json.js";
import { findGrant } from "../agents/owner.js";
import { editOwner } from "../agents/owner-record.js";
import type { CallContext, CallRequest } from "../calls/call.js";
import { focusOf } from "./focus.js";

/** Notes how a call ended, if it was the one that the focus names as `next`. Nothing here may fail that call. */
export async function noteReadOutcome(
  context: CallContext,
  { tool, args, isNested }: CallRequest,
  failed: boolean,
): Promise<void> {
  const { core, ownerId, grantId, grant } = context;
  const { pin } = grant;
  if (!pin || isNested || !!pin.failed === failed) return;
  const focus = await focusOf(pin, context).catch(() => null);
  const isAsNamed = ([name, value]: [string, unknown]): boolean =>
    canonicalJson(field(args, name)) === canonicalJson(value);
  if (focus?.next !== tool || !Object.entries(focus.next_args).every(isAsNamed)) return;
  await editOwner(core, ownerId, (owner) => {
    const now = findGrant(owner, grantId)?.grant.pin;
    if (now?.pinnedAt === pin.pinnedAt) now.failed = failed || undefined;
  }).catch((error: unknown) => core.onFault(error, "marking a pin"));
}
