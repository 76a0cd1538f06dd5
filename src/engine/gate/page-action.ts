// An action goes to one page and to no other, under one id, by which the page runs it at most once.
import type { JsonObject } from "../../protocol/json.js";
import { requirePermitted } from "../access/permissions.js";
import { requireTargets } from "../activity/entries.js";
import type { CallContext } from "../calls/call.js";
import { askPage, frontPage, type PageChooser } from "../pages/ask-page.js";
import type { OpenPage } from "../pages/open-pages.js";
import type { Job, JobResult } from "./job.js";
import { rethrowWorded, worded } from "./page-failures.js";
import { riskOfAction } from "./policy.js";
import { RESULT_WITHHELD, rethrowUnread } from "./unread.js";

export async function prepareAction(context: CallContext, name: string, given: JsonObject): Promise<Job> {
  const { core, trace, callId: run } = context;
  Object.assign(trace, { tool: name, risk: riskOfAction(core.policy, name, null) });
  // The page can only raise the risk, so a write is refused before the page is asked anything.
  requirePermitted(context, trace.risk === "read" ? null : trace.risk);
  let page: OpenPage | undefined;
  const asking = { run, name, args: given, asksPerson: trace.risk === "destructive" };
  const prepared = await askPage(context, "prepare_action", asking, frontPage, {
    onAsk: (asked) => (page = asked),
  }).catch(rethrowWorded);
  const { description, args, targets, display } = prepared;
  const risk = (trace.risk = riskOfAction(core.policy, name, prepared.risk));
  requirePermitted(context, risk, prepared.risk);
  await requireTargets(context, targets);
  const samePage: PageChooser = (open) => open.filter(({ pageId }) => pageId === page?.pageId);

  async function runIt(admitted: CallContext): Promise<JobResult> {
    let sent = false;
    const {
      result = null,
      touched,
      undoable,
    } = await askPage(admitted, "run_action", { run, args }, samePage, {
      limitMs: core.limits.actionMs,
      onAsk: () => (sent = true),
      unanswered: () => worded(sent ? "outcome_unknown" : "left_screen"),
    })
      .catch((error: unknown) => rethrowUnread(admitted, error))
      .catch(rethrowWorded);
    if (undoable && risk !== "read") trace.undoHolder = page?.pageId;
    await requireTargets(admitted, touched);
    return { value: admitted.permissions.read ? result : RESULT_WITHHELD, touched: [...targets, ...touched] };
  }

  return {
    name,
    description,
    args,
    targets,
    display,
    risk,
    appUrl: page?.seen?.view?.app_url ?? null,
    hold: (holding) =>
      askPage(holding, "hold_action", { run }, samePage, {
        limitMs: Infinity,
        unanswered: () => worded("left_screen"),
      }).catch(rethrowWorded),
    run: runIt,
  };
}
