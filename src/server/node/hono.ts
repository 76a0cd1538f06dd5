import type { HttpBindings } from "@hono/node-server";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import type { Context, Env, MiddlewareHandler } from "hono";
import { cloneRawRequest } from "hono/request";
import { createNodeHost, type NodeHost, type NodeHostOptions } from "./host.js";

/** Hooks get Hono's context, with the variables that earlier middleware has set. */
export type HonoApcOptions<AppEnv extends Env = Env> = NodeHostOptions<Context<AppEnv>>;

export interface HonoApc<AppEnv extends Env = Env> extends NodeHost<Context<AppEnv>> {
  /** Serves APC's routes and script, and passes on any other request. */
  readonly middleware: MiddlewareHandler<AppEnv>;
}

const bindingsOf = (context: Context): HttpBindings => context.env as HttpBindings;

/** Earlier middleware may have read the body, which Hono then keeps. */
async function wholeRequest(req: Context["req"]): Promise<Request> {
  return req.raw.bodyUsed ? cloneRawRequest(req) : req.raw;
}

/** APC for Hono on `@hono/node-server`. */
export async function createHonoApc<AppEnv extends Env = Env>(
  options: HonoApcOptions<AppEnv>,
): Promise<HonoApc<AppEnv>> {
  const { host, serve, serveScript } = await createNodeHost(
    options,
    (context) => bindingsOf(context).incoming,
  );

  const middleware: MiddlewareHandler<AppEnv> = async (context, next) => {
    const { req } = context;
    if (host.server.handles(req.path)) return serve(await wholeRequest(req), bindingsOf(context), context);
    if (!req.path.startsWith(`${host.server.basePath}/`)) return next();
    const { incoming, outgoing } = bindingsOf(context);
    const served = await new Promise<boolean>((resolve) => {
      outgoing.once("close", () => resolve(true));
      serveScript(incoming, outgoing, () => resolve(false));
    });
    return served ? RESPONSE_ALREADY_SENT.clone() : next();
  };
  return { ...host, middleware };
}
