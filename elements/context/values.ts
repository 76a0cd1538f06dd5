// Reads the context that the page shares, each piece within the limit of a reading.
import { MAX_READING_LENGTH } from "../../src/dom/reading/budget.js";
import { readElement } from "../../src/dom/reading/index.js";
import type { ContextDefinition, ContextGetter } from "../../src/page/actions/definitions.js";
import { onlySeen } from "../../src/page/actions/offer.js";
import type { ResolverContext } from "../../src/page/surface.js";
import type { ContextValue } from "../../src/protocol/actions.js";
import { groupBy } from "../../src/protocol/group-by.js";
import {
  tolerateIn,
  descriptionFrom,
  elementOf,
  isOpenTo,
  nameFrom,
  type Search,
  setting,
  type Source,
} from "../action/declared.js";
import { type Bounded, bounded } from "./bounded.js";

/** One slow function must not cost the agent the whole list. */
const PATIENCE_MS = 3_000;

type Declared = Source<ContextDefinition>;

async function read(source: Declared, asker: ResolverContext): Promise<Bounded> {
  const element = elementOf(source);
  const { value = source.getAttribute?.("value") ?? undefined } = source;
  if (typeof value === "function") return bounded(await (value as ContextGetter).call(source, asker));
  if (value !== undefined || !element) return bounded(value);
  const { data, truncated } = readElement(element);
  return { value: data, truncated: truncated || undefined };
}

/** Several of one name, as in rows, are a list. */
async function readGroup(group: Declared[], asker: ResolverContext): Promise<Bounded> {
  if (group.length === 1) return read(group[0]!, asker);
  const items: Bounded[] = [];
  let room = MAX_READING_LENGTH;
  for (const declared of group) {
    if (room < 0) break;
    items.push(await read(declared, asker));
    room -= JSON.stringify(items.at(-1)!.value).length;
  }
  const list = bounded(items.map(({ value }) => value));
  return { ...list, truncated: list.truncated ?? items.find(({ truncated }) => truncated)?.truncated };
}

/** What this agent may read now, by name. */
async function findContext(
  { scene, finder, asker }: Search,
  registered: Iterable<ContextDefinition>,
  sees: ResolverContext["sees"],
): Promise<Map<string, Declared[]>> {
  const offered = [...scene.all("apc-context"), ...registered].flatMap((source: Declared) => {
    const element = elementOf(source);
    const isShown = !element || (finder.marking.accepts(element) && scene.reaches(element));
    // Context inside a marked thing speaks of that thing.
    return isShown && isOpenTo(asker, source.value, source)
      ? { source, target: finder.around(element)?.target }
      : [];
  });
  const groups = groupBy(
    (await onlySeen(offered, asker, sees)).map(({ source }) => source),
    (source) => tolerateIn(source, () => nameFrom(setting(source, "name"))) ?? "",
  );
  groups.delete("");
  return groups;
}

export async function readContext(
  search: Search,
  registered: Iterable<ContextDefinition>,
  sees: ResolverContext["sees"],
): Promise<ContextValue[]> {
  const groups = await findContext(search, registered, sees);
  const { grantId, scope } = search.asker;
  let timer: ReturnType<typeof setTimeout>;
  const late = new Promise<Error>((resolve) => {
    timer = setTimeout(resolve, PATIENCE_MS, new Error("Its function took too long."));
  });
  const readings = [...groups].map(async ([name, group]): Promise<ContextValue> => {
    const description = descriptionFrom(setting(group[0]!, "description"));
    try {
      const reading = await Promise.race([readGroup(group, { grantId, scope, sees }), late]);
      if (reading instanceof Error) throw reading;
      return { name, description, ...reading };
    } catch (error) {
      console.warn(`apc: the context ${name} could not be read.`, error);
      return { name, description, value: null, truncated: true };
    }
  });
  return Promise.all(readings).finally(() => clearTimeout(timer));
}
