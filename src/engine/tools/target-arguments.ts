import * as z from "zod/mini";
import { parseTarget, type Target } from "../../protocol/target.js";
import { OUT_OF_REACH } from "../access/filter.js";
import type { CallContext } from "../calls/call.js";

/** The shape only: `parseTarget` holds the grammar. Null is taken too, since a focus shows absent fields so. */
export const targetArguments = {
  kind: z.string(),
  id: z.nullish(z.string()),
  part: z.nullish(z.string()),
  params: z.nullish(z.record(z.string(), z.union([z.string(), z.array(z.string())]))),
};

/** The target that the arguments name, as far as the caller may see it. */
export async function namedTarget(args: unknown, context: CallContext): Promise<Target> {
  const named = parseTarget(args);
  context.trace.targets = [named];
  const target = await context.filter.target(named);
  if (!target) throw OUT_OF_REACH;
  return target;
}
