// Puts APC's keys on the results and output schemas of tools that know nothing of them.
import { ENVELOPE_PROPERTIES } from "../../engine/index.js";
import { isJsonObject, type JsonObject, parseJson } from "../../protocol/json.js";

interface Block {
  type: string;
  text?: string;
}

export type ToolResult = JsonObject & { content?: Block[]; structuredContent?: unknown };

export const ENVELOPE_KEYS = Object.keys(ENVELOPE_PROPERTIES);

/** Parsing would round a number this long. */
const LONG_NUMBER = /[:,[]\s*-?\d{16}/;

/** The object that a text holds, if it can take our keys and lose nothing. */
function objectIn(text = ""): JsonObject | undefined {
  const value = parseJson(text);
  return isJsonObject(value) && !usesOurKeys(value) && !LONG_NUMBER.test(text) ? value : undefined;
}

export const usesOurKeys = (value: JsonObject): boolean => ENVELOPE_KEYS.some((key) => key in value);

/** All that a result says in text or structure, as one object. */
export function dataOf({ content = [], structuredContent }: ToolResult): JsonObject {
  if (isJsonObject(structuredContent)) return structuredContent;
  if (structuredContent !== undefined) return { result: structuredContent };
  const texts = content.filter(({ type }) => type === "text").map(({ text }) => text);
  return (texts.length === 1 && objectIn(texts[0])) || { text: texts.join("\n") };
}

function structureWith(result: ToolResult, envelope: JsonObject): unknown {
  const { content = [], structuredContent } = result;
  if (isJsonObject(structuredContent)) return { ...structuredContent, ...envelope, ...structuredContent };
  // Some clients show the structure alone, so one is made up only where it can say everything.
  if (structuredContent !== undefined || content.some(({ type }) => type !== "text"))
    return structuredContent;
  return { ...dataOf(result), ...envelope };
}

export function withEnvelope(result: ToolResult, envelope: JsonObject): ToolResult {
  if (Object.keys(envelope).length === 0) return result;
  const content = [...(result.content ?? [])];
  const first = content.findIndex(({ type }) => type === "text");
  const own = objectIn(content[first]?.text);
  const block = { type: "text", text: JSON.stringify({ ...own, ...envelope }) };
  if (own) content[first] = { ...content[first], ...block };
  else content.unshift(block);
  const structuredContent = structureWith(result, envelope);
  return { ...result, content, ...(structuredContent !== undefined && { structuredContent }) };
}

/** Clients reject a result with keys that its schema does not allow. */
export function allowingEnvelope(schema: unknown, root = schema): unknown {
  if (!isJsonObject(schema) || (schema.type ?? "object") !== "object") return schema;
  const { $ref, ...wider } = schema;
  // A named schema may be used further in as well, so the root gets a copy of it.
  const [, table = "", name = ""] = /^#\/(\$defs|definitions)\/([^/]+)$/.exec(String($ref)) ?? [];
  const named = ((root as JsonObject)[table] as JsonObject | undefined)?.[name];
  if (isJsonObject(named)) return allowingEnvelope({ ...wider, ...named }, root);

  for (const word of ["anyOf", "oneOf", "allOf"]) {
    const branches = schema[word];
    if (Array.isArray(branches)) wider[word] = branches.map((branch) => allowingEnvelope(branch, root));
  }
  if (schema.propertyNames) wider.propertyNames = { anyOf: [schema.propertyNames, { enum: ENVELOPE_KEYS }] };
  return {
    ...schema,
    ...wider,
    properties: { ...ENVELOPE_PROPERTIES, ...(schema.properties as JsonObject) },
  };
}
