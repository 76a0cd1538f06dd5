import { setMaxListeners } from "node:events";
import * as z from "zod/mini";
import { type EngineTool, engineTool } from "../../engine/index.js";
import type { JsonObject } from "../../protocol/json.js";
import { type AppAnswer, askApp } from "../apps/ask.js";
import { focusForAgent, nextCall } from "../apps/next-call.js";
import { checkView, marksOf } from "../apps/reports.js";
import { isBelieved } from "../apps/tool-lists.js";
import type { Hub } from "../hub.js";
import type { Pairing } from "../record.js";
import { askAll, failureIn } from "./ask-all.js";
import { agentOf, appPins, appsOf } from "./pins.js";

type Parts = Pick<Hub, "core" | "docks" | "trust" | "apps">;

export const NO_APPS = "No app is paired yet. The person can drag your pet from their dock onto an app.";
const NO_PIN = "Nothing is pinned. The person can drag your pet from their dock onto what they mean.";
const LATE_ANSWER_MS = 10_000;

async function viewEntry(
  hub: Parts,
  pairing: Pairing,
  answer?: PromiseSettledResult<AppAnswer>,
): Promise<JsonObject> {
  const entry = { ...marksOf(hub.trust, pairing), view: null };
  if (answer?.status !== "fulfilled") return { ...failureIn(hub.core, answer), ...entry };
  const { isError, idle, value } = answer.value;
  if (idle) return { ...entry, idle };
  if (isError && value?.error === "pairing")
    return { ...entry, error: "pairing", message: "The person has not finished pairing." };
  if (isError) return { ...entry, error: "app_unreachable", message: "The app refused to give its view." };
  const view = checkView(hub.trust, pairing, value?.view);
  if (view)
    return { ...entry, view: { ...view, ...(await nextCall(hub, pairing, view.next, view.next_args)) } };
  // It may say why there is none, as when the person has switched off reading.
  return { ...entry, note: isBelieved(hub.trust, pairing) ? value?.note : undefined };
}

export const viewInAllApps = (hub: Parts): EngineTool =>
  engineTool({
    name: "get_current_view",
    title: "See what the person is pointing at",
    description:
      'Call this first when the person says "this", "here" or "what I am looking at". Gives their newest pin in any app ' +
      "(focus), their pins in other apps (also_pinned) and each app's screen (views), as keys only. To read a pinned " +
      "thing, call the tool named in its next with its next_args.",
    risk: "read",
    input: z.object({}),
    whenUnavailable: { focus: null, views: [] },

    async execute(_args, context) {
      const agent = agentOf(context);
      const apps = await appsOf(hub.docks, agent);
      // An answer that is too late for this call still brings its pin.
      const signal = AbortSignal.timeout(LATE_ANSWER_MS);
      setMaxListeners(0, signal);
      const answers = await askAll(hub, apps, (pairing) =>
        askApp(hub, agent, pairing, { tool: "get_current_view", signal }),
      );
      const { pinned } = await appPins(hub).current(context, context.grant);
      const [focus = null, ...others] = await Promise.all(
        pinned.map((pairing) => focusForAgent(hub, pairing, pairing.pin.focus)),
      );
      return {
        value: {
          focus,
          ...(others.length > 0 && { also_pinned: others }),
          views: await Promise.all(apps.map((pairing) => viewEntry(hub, pairing, answers.get(pairing.id)))),
          ...(!focus && { note: apps.length > 0 ? NO_PIN : NO_APPS }),
        },
        delivers: pinned,
        suggestsWaiting: [...answers.values()].some(
          (answer) => answer.status === "fulfilled" && answer.value.suggestsWaiting,
        ),
      };
    },
  });
