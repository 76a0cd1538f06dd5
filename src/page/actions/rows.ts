// Offers of one name are one action, which takes the key of the row to act on.
import { type ActionOffer, RISKS } from "../../protocol/actions.js";
import { bareFailure, invalidArguments } from "../../protocol/faults.js";
import type { JsonObject } from "../../protocol/json.js";
import type { Target } from "../../protocol/target.js";
import type { Offer } from "./offer.js";

/** More keys than this would cost an agent more to read than to be told of. */
export const MAX_KEYS_LISTED = 50;

export function rowKeyOf({ kind, id, part, params }: Target): string {
  return `${kind}:${id ?? ""}${part ? `#${part}` : ""}${params ? JSON.stringify(params) : ""}`;
}

/** `key`, unless the action has an argument of that name itself. */
function keyArgument({ properties = {} }: JsonObject): string {
  let name = "key";
  while (Object.hasOwn(properties as object, name)) name = `row_${name}`;
  return name;
}

const keysOf = (rows: Offer[]): string[] => rows.flatMap(({ key }) => key ?? []);

const isLone = ([row, other]: Offer[]): boolean => !other && !!row!.performer.standsAlone;

/** A key of the author's own says nothing of what it stands for, so an agent with limits is told of none. */
function keySchema(keys: string[], isLimited: boolean): JsonObject {
  const description = "The key of the item to act on";
  if (isLimited) return { type: "string", description: `${description}, such as kind:id.` };
  if (keys.length <= MAX_KEYS_LISTED) return { type: "string", description: `${description}.`, enum: keys };
  return {
    type: "string",
    description: `${description}. Too many are on screen to list: take it from the pin or the context.`,
    examples: keys.slice(0, 3),
  };
}

export function describeRows(rows: Offer[], isLimited: boolean): ActionOffer {
  const { name, description, performer } = rows[0]!;
  const risk = [...RISKS].reverse().find((level) => rows.some((row) => row.risk === level)) ?? null;
  const schema = performer.schema();
  const keys = keysOf(rows);
  if (keys.length === 0) return { name, description, risk, input_schema: schema };
  const argument = keyArgument(schema);
  const needsKey = keys.length === rows.length && !isLone(rows);
  const required = [...(needsKey ? [argument] : []), ...((schema.required ?? []) as [])];
  const properties = { [argument]: keySchema(keys, isLimited), ...(schema.properties as object) };
  return { name, description, risk, input_schema: { ...schema, properties, required } };
}

/** The rows that a call may mean. If it gives a row's exact key, the others are not looked at. */
export async function rowsMeantBy(
  args: JsonObject,
  find: (key?: string) => Promise<Offer[]>,
): Promise<Offer[]> {
  const [named] = typeof args.key === "string" ? await find(args.key) : [];
  return named && keyArgument(named.performer.schema()) === "key" ? [named] : find();
}

export interface Choice {
  offer: Offer;
  /** The argument that names the row, with its key in full. */
  naming: JsonObject;
  /** The other arguments. */
  rest: JsonObject;
}

/** But for a form, a lone row needs its key too: by now it may be another row than the one that the agent saw. */
export function chooseRow(rows: Offer[], args: JsonObject, isLimited: boolean): Choice {
  const keys = keysOf(rows);
  if (keys.length === 0) return { offer: rows[0]!, naming: {}, rest: args };
  const argument = keyArgument(rows[0]!.performer.schema());
  const { [argument]: given = null, ...rest } = args;
  const key = typeof given === "number" ? String(given) : given;
  const exact = key === null && isLone(rows) ? rows : rows.filter((row) => row.key === key);
  const [offer, rival] =
    exact.length > 0 || key === null
      ? exact
      : rows.filter(({ target }) => target && (key === target.id || key === `${target.kind}:${target.id}`));
  if (offer && !rival) return { offer, naming: offer.key === null ? {} : { [argument]: offer.key }, rest };

  if (isLimited && key !== null) throw bareFailure("not_found");
  const cause =
    key === null ? "It is required." : `${rival ? "Several items have" : "Nothing on screen has"} that key.`;
  const known = !isLimited
    ? ` Keys on screen: ${keys.slice(0, 8).join(", ")}${keys.length > 8 ? ", …" : "."}`
    : "";
  throw invalidArguments([[argument, cause + known]]);
}
