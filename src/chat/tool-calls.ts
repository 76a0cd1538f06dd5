// Takes a call that the model made through the engine, and stays with it until it has ended.
import type { Caller, CallOutcome, Engine } from "../engine/index.js";
import type { ChatCall } from "../protocol/chat.js";
import { WAIT_CEILING_S } from "../protocol/constants.js";
import type { JsonObject } from "../protocol/json.js";

export interface CallSetting {
  engine: Engine;
  caller: Caller;
  /** The page that the chat is in, and so the one that it sees and acts on. */
  pageId?: string;
  signal: AbortSignal;
}

/** Gives the outcome without the engine's hints on waiting for pins, which do not apply in a chat. */
export async function callToTheEnd(
  { engine, caller, pageId, signal }: CallSetting,
  tool: string,
  args: JsonObject,
  onStatus: (status: ChatCall["status"]) => void,
): Promise<CallOutcome> {
  let asked: string | undefined;
  const stopListening = await engine.core.events.listen(caller.ownerId, (event) => {
    if (event.type !== "approvals") return;
    const { message } = event;
    if (message.type === "approval-ended") {
      if (message.call === asked && message.outcome === "approved") onStatus("running");
    } else if (message.approval.grantId === caller.grantId && message.approval.call !== asked) {
      asked = message.approval.call;
      onStatus("waiting");
    }
  });

  /** An app's own tool may answer with any fields, so its id counts only if the gate has named it. */
  function openCallIn(outcome: CallOutcome): string | undefined {
    const answer: JsonObject = outcome.ok ? outcome.value : { ...outcome.failure };
    const id = answer.call_id;
    return typeof id === "string" && (tool === "call_action" || id === asked) ? id : undefined;
  }

  let open: string | undefined;
  try {
    let outcome = await engine.call(caller, { tool, args, pageId, signal });
    for (let id; (id = openCallIn(outcome));) {
      open = id;
      const waiting = { call_id: id, wait_s: WAIT_CEILING_S };
      outcome = await engine.call(caller, { tool: "get_call_result", args: waiting, signal });
    }
    if (!outcome.ok) return outcome;
    const { then, attention, ...value } = outcome.value;
    return { ...outcome, value };
  } finally {
    stopListening();
    // Nobody would hear its outcome any more, so it must not stay approvable.
    if ((open ??= asked)) engine.core.running.cancel(caller.grantId, open);
  }
}
