import type { ChatOptions } from "../chat/options.js";
import {
  type App,
  type Asker,
  type Authorization,
  type Awaitable,
  invalidOptions,
  type Limits,
  type Store,
  type Tool,
} from "../engine/index.js";
import type { Log } from "./log.js";
import type { AppMcpServer } from "./mcp/sdk.js";

/** Gives the id of the signed-in user, or nothing when nobody is signed in. */
export type OwnerHook<Context> = (
  request: Request,
  context: Context,
) => Awaitable<string | number | null | undefined>;

/** As on a tool of APC's own, but `targets` sees the arguments before the server has checked them. */
export type ToolRules = Partial<Pick<Tool, "risk" | "targets" | "lists" | "handlesScope">>;

/** What the app's own OAuth knows of a token that it accepts. */
export interface VerifiedToken extends Omit<Authorization, "ownerId"> {
  ownerId: string | number;
}

export interface OAuthOptions<Context> {
  /** Gives nothing for a token that is not valid, has expired or was not meant for this server. */
  verify(token: string, request: Request, context: Context): Awaitable<VerifiedToken | null | undefined>;
  /** The issuers' URLs, which clients are pointed to. */
  authorizationServers: string[];
}

/** `Context` is what the host passes to `fetch` beside each request. */
export interface ApcOptions<Context = void> extends App {
  store: Store;
  /** The id that a refusal of the store gave, to say that the app which has it is this one. */
  replaces?: string;
  /** Whose agents a page shows. `"browser"` makes each browser an owner, with no login. An app with tools must say. */
  owner?: "browser" | OwnerHook<Context>;
  /** The public origin, such as `https://app.example`. Without it only loopback hosts are served. */
  origin?: string;
  /** More names that requests may arrive by, such as the one that a proxy uses for this server. */
  hosts?: string[];
  /** Other origins whose pages may use this server, such as `https://app.example` beside `api.example`. */
  pageOrigins?: string[];
  /** The address that a request came from, for the limit on new owners. The adapters know it. */
  address?(request: Request, context: Context): string | undefined;
  /** Accepts the bearer tokens of the app's own OAuth, beside the ones that APC issues. */
  oauth?: OAuthOptions<Context>;
  /** Makes the app's own `McpServer` for one request. Agents then get all that it has, beside APC's tools. */
  mcpServer?(asker: Asker): Awaitable<AppMcpServer>;
  /** The path of the app's own MCP endpoint, if agents connect there and not to APC's. */
  mcpPath?: string;
  /** What APC should know of the tools of the app's `McpServer`, by name. */
  mcpTools?: Record<string, ToolRules>;
  /** Where the routes are mounted; `/apc` by default. */
  basePath?: string;
  /** The page on which a person adds an agent; `/` by default. */
  connectPath?: string;
  /** How the consent to a dock names the signed-in account; its id by default. */
  accountName?(ownerId: string): Awaitable<string | null | undefined>;
  /** The profiles to offer: `direct`, and with `docks` also `dock`, by default. A word that is not known closes them all. */
  profiles?: string[];
  /** The model behind `<apc-chat>`. It needs the packages `ai` and `@ai-sdk/openai-compatible`. */
  chat?: ChatOptions;
  limits?: Partial<Limits>;
  log?: Log;
  /** Gets each fault whole, for an error tracker. The log leaves out its text, which may hold data. */
  onError?(error: unknown, where: string): void;
}

export function parseOrigin(name: string, text: string): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/`) return url.origin;
  throw invalidOptions(
    `The ${name} ${JSON.stringify(text)} is not valid: write it like https://app.example, with no path.`,
  );
}

export function parsePath(name: string, text: string): string {
  const path = text.replace(/\/$/, "");
  if (/^(\/[\w~-][\w.~-]*)*$/.test(path)) return path;
  throw invalidOptions(`The ${name} ${JSON.stringify(text)} is not valid: write it like /apc.`);
}
