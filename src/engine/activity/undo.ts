// An undo is held by the node or the page that made the write. Any of the owner's pages reaches it by events.
import type { ControlRequests, Undoable } from "../../protocol/control.js";
import { ApcError } from "../../protocol/errors.js";
import { UNDO_EXPIRED, UNDO_MS, Undos } from "../../protocol/undos.js";
import type { CallContext } from "../calls/call.js";
import { isoTime } from "../clock.js";
import type { Core } from "../core.js";
import { failureOf } from "../errors.js";
import { askHolder } from "../nodes/ask-holder.js";
import type { EventOf, OwnerEvent } from "../nodes/events.js";
import { askPage, onlyPage } from "../pages/ask-page.js";
import { newId } from "../secrets.js";

/** How long the holder has to say that it is there. */
const HOLDER_ANSWER_MS = 3_000;
const UNDO_SILENT = new ApcError(
  "outcome_unknown",
  "The undo began and did not report back. Check whether it worked.",
);

async function serve(
  core: Core,
  ownerId: string,
  { ask }: EventOf<"undo">,
  run: () => Promise<unknown>,
): Promise<void> {
  await core.events.publish(ownerId, { type: "undoing", ask });
  const failure = await run().then(
    () => undefined,
    (error: unknown) => failureOf(core, error, "an undo"),
  );
  await core.events.publish(ownerId, { type: "undo-ended", ask, failure });
}

/** For the connection of the page that `asked` names. */
export function servePageUndo(core: Core, ownerId: string, asked: EventOf<"undo">): Promise<void> {
  const asker = { core, ownerId, grantId: asked.grantId, scope: null };
  const options = { unanswered: () => UNDO_SILENT };
  return serve(core, ownerId, asked, () =>
    askPage(asker, "undo_action", { run: asked.id }, onlyPage(asked.page), options),
  );
}

/** For the connection of the page that `asked` names. */
export async function tellPageUndos(
  core: Core,
  ownerId: string,
  asked: EventOf<"undos-wanted">,
): Promise<void> {
  const asker = { core, ownerId, grantId: asked.grantId, scope: null };
  const ids = await askPage(asker, "find_undos", { runs: asked.ids }, onlyPage(asked.page)).catch(() => []);
  await core.events.publish(ownerId, { type: "undos-held", ask: asked.ask, ids });
}

/** Which of these undos could be run now. A holder that has gone is known only by its silence. */
export async function findUndos(
  core: Core,
  ownerId: string,
  { grantId, page, ids }: ControlRequests["find-undos"][0],
): Promise<string[]> {
  const ask = newId("undo");
  const found = new Set<string>();
  function isLastReply(event: OwnerEvent): event is EventOf<"undos-held"> {
    if (event.type !== "undos-held" || event.ask !== ask) return false;
    for (const id of event.ids) found.add(id);
    // Each of several nodes may hold some.
    return page !== null || ids.every((id) => found.has(id));
  }
  await askHolder(
    core,
    { ownerId },
    {
      event: { type: "undos-wanted", ask, ids, page, grantId },
      isReply: isLastReply,
      silenceMs: HOLDER_ANSWER_MS,
    },
  );
  return [...found];
}

export function forgetUndos({ heldUndos }: Core, ownerId: string): void {
  const held = heldUndos.get(ownerId);
  heldUndos.delete(ownerId);
  held?.cancelTimer?.();
  held?.listening.then((stop) => stop()).catch(() => {});
}

/** Keeps a server tool's undo. The write has happened, so a failure here costs only the button. */
export async function keepUndo(
  { core, ownerId, callId, trace }: CallContext,
  undoable: Undoable,
): Promise<void> {
  let held = core.heldUndos.get(ownerId);
  if (!held) {
    const undos = new Undos();
    const listening = core.events.listen(ownerId, (event) => {
      if (event.type === "undo" && undos.has(event.id))
        void serve(core, ownerId, event, () => undos.run(event.id));
      if (event.type === "undos-wanted" && event.page === null) {
        const ids = event.ids.filter((id) => undos.has(id));
        void core.events.publish(ownerId, { type: "undos-held", ask: event.ask, ids });
      }
    });
    listening.catch(() => forgetUndos(core, ownerId));
    core.heldUndos.set(ownerId, (held = { undos, listening }));
  }
  held.cancelTimer?.();
  held.cancelTimer = core.clock.after(UNDO_MS, () => forgetUndos(core, ownerId));
  try {
    await Promise.all([held.undos.keep(callId, undoable), held.listening]);
    trace.undoHolder = null;
  } catch (error) {
    core.onFault(error, "keeping an undo");
  }
}

/** `inPage` runs it in place of the page that made the write. */
export async function undoEntry(
  core: Core,
  ownerId: string,
  seq: number,
  mayActFor: (grantId: string) => boolean,
  inPage?: string,
): Promise<void> {
  const [entry] = (await core.activity.read(ownerId, { after: seq - 1, before: seq + 1 })).entries;
  if (!entry?.undo || !mayActFor(entry.grantId) || Date.parse(entry.undo.until) <= core.clock.now())
    throw UNDO_EXPIRED;
  const { grantId, agent, tool, targets, count, undo } = entry;
  const ask = newId("undo");
  const reply = await askHolder(
    core,
    { ownerId },
    {
      event: { type: "undo", ask, id: undo.id, page: inPage ?? undo.page, grantId },
      isReply: (event): event is EventOf<"undoing" | "undo-ended"> =>
        event.type !== "undo" && "ask" in event && event.ask === ask,
      silenceMs: HOLDER_ANSWER_MS,
      last: { is: ({ type }) => type === "undo-ended", withinMs: core.limits.actionMs },
    },
  );
  if (reply?.type !== "undo-ended") throw reply ? UNDO_SILENT : UNDO_EXPIRED;
  if (reply.failure) throw new ApcError(reply.failure.error, reply.failure.message);
  const at = isoTime(core.clock.now());
  core.activity.note(ownerId, {
    at,
    grantId,
    agent,
    tool,
    kind: "undo",
    outcome: "ok",
    targets,
    count,
    undoes: seq,
  });
  await core.activity.flush(ownerId);
}
