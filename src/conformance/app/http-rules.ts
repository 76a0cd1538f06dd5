// The rules that need no page: all that `apc check` can try.
import { nanoid } from "nanoid";
import { field, isJsonObject } from "../../protocol/json.js";
import {
  coversMcpUrl,
  type Manifest,
  MANIFEST_PATH,
  MAX_MANIFEST_BYTES,
  parseManifest,
} from "../../protocol/manifest.js";
import { type Access, Agent, INITIALIZE } from "../agent.js";
import { type Rules, skip } from "../check.js";
import { ensure, ensureEqual, show } from "../expect.js";
import type { Answer, Send } from "../http.js";
import { type Shape, shaped } from "./shapes.js";

export interface HttpContext {
  origin: string;
  send: Send;
  manifestAnswer(): Promise<Answer>;
  /** A working grant, if there is one to try. */
  access(): Promise<Access | undefined>;
  /** A client that has connected to it. Skips the check if there is none. */
  agent(): Promise<Agent>;
  /** A client of a revoked grant. Skips the check if there is none. */
  revoked(): Promise<Agent>;
}

const MAX_TOOL_PAGES = 20;
const INVALID_TOKEN = /^Bearer\b.*\berror="invalid_token"/i;

/** The checks on the file itself say what is wrong with it, so the others only skip. */
async function manifestOf({ manifestAnswer }: HttpContext): Promise<Manifest> {
  const answer = await manifestAnswer().catch(() => undefined);
  return parseManifest(answer?.json) ?? skip("There is no valid apc.json.");
}

async function toolNamed(agent: Agent, name: string): Promise<Shape<"tools">["tools"][number]> {
  for (let page = 0, cursor: string | undefined; page < MAX_TOOL_PAGES; page++) {
    const { tools, nextCursor } = shaped(
      "tools",
      await agent.request("tools/list", { cursor }),
      "tools/list",
    );
    const tool = tools.find((listed) => listed.name === name);
    if (tool) return tool;
    if (!(cursor = nextCursor)) break;
  }
  throw new Error(`tools/list has no ${name}.`);
}

async function waitCeiling(agent: Agent): Promise<number> {
  const { inputSchema } = await toolNamed(agent, "wait_for_focus");
  return shaped("waitInput", inputSchema, "wait_for_focus's input schema").properties.timeout_s.maximum;
}

async function unknownAccess(context: HttpContext): Promise<Access> {
  const known = await context.access();
  if (known?.token) return { mcpUrl: known.mcpUrl, token: nanoid(32) };
  if (known) return { mcpUrl: known.mcpUrl.replace(/[^/]+$/, (secret) => nanoid(secret.length)) };
  const { mcp } = await manifestOf(context);
  const paths = mcp?.endpoints?.filter(({ profiles }) => profiles.length > 0).map(({ path }) => path);
  const path = paths ? paths[0] : mcp?.path && `${mcp.path}{secret}`;
  if (!path) skip("apc.json declares no MCP URL.");
  const mcpUrl = context.origin + path.replace("{secret}", nanoid(22));
  return path.endsWith("{secret}") ? { mcpUrl } : { mcpUrl, token: nanoid(32) };
}

export function ensureRevokedBody(body: unknown, origin: string, what: string): void {
  const { host, hostname } = new URL(origin);
  const by = shaped("revoked", body, what).revoked_by;
  ensure(by === host || by === hostname, `${what}: revoked_by is ${show(by)}, not the app's host.`);
}

export function ensureRevokedAnswer(answer: Answer, { mcpUrl, token }: Access, what: string): void {
  ensureEqual(answer.status, token ? 401 : 403, `The status for ${what}`);
  ensureRevokedBody(answer.json, mcpUrl, `The answer to ${what}`);
  const challenge = answer.headers.get("www-authenticate") ?? "";
  ensure(!token || INVALID_TOKEN.test(challenge), `WWW-Authenticate for ${what} is ${show(challenge)}.`);
}

export const httpRules: Rules<HttpContext> = {
  async "manifest.served: apc.json is JSON of at most 16 KiB, with no redirect"({ manifestAnswer }) {
    const { status, json, bytes } = await manifestAnswer();
    ensureEqual(status, 200, `The status of ${MANIFEST_PATH}`);
    ensure(json !== undefined, "It is not JSON.");
    ensure(bytes <= MAX_MANIFEST_BYTES, `It has ${bytes} bytes.`);
  },
  async "manifest.valid: apc.json parses, and lists a profile"({ manifestAnswer }) {
    const json = (await manifestAnswer().catch(() => undefined))?.json;
    if (json === undefined) skip("There is no apc.json.");
    const manifest = parseManifest(json);
    ensure(manifest, `A key is missing or invalid in ${show(json)}.`);
    ensure(manifest.profiles.length > 0, "It lists no known profile.");
  },
  async "manifest.origin: apc.json names the origin that serves it"(context) {
    ensureEqual((await manifestOf(context)).origin, context.origin, "origin");
  },
  async "manifest.cache: apc.json is cached for 60 s at most"(context) {
    await manifestOf(context);
    const policy = (await context.manifestAnswer()).headers.get("cache-control") ?? "";
    const ages = [...policy.matchAll(/\b(?:s-maxage|max-age)="?(\d+)/gi)].map(([, age]) => Number(age));
    ensure(
      /no-store|no-cache/i.test(policy) || Math.max(0, ...ages) <= 60,
      `Cache-Control is ${show(policy)}.`,
    );
  },
  async "manifest.connect: each profile's connect page exists"(context) {
    const { profiles, direct, dock_connect } = await manifestOf(context);
    ensure(!profiles.includes("dock") || dock_connect, "It lists dock without a usable dock_connect.");
    const pages = [direct?.connect, profiles.includes("dock") && dock_connect].filter(Boolean) as string[];
    if (pages.length === 0) skip("It lists no profile that has one.");
    for (const page of pages) {
      // A redirect or a refusal may be the app's login.
      const { status } = await context.send(page, { headers: { accept: "text/html" } });
      ensure(status < 404, `${page} answers ${status}.`);
    }
  },
  async "manifest.covers: apc.json covers the grant's URL"(context) {
    const { mcpUrl, token } = (await context.access()) ?? skip("It needs a grant.");
    const manifest = await manifestOf(context);
    const covers = (profile: "direct" | "dock"): boolean =>
      coversMcpUrl(manifest, mcpUrl, { profile, shared: token !== undefined });
    ensure(covers("direct") || covers("dock"), `It is not covered by ${show(manifest.mcp)}.`);
  },

  async "grant.secret: a grant's URL ends in a secret of 128 bits or more"(context) {
    const { mcpUrl, token } = (await context.access()) ?? skip("It needs a grant.");
    if (token) skip("A bearer token names this grant.");
    const secret = mcpUrl.slice(mcpUrl.lastIndexOf("/") + 1);
    const bits = secret.length * (/^[\da-f]+$/.test(secret) ? 4 : 6);
    ensure(bits >= 128, `Its last segment holds at most ${bits} bits.`);
  },
  async "grant.unknown: an unknown grant gets 404 or a plain 401"(context) {
    const access = await unknownAccess(context);
    const message = { id: 1, method: "initialize", params: INITIALIZE };
    const { status, json } = await new Agent(context.send, access).post(message);
    ensure(field(json, "error") !== "base_path_stripped", String(field(json, "message")));
    // Without a grant to go by, a path prefix may be that of a shared URL.
    const allowed = access.token ? [401] : (await context.access()) ? [404] : [404, 401];
    ensure(allowed.includes(status), `It got ${status}.`);
    ensure(!isJsonObject(json) || json.error !== "revoked", "It was told that it is revoked.");
  },

  async "mcp.initialize: the server names itself and offers tools"({ agent }) {
    shaped("greeting", (await agent()).greeting, "initialize");
  },
  async "mcp.instructions: they tell of get_current_view, next, then and data"({ agent }) {
    const instructions = String((await agent()).greeting.instructions);
    const missing = ["get_current_view", "next", "then", "data"].filter(
      (word) => !instructions.includes(word),
    );
    ensure(missing.length === 0, `They do not mention ${missing.join(", ")}.`);
  },
  async "mcp.guide: the prompt guide is the longer manual"({ agent }) {
    shaped("prompt", await (await agent()).request("prompts/get", { name: "guide" }), "The prompt");
  },
  async "view.shape: get_current_view is listed, and gives a view and a focus or nulls"({ agent }) {
    const client = await agent();
    await toolNamed(client, "get_current_view");
    shaped("currentView", await client.call("get_current_view"), "get_current_view");
  },
  async "wait.schema: timeout_s is an optional integer from 1 to at most 50"({ agent }) {
    await waitCeiling(await agent());
  },
  async "wait.range: any other timeout_s is refused, not clamped"({ agent }) {
    const client = await agent();
    for (const timeout_s of [0, -1, 1.5, "1", (await waitCeiling(client)) + 1]) {
      const { failed } = await client.start("wait_for_focus", { timeout_s }).result;
      ensure(failed, `timeout_s ${show(timeout_s)} was accepted.`);
    }
  },
  async "wait.shape: a wait gives a focus, or a note and no then"({ agent }) {
    const answer = await (await agent()).call("wait_for_focus", { timeout_s: 1 });
    shaped(answer.focus ? "waitWithFocus" : "waitWithoutFocus", answer, "wait_for_focus");
  },

  async "revoke.answer: every request on a revoked grant is told so"({ revoked }) {
    const client = await revoked();
    const call = { name: "get_current_view", arguments: {} };
    const requests: Record<string, () => Promise<Answer>> = {
      initialize: () => client.post({ id: 1, method: "initialize", params: INITIALIZE }),
      ping: () => client.post({ id: 2, method: "ping" }),
      "tools/list": () => client.post({ id: 3, method: "tools/list" }),
      "tools/call": () => client.post({ id: 4, method: "tools/call", params: call }),
      "an unknown method": () => client.post({ id: 5, method: "no/such" }),
      "a notification": () => client.post({ method: "notifications/initialized" }),
      "a body that is not JSON": () => client.http("POST", "{"),
      GET: () => client.http("GET"),
      PUT: () => client.http("PUT", ""),
      DELETE: () => client.http("DELETE"),
    };
    for (const [what, request] of Object.entries(requests)) {
      ensureRevokedAnswer(await request(), client.access, what);
    }
  },
};
