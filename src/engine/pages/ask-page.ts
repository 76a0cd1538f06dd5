import type { Narrowing } from "../../protocol/control.js";
import { ApcError } from "../../protocol/errors.js";
import { pageResultSchemas } from "../../protocol/message-schemas.js";
import type { PageCall, PageResult, PageToolName, PageTools } from "../../protocol/messages.js";
import { validate } from "../../protocol/validation.js";
import type { Asker } from "../app.js";
import type { Core } from "../core.js";
import { finalised } from "../errors.js";
import { askHolder } from "../nodes/ask-holder.js";
import type { EventOf, OwnerEvent } from "../nodes/events.js";
import { watching } from "../nodes/watch.js";
import { newId } from "../secrets.js";
import { lastClosing, leavePage, type OpenPage, readPages } from "./open-pages.js";

/** On whose behalf a page is asked. */
export interface PageAsker extends Asker {
  core: Core;
  narrowing?: Narrowing;
  /** The page that the agent itself is in, as the chat's is. */
  pageId?: string;
  signal?: AbortSignal;
}

/** Gives the pages that may answer, best first, or throws the reason why none may. */
export type PageChooser = (open: OpenPage[], asker: PageAsker) => OpenPage[];

/** The agent's own page. Without one, the page that the person saw last, or its successor while they follow a link. */
export const frontPage: PageChooser = (open, asker) =>
  asker.pageId ? onlyPage(asker.pageId)(open, asker) : open.slice(0, 1);

export function onlyPage(id: string | null): PageChooser {
  return (open) => open.filter(({ pageId }) => pageId === id);
}

export interface AskOptions {
  /** In place of the limit on a page's answer. */
  limitMs?: number;
  /** Hears of each page that the call is sent to. */
  onAsk?(page: OpenPage): void;
  /** The error for a page that closed or stayed silent, in place of the usual two. */
  unanswered?(): ApcError;
}

const PAGE_CLOSED = new ApcError(
  "page_closed",
  "No page of the app is open. Ask the person to open it, then try again.",
);
const PAGE_TIMEOUT = new ApcError(
  "page_timeout",
  "The page did not answer in time. Try once more, then tell the person.",
);

/** A page that has been silent for this long may be slow, or its node may be gone. */
const PROBE_AFTER_MS = 1_000;
const PROBE_ANSWER_MS = 2_000;

/**
 * The pages of a node that died stay listed until their lease ends, and would hold up every call to them.
 * So, unless stopped soon, this asks whether any node holds `connection`, and counts it as dropped if none does.
 */
function probeIfSilent(core: Core, ownerId: string, connection: string): () => void {
  let probing: AbortController | undefined;

  async function probe({ signal }: AbortController): Promise<void> {
    const reply = await askHolder(
      core,
      { ownerId, signal },
      {
        event: { type: "probe", connection },
        // After a gap the answer may have been missed, so the connection gets the benefit of the doubt.
        isReply: (event): event is EventOf<"gap" | "held"> =>
          event.type === "gap" || (event.type === "held" && event.connection === connection),
        silenceMs: PROBE_ANSWER_MS,
      },
    );
    if (!reply) await leavePage(core, ownerId, connection);
  }

  const cancelTimer = core.clock.after(
    PROBE_AFTER_MS,
    () => void probe((probing = new AbortController())).catch(() => {}),
  );
  return () => (probing ? probing.abort() : cancelTimer());
}

/** After a restart, the page that may answer can be one that is not back yet. */
function candidatesAmong(open: OpenPage[], choose: PageChooser, context: PageAsker): OpenPage[] {
  const returning = open.filter(
    ({ isReturning, pageId }) => isReturning && pageId === (context.pageId ?? pageId),
  );
  try {
    const chosen = open.length > 0 ? choose(open, context) : [];
    return chosen.length > 0 ? chosen : returning;
  } catch (error) {
    if (returning.length === 0) throw error;
    return returning;
  }
}

/**
 * Has a page answer, on whichever node holds its connection. If that connection drops, the call is sent
 * again to whichever page is chosen then. A page that is still at work when the call ends is told to stop.
 */
export async function askPage<Name extends PageToolName>(
  context: PageAsker,
  tool: Name,
  args: PageTools[Name][0],
  choose: PageChooser,
  { limitMs = context.core.limits.pageAnswerMs, onAsk, unanswered }: AskOptions = {},
): Promise<PageTools[Name][1]> {
  const { core, ownerId, grantId, scope, narrowing, signal } = context;
  const call = { type: "call", call: newId("call"), tool, grantId, scope, narrowing, args } as PageCall;
  const deadline = core.clock.steady() + limitMs;
  let asked: string | undefined;
  let answer: PageResult | undefined;
  let stopProbing: (() => void) | undefined;

  const takeAnswer = (event: OwnerEvent): boolean => {
    if (event.type !== "result" || event.result.call !== call.call || event.connection !== asked)
      return false;
    answer = event.result;
    return true;
  };

  async function send(page: OpenPage | undefined): Promise<void> {
    stopProbing?.();
    asked = page?.connection ?? undefined;
    if (!page || !asked) return;
    stopProbing = probeIfSilent(core, ownerId, asked);
    onAsk?.(page);
    await core.events.publish(ownerId, { type: "call", connection: asked, call });
  }

  const { value, failure } = await watching(core, context, takeAnswer, async (nextChange) => {
    while (!answer) {
      signal?.throwIfAborted();
      if (core.clock.steady() >= deadline) throw unanswered?.() ?? PAGE_TIMEOUT;
      const { open } = await readPages(core, ownerId);
      if (answer) break;
      const candidates = candidatesAmong(open, choose, context);
      if (candidates.length === 0) throw unanswered?.() ?? PAGE_CLOSED;
      if (!candidates.some(({ connection }) => connection === asked)) {
        await send(candidates.find(({ connection }) => connection !== null));
      }
      await nextChange(Math.min(deadline, lastClosing(core, candidates)));
    }
    return answer;
  }).finally(() => {
    stopProbing?.();
    if (asked && !answer)
      void core.events.publish(ownerId, { type: "to-pages", message: { type: "cancel", call: call.call } });
  });
  if (failure) throw finalised(new ApcError(failure.error, failure.message));
  return validate(pageResultSchemas[tool], value, "invalid_page_answer") as PageTools[Name][1];
}
