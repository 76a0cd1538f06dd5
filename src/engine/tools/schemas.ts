// One tool whose schema a model's provider or a client cannot take fails the whole list. So schemas are listed
// in the part of JSON Schema that all take. They only ever get wider: arguments and results are checked elsewhere.
import { copyOf, field, isJsonObject, type JsonObject } from "../../protocol/json.js";

/** With `properties`, `items`, `anyOf` and an `enum` of strings, these are all that Gemini's `Schema` has. */
const COMMON =
  /^(type|title|description|default|format|pattern|required|m(in|ax)(imum|Items|Length|Properties))$/;
const ANNOTATION = /^(\$(?!ref)|definitions$|x-)/;
/** A few references to references can stand for millions of schemas. */
const MAX_INLINED = 200;

const asList = (value: unknown): unknown[] => (value === undefined ? [] : [value].flat());
const asObject = (value: unknown): JsonObject => (isJsonObject(value) ? value : {});
const oneOrAny = (schemas: unknown[]): unknown =>
  schemas.length > 1 ? { anyOf: schemas } : (schemas[0] ?? {});

/** One schema for every item of a list, which drafts agree on as they do not on tuples. */
const itemsOf = ({ prefixItems, items }: JsonObject): unknown =>
  oneOrAny([...asList(prefixItems), ...asList(items)].filter(isJsonObject));

function merged(parts: JsonObject[]): JsonObject {
  const whole = Object.fromEntries(parts.flatMap(Object.entries));
  const properties = Object.fromEntries(parts.flatMap((part) => Object.entries(asObject(part.properties))));
  const required = [...new Set(parts.flatMap((part) => asList(part.required)))];
  return { ...whole, ...("properties" in whole && { properties }), ...("required" in whole && { required }) };
}

/** Keeps in its description what a schema can no longer say, since the model reads that. */
function noting(schema: JsonObject, rules: [string, unknown][]): JsonObject {
  const said = rules.filter(
    ([word, rule]) =>
      rule !== undefined &&
      !/^(additionalProperties(\{\}|true|false)|propertyNames\{"type":"string"\})$/.test(
        word + JSON.stringify(rule),
      ),
  );
  if (said.length === 0) return schema;
  const note = `Also: ${JSON.stringify(Object.fromEntries(said))}`;
  return { ...schema, description: [schema.description, note].filter(Boolean).join(" ") };
}

const typeOf = (value: unknown): string =>
  value === null ? "null" : Array.isArray(value) ? "array" : typeof value;

export function portableInput(root: JsonObject): JsonObject & { type: "object" } {
  let inlined = 0;

  /** Takes in what `$ref` and `allOf` name. A schema that holds itself stops at its type. */
  function flattened(given: unknown, within: Set<unknown>): JsonObject {
    const { $ref, allOf, ...own } = asObject(given);
    const parts = asList(allOf).map((part) => flattened(part, within));
    if (typeof $ref === "string" && $ref.startsWith("#")) {
      const named = field(root, ...$ref.split("/").slice(1));
      const isCut = within.has(named) || ++inlined > MAX_INLINED;
      parts.unshift(isCut ? { type: field(named, "type") } : flattened(named, within.add(named)));
    }
    return merged([...parts, own]);
  }

  function convert(given: unknown, outer: Set<unknown>): JsonObject {
    const within = new Set(outer);
    const flat = flattened(given, within);
    const { properties, items, prefixItems, anyOf, oneOf, enum: listed, const: only, ...rest } = flat;
    const values = only === undefined ? asList(listed) : [only];
    const types = rest.type ? asList(rest.type) : [...new Set(values.map(typeOf))];
    if (types.length > 1) {
      const { title, description, default: preset, ...shared } = flat;
      const ofType = (type: unknown): unknown[] =>
        values.filter((value) => (typeOf(value) === "string") === (type === "string") && value !== null);
      const branch = (type: unknown): JsonObject =>
        type === "null" ? { type } : convert({ ...shared, type, enum: ofType(type) }, within);
      return { title, description, default: preset, anyOf: types.map(branch) };
    }

    const words = Object.entries(rest).filter(([word]) => !ANNOTATION.test(word));
    const schema: JsonObject = {
      ...Object.fromEntries(words.filter(([word]) => COMMON.test(word))),
      type: types[0],
    };
    const rules = words.filter(([word]) => !COMMON.test(word));
    const branches = asList(anyOf ?? oneOf).map((branch) => convert(branch, within));
    if (branches.length > 0) schema.anyOf = branches;
    if (values.length > 0 && schema.type === "string") schema.enum = values;
    else if (values.length > 0) rules.push(["enum", values]);
    if (schema.type === "array") {
      schema.items = convert(itemsOf(flat), within);
      rules.push(["prefixItems", Array.isArray(items) ? items : prefixItems]);
    }
    const named = Object.entries(asObject(properties));
    if (properties && (schema.type ??= "object") === "object")
      schema.properties = Object.fromEntries(named.map(([name, each]) => [name, convert(each, within)]));
    // Gemini refuses a required name that has no schema.
    const required = asList(schema.required).filter((name) =>
      Object.hasOwn(asObject(schema.properties), name as string),
    );
    return noting({ ...schema, required: required.length > 0 ? required : undefined }, rules);
  }

  // Providers take no choice at the top.
  const { anyOf, ...top } = convert(root, new Set([root]));
  const choices = asList(anyOf).map((branch) => ({ properties: asObject(branch).properties }));
  return copyOf({
    ...noting(merged([{ properties: {} }, ...choices, top]), [["anyOf", anyOf]]),
    type: "object",
  });
}

function loosened(_key: string, schema: unknown): unknown {
  const isSchema =
    isJsonObject(schema) && (typeof schema.type === "string" || Array.isArray(schema.type ?? schema.oneOf));
  if (!isSchema) return schema;
  const { prefixItems, oneOf, pattern, format, multipleOf, additionalProperties, ...rest } = schema;
  return {
    ...rest,
    // No value fits two closed objects, as an intersection asks.
    ...(additionalProperties !== false && { additionalProperties }),
    ...(/^date/.test(format as string) && { format }),
    ...(prefixItems !== undefined && { items: itemsOf(schema) }),
    ...(oneOf !== undefined && { anyOf: oneOf }),
  };
}

/** Clients check results, some by draft 7, and by other rules than zod's for patterns, formats and fractions. */
export const portableOutput = (schema: unknown): JsonObject =>
  JSON.parse(JSON.stringify(schema, loosened)) as JsonObject;
