// What Gemini's reference allows in the `Schema` of a function's parameters.
import assert from "node:assert/strict";

const FIELDS =
  `type format title description nullable enum maxItems minItems properties required minProperties
  maxProperties minLength maxLength pattern example anyOf propertyOrdering default items minimum maximum`.split(
    /\s+/,
  );
const TYPES = [undefined, "string", "number", "integer", "boolean", "array", "object", "null"];

export function assertGeminiTakes(schema, path) {
  const { type, properties = {}, required = [], items, anyOf = [] } = schema;
  for (const name of Object.keys(schema)) assert.ok(FIELDS.includes(name), `Unknown name ${name} at ${path}`);
  assert.ok(TYPES.includes(type), `Invalid type at ${path}`);
  assert.equal(type === "array", items !== undefined && !Array.isArray(items), `items at ${path}`);
  assert.ok(type === "object" || !schema.properties, `properties at ${path}`);
  assert.ok(
    required.every((name) => Object.hasOwn(properties, name)),
    `required at ${path}`,
  );
  assert.ok(
    !schema.enum || (type === "string" && schema.enum.every((each) => typeof each === "string")),
    `enum at ${path}`,
  );
  for (const [name, inner] of [
    ...Object.entries(properties),
    ...anyOf.entries(),
    ...(items ? [["items", items]] : []),
  ])
    assertGeminiTakes(inner, `${path}.${name}`);
}
