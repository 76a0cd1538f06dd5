import type { LinkedGrant } from "../../src/page/session.js";
import { nameOf } from "../shared/agent.js";
import { translator } from "../shared/translate.js";
import type { Notices } from "./notices.js";
import { pointingStrings } from "./strings.js";

/** Takes a pin away at the person's request, or with `drop` one of its things, and tells them how that went. */
export function unpin(
  host: Element,
  { id, agent, link }: LinkedGrant,
  notices: Notices,
  drop?: string,
): void {
  const done = drop
    ? undefined
    : translator(host, pointingStrings)("unpinned", { name: nameOf(host, agent) });
  void notices.attempt(link.request("unpin", { grantId: id, drop }), done);
}
