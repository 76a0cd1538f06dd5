import * as z from "zod/mini";
import { parseTarget, type Target } from "../../protocol/target.js";
import { OUT_OF_REACH } from "../access/filter.js";
import type { CallContext } from "../calls/call.js";

/** Null is taken too, since a focus shows absent fields so. It is not listed, since some providers refuse it. */
const optional = (schema: z.ZodMiniType, listed: object): z.ZodMiniType =>
  z.nullish(schema).check(z.meta({ anyOf: undefined, ...listed }));

/** The shape only: `parseTarget` holds the grammar. */
export const targetArguments = {
  kind: z.string(),
  id: optional(z.string(), { type: "string" }),
  part: optional(z.string(), { type: "string" }),
  params: optional(z.record(z.string(), z.union([z.string(), z.array(z.string())])), {
    type: "object",
    description: "Each value is a string, or a list of strings.",
  }),
};

/** The target that the arguments name, as far as the caller may see it. */
export async function namedTarget(args: unknown, context: CallContext): Promise<Target> {
  const named = parseTarget(args);
  context.trace.targets = [named];
  const target = await context.filter.target(named);
  if (!target) throw OUT_OF_REACH;
  return target;
}
