import * as z from "zod/mini";
import type { View } from "../../protocol/payloads.js";
import { sharesView } from "../access/permissions.js";
import { type CallContext, engineTool } from "../calls/call.js";
import { isoTime } from "../clock.js";
import { readPages } from "../pages/open-pages.js";
import { nextOfView } from "../pages/view-next.js";
import { focusOf } from "../pins/focus.js";
import { leaseTime } from "../storage/records.js";

async function currentView(context: CallContext): Promise<View | null> {
  const { core, ownerId, owner, permissions, filter } = context;
  if (!sharesView(owner, permissions)) return null;
  const { open, lastSeen } = await readPages(core, ownerId);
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
    const [view, focus] = await Promise.all([currentView(context), pin && focusOf(pin, context)]);
    if (focus) context.trace.targets = [focus];
    if (focus) return { value: { view, focus }, delivers: [context.grant] };
    const note = "Nothing is pinned. The person can drag your mark onto what they mean.";
    return { value: { view, focus: null, note } };
  },
});
