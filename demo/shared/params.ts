import * as z from "zod/mini";

/** Reads a screen's params from its address. A value that the screen does not know counts as left out. */
export function paramsFrom<Schema extends z.ZodMiniObject>(
  schema: Schema,
  query: Record<string, unknown>,
): z.output<Schema> {
  const known = Object.entries(schema.shape).flatMap(([name, field]) =>
    name in query && z.safeParse(field, query[name]).success ? [[name, query[name]]] : [],
  );
  return schema.parse(Object.fromEntries(known));
}
