import { parse, serialize } from "hono/utils/cookie";
import {
  type Core,
  digest,
  invalidOptions,
  isBrowserOwner,
  Misuse,
  newSecret,
  readOwner,
  SECRET_PATTERN,
} from "../engine/index.js";
import { HttpError } from "./http.js";
import type { InstallationKeeper } from "./installation.js";
import type { ApcOptions, OwnerHook } from "./options.js";
import type { CheckedRequest } from "./origins.js";

/** The longest that browsers allow. Each visit starts it again. */
const COOKIE_LIFE_S = 400 * 24 * 60 * 60;
const MAX_OWNER_ID_LENGTH = 256;

export interface Identity {
  /** Null for a browser that has never added an agent. */
  ownerId: string | null;
  setCookie?: string;
}

/** `start` says that the person is about to add an agent. */
export type Identify = (checked: CheckedRequest, start: boolean) => Promise<Identity>;

export function parseOwnerId(id: unknown): string {
  // A user object would become "[object Object]", and make everyone one owner.
  if (Number.isFinite(id) || (typeof id === "string" && id && id.length <= MAX_OWNER_ID_LENGTH))
    return String(id);
  throw new Misuse(`An owner's id must be a number, or a string of 1 to ${MAX_OWNER_ID_LENGTH} characters.`);
}

/** Anyone can make up a browser's cookie, so it counts only once it has an agent. */
export async function isStranger(core: Core, { ownerId, setCookie }: Identity): Promise<boolean> {
  return ownerId === null || (!!setCookie && (await readOwner(core, ownerId)).agents.length === 0);
}

/** Once a login is turned on or off, nobody could see or revoke the agents of those who came the other way. */
export function canSignIn(
  { options, installation }: { options: Pick<ApcOptions, "owner">; installation: InstallationKeeper },
  ownerId: string,
): boolean {
  if (typeof options.owner === "function") return !isBrowserOwner(ownerId);
  return !installation.hadLogin || isBrowserOwner(ownerId);
}

function byBrowser(installation: InstallationKeeper, basePath: string): Identify {
  return async ({ request, origin }, start) => {
    // The cookie would never come back, so each visit would make an owner and lose the last.
    if (request.method !== "GET" && request.headers.get("sec-fetch-site") === "cross-site") {
      throw new HttpError(
        403,
        "cross_site",
        "A page on another site must sign in by token, since cookies do not reach this server.",
      );
    }
    // Cookies ignore ports, so each installation has a name of its own.
    const ownName = `apc_${digest(`cookie:${installation.serverKey}`).slice(0, 12)}`;
    const secure = origin.startsWith("https:");
    const name = secure ? `__Host-${ownName}` : ownName;
    const sent = parse(request.headers.get("cookie") ?? "", name)[name];
    const secret = sent && SECRET_PATTERN.test(sent) ? sent : start && newSecret();
    if (!secret) return { ownerId: null };
    return {
      ownerId: `browser:${digest(secret).slice(0, 32)}`,
      setCookie: serialize(name, secret, {
        httpOnly: true,
        sameSite: "Lax",
        // Only by its path is it kept from the pages of other local servers. `__Host-` allows none.
        path: (!secure && basePath) || "/",
        maxAge: COOKIE_LIFE_S,
        secure,
      }),
    };
  };
}

function byLogin(hook: OwnerHook<unknown>): Identify {
  return async ({ request, context }) => {
    const id = await hook(request, context);
    if (!id && id !== 0) throw new HttpError(401, "signed_out", "Sign in to use an agent here.");
    return { ownerId: parseOwnerId(id) };
  };
}

export function ownerIdentity(
  { owner, tools, mcpServer, mcpPath, oauth }: ApcOptions<unknown>,
  installation: InstallationKeeper,
  basePath: string,
): Identify {
  if (typeof owner === "function") return byLogin(owner);
  if (oauth)
    throw invalidOptions("With oauth, set owner to a function that gives the same ids as oauth.verify.");
  if (owner === "browser" || (owner === undefined && !tools?.length && !mcpServer && !mcpPath))
    return byBrowser(installation, basePath);
  throw invalidOptions(
    'Say who may use your tools: set owner to a function that gives the signed-in user\'s id, or to "browser" for any visitor.',
  );
}
