// Makes an app's tool keep to what the caller may see, and name what it touched, by what it declares.
import { parse, safeParse } from "zod/v4/core";
import type { Undoable } from "../../protocol/control.js";
import { ApcError } from "../../protocol/errors.js";
import { isJsonObject, type JsonObject } from "../../protocol/json.js";
import { completeTarget } from "../../protocol/packs.js";
import type { Target, TargetInit } from "../../protocol/target.js";
import { proposePack } from "../access/packs.js";
import { requirePermitted } from "../access/permissions.js";
import { ownActivity, requireTargets } from "../activity/entries.js";
import { keepUndo } from "../activity/undo.js";
import type { Tool, ToolCall } from "../app.js";
import type { CallContext, EngineTool, ToolAnswer } from "../calls/call.js";
import { finalised, Misuse } from "../errors.js";

function targetOfItem(kind: string, item: unknown): Target | null {
  const id = isJsonObject(item) ? item.id : item;
  return typeof id === "string" || typeof id === "number" ? completeTarget({ kind, id: String(id) }) : null;
}

/** The objects that a dotted path passes through last, going into each item of any list on the way. */
function holdersOf(value: unknown, steps: string[]): JsonObject[] {
  if (Array.isArray(value)) return value.flatMap((item) => holdersOf(item, steps));
  if (value === null) return [];
  const [step = "", ...rest] = steps;
  // A misspelt path would otherwise leave the real list untrimmed.
  if (!isJsonObject(value) || !Object.hasOwn(value, step)) {
    throw new Misuse(`The tool's "lists" names "${step}", which its result lacks. Give null or [] for none.`);
  }
  return rest.length === 0 ? [value] : holdersOf(value[step], rest);
}

/** Removes from `result` the listed items that the agent may not see, and gives the rest. */
async function trimLists(
  context: CallContext,
  lists: Record<string, string>,
  result: JsonObject,
): Promise<Target[]> {
  const kept: Target[] = [];
  for (const [path, kind] of Object.entries(lists)) {
    const steps = path.split(".");
    const field = steps.at(-1) ?? path;
    for (const holder of holdersOf(result, steps)) {
      const listed = holder[field];
      if (listed === null) continue;
      const items: unknown[] = Array.isArray(listed) ? listed : [listed];
      const targets = items.map((item) => targetOfItem(kind, item));
      const verdicts = !context.filter.limited
        ? []
        : await Promise.all(targets.map((target) => target !== null && context.filter.allows(target)));
      for (const [index, target] of targets.entries())
        if (target && verdicts[index] !== false) kept.push(target);
      if (!verdicts.includes(false)) continue;
      holder[field] = Array.isArray(listed) ? items.filter((_, index) => verdicts[index]) : null;
    }
  }
  return kept;
}

/** A copy, as it will be sent, so that trimming never alters the app's own objects. */
function asJsonObject(result: unknown): JsonObject {
  const copy: unknown = JSON.parse(JSON.stringify(result) ?? "null");
  return isJsonObject(copy) ? copy : { result: copy };
}

/** An app's tool may ignore its signal, and a revoke must not wait for it. */
function unlessAborted<Value>(signal: AbortSignal, work: Value): Promise<Awaited<Value>> {
  return new Promise((resolve, reject) => {
    signal.addEventListener("abort", () => reject(signal.reason as Error), { once: true });
    Promise.resolve(work).then(resolve, reject);
  });
}

/** Whether what the tool declares is enough to keep it within the agent's limits. */
function isOpen(tool: Tool, named: Target[], { filter }: CallContext): boolean {
  if (!filter.limited || tool.checksEach) return true;
  if (!filter.narrowing) return Boolean(tool.targets || tool.lists || tool.handlesScope);
  if (tool.handlesScope) return false;
  if (named.length > 0) return true;
  // Trimming comes after the tool has run, which is too late for a write, and leaves what is around a nested list.
  const paths = Object.keys(tool.lists ?? {});
  return tool.risk === "read" && paths.length > 0 && !paths.some((path) => path.includes("."));
}

function closed({ name }: Tool, { narrowing }: CallContext): ApcError {
  const limit = narrowing
    ? "while the person limits you to a pack or to some kinds"
    : "to an agent with a scope";
  return new ApcError("permission_denied", `${name} is not open ${limit}.`);
}

async function check(tool: Tool, args: JsonObject, context: CallContext): Promise<Target[]> {
  const named = [tool.targets?.(args) ?? []].flat().map(completeTarget);
  if (!isOpen(tool, named, context)) throw closed(tool, context);
  await requireTargets(context, named);
  return named;
}

/** Totals and other fields beside a list were worked out from all of it. */
function onlyLists(tool: Tool, result: JsonObject, context: CallContext): JsonObject {
  const lists = Object.fromEntries(Object.keys(tool.lists ?? {}).map((path) => [path, result[path]]));
  if (tool.output && !safeParse(tool.output, lists).success) throw closed(tool, context);
  return lists;
}

async function execute(tool: Tool, args: JsonObject, context: CallContext): Promise<ToolAnswer> {
  const { filter, signal, trace } = context;
  const named = await check(tool, args, context);
  signal.throwIfAborted();

  const touched: Target[] = [];
  let trimmedByTool = false;
  let undoable: Undoable | undefined;
  // What the engine fails to do for the tool is no refusal of the app's.
  let isEngineAtFault = false;
  const noteFault = (error: unknown): never => {
    isEngineAtFault = true;
    throw error;
  };
  const call: ToolCall = {
    signal,
    touched: (...targets: TargetInit[]) => targets.forEach((target) => touched.push(completeTarget(target))),
    trimmed: () => void (trimmedByTool = true),
    sees: (target, groups) => filter.allows(completeTarget(target), groups).catch(noteFault),
    undoable: (given) => void (undoable = given),
    proposePack: async (proposal) => (
      requirePermitted(context, "write"),
      proposePack(filter, proposal).catch(noteFault)
    ),
    activity: (limit) => ownActivity(filter, limit).catch(noteFault),
    ...filter.asker,
  };
  context.trace.begun = trace.risk !== "read";
  let result: JsonObject;
  try {
    result = asJsonObject(await unlessAborted(signal, tool.run(args, call)));
  } catch (error) {
    throw error instanceof ApcError && !isEngineAtFault && !signal.aborted ? finalised(error) : error;
  }
  if (undoable && trace.risk !== "read") await keepUndo(context, undoable);
  await requireTargets(context, touched);
  const kept = await trimLists(context, tool.lists ?? {}, result);
  trace.targets = trace.targets.concat(kept);
  if (filter.narrowing && !tool.checksEach && named.length === 0) result = onlyLists(tool, result, context);

  const value = tool.output ? parse(tool.output, result) : result;
  if (value.attention !== undefined || value.then !== undefined) {
    throw new Misuse('A result may not have the keys "attention" or "then", which the standard reserves.');
  }
  // Saying so only when something was left out would let a search reveal what lies out of reach.
  const trimmed = trimmedByTool || (filter.limited && (tool.lists || tool.checksEach));
  return { value: trimmed ? { ...value, trimmed: true } : value, touched: [...named, ...touched, ...kept] };
}

export function appTool(tool: Tool): EngineTool {
  const { name, title, description, risk, input, output } = tool;
  return {
    name,
    title,
    description,
    risk,
    input,
    output,
    check: (args, context) => check(tool, args, context),
    execute: (args, context) => execute(tool, args, context),
  };
}
