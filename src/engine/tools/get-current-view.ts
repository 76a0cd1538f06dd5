import * as z from "zod/mini";
import type { View } from "../../protocol/payloads.js";
import { sharesView } from "../access/permissions.js";
import { type CallContext, engineTool } from "../calls/call.js";
import { isoTime } from "../clock.js";
import { longPoll } from "../nodes/watch.js";
import { lastClosing, type Pages, readPages } from "../pages/open-pages.js";
import { nextOfView } from "../pages/view-next.js";
import { focusOf } from "../pins/focus.js";
import { leaseTime } from "../storage/records.js";

/** Within the time that a dock gives an app. */
const RETURN_PATIENCE_MS = 5_000;
const RECONNECTING =
  "The app has just restarted, and the person's page is connecting again. Ask again in a few seconds for the view.";
const NO_PIN = "Nothing is pinned. The person can drag your mark onto what they mean.";

const isReconnecting = ({ open }: Pages): boolean =>
  open.some(({ isReturning }) => isReturning) && !open.some(({ seen }) => seen);

async function settledPages(context: CallContext): Promise<Pages> {
  const { core, ownerId } = context;
  const look = (): Promise<Pages> => readPages(core, ownerId);
  const pages = await look();
  if (!isReconnecting(pages)) return pages;
  const patienceMs = Math.min(RETURN_PATIENCE_MS, lastClosing(core, pages.open) - core.clock.steady());
  return longPoll(core, context, patienceMs, look, (now) => !isReconnecting(now));
}

async function viewIn({ open, lastSeen }: Pages, context: CallContext): Promise<View | null> {
  const { core, filter } = context;
  const live = open.find(({ pageId, seen }) => seen && pageId === (context.pageId ?? pageId))?.seen;
  const seen = live ?? (context.pageId ? null : lastSeen);
  const view = seen?.view && (await filter.view(seen.view));
  if (!seen || !view) return null;
  const ageMs = Math.max(0, leaseTime(core) - seen.at);
  return {
    screen: view.screen,
    params: view.params,
    selection: view.selection,
    app_url: view.app_url,
    updated_at: isoTime(core.clock.now() - ageMs),
    age_seconds: Math.floor(ageMs / 1000),
    stale: !live,
    ...(await nextOfView(view, context)),
  };
}

export const getCurrentView = engineTool({
  name: "get_current_view",
  title: "See what the person is pointing at",
  description:
    'Call this first when the person says "this", "here" or "what I am looking at". Gives the screen that they are on ' +
    "(view) and the thing that they pinned for you (focus), as keys only. To read the pinned thing, call the tool " +
    "named in focus.next with focus.next_args.",
  risk: "read",
  input: z.object({}),
  whenUnavailable: { view: null, focus: null },

  async execute(_args, context) {
    const { pin } = context.grant;
    const pages = sharesView(context.owner, context.permissions) ? await settledPages(context) : null;
    const [view, focus] = await Promise.all([pages && viewIn(pages, context), pin && focusOf(pin, context)]);
    if (focus) context.trace.targets = [focus];
    const note = [pages && isReconnecting(pages) && RECONNECTING, !focus && NO_PIN].filter(Boolean).join(" ");
    const value = { view, focus, ...(note && { note }) };
    return focus ? { value, delivers: [context.grant] } : { value };
  },
});
