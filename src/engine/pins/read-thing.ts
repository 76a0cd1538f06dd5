// Reads one target for `read_target`: from the page that it was dropped on, or by the app's own tool.
import { ApcError } from "../../protocol/errors.js";
import type { JsonObject } from "../../protocol/json.js";
import type { Reading } from "../../protocol/messages.js";
import { type Target, targetKey } from "../../protocol/target.js";
import type { Pin } from "../agents/owner.js";
import type { Kind } from "../app.js";
import type { CallContext } from "../calls/call.js";
import { askPage, frontPage, type PageChooser } from "../pages/ask-page.js";
import type { SeenThing } from "./focus.js";

const HELD_NOTE = "This is no longer on screen. It is what the page showed when the person pinned it.";
const TRUNCATED_NOTE = "The content is long, and this is only its start. The person can pin a smaller piece.";

/** Another page may use the same key for something else, so only these may answer for a drop. */
function pagesOf({ pageId, drop }: NonNullable<Pin["note"]>): PageChooser {
  return (open) => {
    const candidates = [
      ...open.filter((page) => page.pageId === pageId),
      ...open.filter(({ holds }) => holds.includes(drop)),
      ...open.filter(({ shows }) => shows.includes(drop)),
    ];
    if (candidates.length > 0) return candidates;
    throw new ApcError(
      "page_closed",
      "The page that this was pinned on is closed. Ask the person to pin it again.",
    );
  };
}

const pageThatServesAnyMark: PageChooser = (open, asker) => {
  const [page] = frontPage(open, asker);
  if (page?.reads === "marked") return [page];
  throw new ApcError(
    "not_pinned",
    "You can read only your current pin. Call get_current_view to see what that is.",
  );
};

const isShielded = ({ scope, narrowing }: CallContext): boolean => scope !== null || !!narrowing?.pack;

/** What came straight from the screen, beside the data. */
function extrasOf({ selection, picture }: Partial<Reading>, context: CallContext): JsonObject {
  if (isShielded(context)) return {};
  return {
    ...(selection && { selection }),
    ...(typeof picture === "string" ? { picture_note: picture } : picture && { picture }),
  };
}

function answerOf(target: Target, reading: Reading, context: CallContext): JsonObject {
  const { data = null, source, held, truncated } = reading;
  if (isShielded(context) && source !== "resolver")
    throw new ApcError(
      "permission_denied",
      "An agent with a scope or a pack cannot read straight from the page.",
    );
  const note = [held && HELD_NOTE, truncated && TRUNCATED_NOTE].filter(Boolean).join(" ");
  return {
    target,
    data,
    ...extrasOf(reading, context),
    ...(held && { held }),
    ...(truncated && { truncated }),
    ...(note && { note }),
  };
}

export async function readUnpinned(target: Target, context: CallContext): Promise<JsonObject> {
  return answerOf(
    target,
    await askPage(context, "read_target", { target, drop: null }, pageThatServesAnyMark),
    context,
  );
}

export async function readFromPage(
  { thing, target }: SeenThing,
  imageLength: number,
  context: CallContext,
): Promise<JsonObject> {
  const reading = await askPage(
    context,
    "read_target",
    { target, drop: thing.drop, imageLength },
    pagesOf(thing),
  );
  // What the tab held is the whole of what was pinned, which is more than a trimmed focus names.
  if (reading.held && targetKey(target) !== targetKey(thing.target))
    throw new ApcError("target_gone", "That is no longer on screen. Ask the person to pin it again.");
  return answerOf(target, reading, context);
}

/** The tool's call passes every check of its own. A failure names that call, for the agent to make itself. */
export async function readByTool(
  kind: Kind,
  { thing, target }: SeenThing,
  imageLength: number,
  context: CallContext,
): Promise<JsonObject> {
  const { tool, args } = await kind.read(target, context.filter.asker);
  const wanted = { target, drop: thing.drop, imageLength, extrasOnly: true };
  const [outcome, extras] = await Promise.all([
    context.callTool(tool, args),
    thing.extras && !isShielded(context)
      ? askPage(context, "read_target", wanted, pagesOf(thing)).catch(() => ({
          picture: "The page that had its words or picture did not answer.",
        }))
      : {},
  ]);
  if (outcome.ok) return { target, data: outcome.value, ...extrasOf(extras, context) };
  const { error, message, ...details } = outcome.failure;
  throw new ApcError(error, message, { ...details, next: tool, next_args: args });
}

/** The person's note, or a word on why it is missing. */
export async function readNote(
  { note }: Pin,
  context: CallContext,
): Promise<{ text?: string; problem?: string }> {
  if (!note) return {};
  try {
    return await askPage(context, "read_note", { note: note.drop }, pagesOf(note));
  } catch (error) {
    if (!(error instanceof ApcError)) throw error;
    return {
      problem:
        "The person wrote a note with this, but the tab that held it is closed. Ask them what it said.",
    };
  }
}
