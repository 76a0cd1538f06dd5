// The call that reads the screen that a view names. Where that may not be what the screen shows, the agent is told.
import { safeParse, toJSONSchema } from "zod/v4/core";
import type { JsonObject } from "../../protocol/json.js";
import type { View, ViewReport } from "../../protocol/payloads.js";
import { orHidden } from "../access/scopes.js";
import type { Tool } from "../app.js";
import type { CallContext } from "../calls/call.js";
import { ownValue } from "../pins/focus.js";

type Next = Pick<View, "next" | "next_args" | "next_note">;

const LIMITED = "Your access is limited, so next may not give what the screen shows.";

const argumentNames = new WeakMap<Tool, string[]>();

function argumentNamesOf(tool: Tool): string[] {
  if (!argumentNames.has(tool)) {
    const { properties = {} } = toJSONSchema(tool.input, { io: "input", unrepresentable: "any" });
    argumentNames.set(tool, Object.keys(properties));
  }
  return argumentNames.get(tool)!;
}

/** A tool that is only named gets the view's params, and the selection's id if it needs an `id`. */
function byName(next: string, tool: Tool | undefined, { params, selection }: ViewReport): Next {
  const names = Object.keys(params);
  // The host keeps this tool, so its arguments are not known here.
  if (!tool) return names.length > 0 || selection ? { next } : { next, next_args: {} };
  const takes = (name: string): boolean => argumentNamesOf(tool).includes(name);
  const given: JsonObject = Object.fromEntries(names.filter(takes).map((name) => [name, params[name]]));
  const args = [given, ...(selection ? [{ ...given, id: selection.id }] : [])].find(
    (each) => safeParse(tool.input, each).success,
  );
  if (!args) return { next, next_note: "The view does not give the arguments that next needs." };
  const ignored = names.filter((name) => !takes(name)).join(", ");
  const note = `next cannot filter by ${ignored}, so it may give more than the screen shows.`;
  return { next, next_args: args, ...(ignored && { next_note: note }) };
}

export async function nextOfView(view: ViewReport, { core, filter }: CallContext): Promise<Next> {
  const reader = ownValue(core.app.screens, view.screen);
  const found = await orHidden(core, `screens.${view.screen}`, async (): Promise<Next | undefined> => {
    if (typeof reader === "string")
      return byName(
        reader,
        core.app.tools?.find(({ name }) => name === reader),
        view,
      );
    const call = await reader?.(structuredClone(view), filter.asker);
    return call ? { next: call.tool, next_args: call.args } : undefined;
  });
  if (!found) return { next: null };
  // Such an agent may not be told the screen's filters, nor whether it has any.
  return filter.limited ? { ...found, next_note: LIMITED } : found;
}
