import { ApcError } from "../protocol/errors.js";
import { isRefusal, readJson } from "../server/http.js";
import type { RouteContext } from "../server/router.js";

/** Serves a JSON POST that answers 200 `{ ok: true, … }` or 400 `{ ok: false, error }`. */
export function hubHandler(
  answer: (body: unknown, c: RouteContext) => Promise<object>,
): (c: RouteContext) => Promise<Response> {
  return async (c) => {
    c.header("cache-control", "no-store");
    try {
      const body = await readJson(c.req.raw).catch(({ message }: Error) => {
        throw new ApcError("invalid", message);
      });
      return c.json({ ok: true, ...(await answer(body, c)) });
    } catch (error) {
      if (!isRefusal(error)) throw error;
      return c.json({ ok: false, ...error.toJSON() }, 400);
    }
  };
}
