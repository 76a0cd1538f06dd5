// The page checks arguments, so that no server runs a page's patterns. The validator compiles nothing, which suits a strict CSP.
import { validate } from "@cfworker/json-schema";
import { type Fault, invalidArguments } from "../../protocol/faults.js";
import type { JsonObject } from "../../protocol/json.js";

/** These only say that something inside failed, and that failure follows. */
const SUMMARIES = /^(properties|patternProperties|(prefix|additional)?items|\$ref|allOf|if|false)$/i;

/** Throws `invalid_arguments`, naming the fields at fault. */
export function requireValid(schema: JsonObject, args: JsonObject): void {
  const { valid, errors } = validate(args, schema, /draft-04/.test(String(schema.$schema)) ? "4" : "2020-12");
  if (valid) return;
  const causes = errors.filter(({ keyword }) => !SUMMARIES.test(keyword));
  throw invalidArguments(
    (causes.length > 0 ? causes : errors).map(({ instanceLocation, error }): Fault => [
      decodeURI(instanceLocation.slice(2)).replaceAll("/", "."),
      error.replace(/^Instance/, "It").replace(/^It type/, "Its type"),
    ]),
  );
}
