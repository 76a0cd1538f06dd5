// An action from code: its schema and its handler.
import { type Fault, invalidArguments } from "../../protocol/faults.js";
import { copyOf, isJsonObject, isPlainJson, type JsonObject } from "../../protocol/json.js";
import type { ActionDefinition, StandardIssue, StandardSchema } from "./definitions.js";
import { requireValid } from "./json-schema.js";
import { type Accepted, acceptNothing, NO_ARGUMENTS, type Performer } from "./offer.js";

const isStandard = (schema: object): schema is StandardSchema => "~standard" in schema;

function faultOf({ path = [], message }: StandardIssue): Fault {
  const steps = path.map((step) => String(typeof step === "object" ? step.key : step));
  return [steps.join("."), message.replace(/\.?$/, ".")];
}

async function acceptByStandard(schema: StandardSchema, given: JsonObject): Promise<Accepted> {
  const result = await schema["~standard"].validate(copyOf(given));
  if (result.issues) throw invalidArguments(result.issues.map(faultOf));
  const { value } = result;
  return { args: isJsonObject(value) && isPlainJson(value) ? copyOf(value) : given, input: value };
}

function acceptByJsonSchema(schema: JsonObject, given: JsonObject): Accepted {
  requireValid(schema, given);
  const defaults = Object.entries(schema.properties ?? {}).map(([name, { default: value }]) => [name, value]);
  const args = copyOf({ ...Object.fromEntries(defaults), ...given });
  return { args, input: copyOf(args) };
}

export function handlerPerformer(definition: ActionDefinition): Performer {
  const { schema, jsonSchema, handler } = definition;
  const source = schema ?? jsonSchema;

  function describe(): JsonObject {
    const shown =
      jsonSchema ??
      (source && isStandard(source)
        ? source["~standard"].jsonSchema?.input({ target: "draft-2020-12" })
        : (source ?? NO_ARGUMENTS));
    if (!shown) throw new Error("Its schema cannot give a JSON Schema, so pass one as jsonSchema.");
    if (!isJsonObject(shown) || (shown.type ?? "object") !== "object") {
      throw new Error("Its schema must describe an object.");
    }
    return { type: "object", ...copyOf(shown) };
  }

  return {
    schema: describe,
    accept(args) {
      if (!source) return acceptNothing(args);
      // A copy, since the validator writes on a schema, and an app's may be frozen or reactive.
      return isStandard(source)
        ? acceptByStandard(source, args)
        : acceptByJsonSchema(copyOf(source as JsonObject), args);
    },
    perform: (input, call) => handler.call(definition, input, call),
  };
}
