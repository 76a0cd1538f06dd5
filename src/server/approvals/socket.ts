// The approvals page's socket: the only way by which a decision reaches the engine from outside.
import * as z from "zod/mini";
import { type Core, decide, signedOutSince, watchApprovals } from "../../engine/index.js";
import type { ApprovalMessage } from "../../protocol/actions.js";
import { validate } from "../../protocol/validation.js";
import type { Peer, PeerHost } from "../page-sockets.js";
import type { Ticket } from "../tickets.js";
import { approvalCard, outcomeText, resultText } from "./markup.js";
import type { Strings } from "./strings.js";

const decisionSchema = z.object({ call: z.string().check(z.maxLength(64)), approved: z.boolean() });

export function connectApprover(
  core: Core,
  { ownerId, lastSignOut }: Ticket,
  strings: Strings,
  host: PeerHost,
): Peer {
  const approved = new Set<string>();

  function show(message: ApprovalMessage): void {
    if (message.type === "approval-ended") {
      if (message.outcome === "approved") approved.add(message.call);
      return host.send({ call: message.call, ending: outcomeText(message.outcome, strings) });
    }
    const { approval } = message;
    // Drawn only when the socket has room for it.
    const card = { toJSON: () => approvalCard(approval, strings) };
    host.send({ call: approval.call, expiresInMs: approval.expiresInMs, card, ending: strings.expired });
  }

  async function requireLogin(): Promise<void> {
    if (await signedOutSince(core, ownerId, lastSignOut)) throw new Error("Signed out");
  }

  const listening = [
    core.events.listen(ownerId, (event) => {
      if (event.type === "sign-out") host.drop();
      else if (event.type === "asked-call-ended" && approved.delete(event.call))
        host.send({ call: event.call, ...resultText(event, strings) });
    }),
    requireLogin().then(() => watchApprovals(core, ownerId, show)),
  ].map((starting) => starting.catch(host.drop));
  host.ready();

  return {
    receive(input) {
      requireLogin()
        .then(() =>
          decide(core, ownerId, { ...validate(decisionSchema, input, "invalid_message"), approver: ownerId }),
        )
        .catch(host.drop);
    },
    async close() {
      for (const stop of await Promise.all(listening)) stop?.();
    },
  };
}
