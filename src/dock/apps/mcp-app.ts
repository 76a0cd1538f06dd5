// An app of the standard's Dock profile, reached at its grant's URL.
import { SdkError, SdkErrorCode, SdkHttpError } from "@modelcontextprotocol/client";
import type { CallToolResult, Tool } from "@modelcontextprotocol/server";
import {
  AGENT_CLIENT_META,
  AGENT_META,
  APP_REVOKE_PATH,
  HUB_CALL_MS,
  MAX_HUB_ANSWER_BYTES,
  PAIRING_ID_META,
} from "../../protocol/dock.js";
import { grantReportSchema } from "../../protocol/dock-watch.js";
import type { ApcError } from "../../protocol/errors.js";
import { field, type JsonObject } from "../../protocol/json.js";
import { publicName } from "../agents.js";
import type { Hub } from "../hub.js";
import { type Outbound, Unreachable } from "../outbound.js";
import { readAppManifest } from "../pairing/app-manifest.js";
import { type AppClient, type AppKind, GrantOver } from "./kind.js";
import { CALL_DEADLINE_MS, McpSession, type SessionOptions } from "./mcp-session.js";

const VERIFIED_ANSWER_BYTES = 1024 * 1024;
const UNVERIFIED_ANSWER_BYTES = 256 * 1024;
const MAX_LIST_PAGES = 10;
const WAIT = "wait_for_focus";

function explained(error: unknown): unknown {
  if (error instanceof SdkError && error.code === SdkErrorCode.RequestTimeout)
    return new Unreachable("it did not answer in time");
  if (!(error instanceof SdkHttpError)) return error;
  if (error.status === 404) return new GrantOver("ended");
  if (error.status === 403 && /"error"\s*:\s*"revoked"/.test(String(error.data.text)))
    return new GrantOver("revoked");
  return new Unreachable(`it answered with HTTP ${error.status}`);
}

/** An app refuses a longer wait than its schema allows. */
function waitCeilingIn(tools: Tool[]): number {
  const timeout = field(tools.find(({ name }) => name === WAIT)?.inputSchema, "properties", "timeout_s");
  const ceilings = [timeout, field(timeout, "anyOf")]
    .flat()
    .flatMap((schema) => [Number(field(schema, "maximum")), Number(field(schema, "exclusiveMaximum")) - 1]);
  return Math.floor(Math.min(...ceilings.filter((seconds) => seconds >= 1)));
}

class McpAppClient implements AppClient {
  #session?: McpSession;
  #waitCeilingS?: number;

  constructor(
    private readonly outbound: Outbound,
    private readonly options: SessionOptions,
  ) {}

  open(): Promise<void> {
    return this.#inSession(async () => {});
  }

  async ping(): Promise<void> {
    await this.#inSession((session) => session.request("ping", {}));
  }

  async listTools(): Promise<Tool[]> {
    const tools: Tool[] = [];
    let cursor: string | undefined;
    for (let page = 0; page < MAX_LIST_PAGES && (page === 0 || cursor); page++) {
      const listed = await this.#inSession((session) => session.request("tools/list", { cursor }));
      tools.push(...listed.tools.slice(0, 1_000));
      cursor = listed.nextCursor;
    }
    this.#waitCeilingS = waitCeilingIn(tools);
    return tools;
  }

  callTool(name: string, args: JsonObject, signal?: AbortSignal): Promise<CallToolResult> {
    return name === WAIT ? this.#wait(Number(args.timeout_s), signal) : this.#call(name, args, signal);
  }

  #call(name: string, args: JsonObject, signal?: AbortSignal): Promise<CallToolResult> {
    return this.#inSession((session) => session.request("tools/call", { name, arguments: args }, signal));
  }

  async #wait(seconds: number, signal?: AbortSignal): Promise<CallToolResult> {
    // Without a list it can still be waited on.
    if (this.#waitCeilingS === undefined) await this.listTools().catch(() => {});
    let result: CallToolResult | undefined;
    try {
      return (result = await this.#call(
        WAIT,
        { timeout_s: Math.min(seconds, this.#waitCeilingS ?? seconds) },
        signal,
      ));
    } finally {
      // The app may have lowered it since.
      if (!signal?.aborted && (!result || result.isError)) this.#waitCeilingS = undefined;
    }
  }

  close(): void {
    this.#session?.close();
  }

  async #inSession<Result>(task: (session: McpSession) => Promise<Result>, mayRenew = true): Promise<Result> {
    const session = (this.#session ??= new McpSession(this.outbound, this.options));
    const forget = (): void => {
      if (this.#session === session) this.#session = undefined;
    };
    await session.ready.catch((error: unknown) => {
      forget();
      throw explained(error);
    });
    try {
      return await task(session);
    } catch (error) {
      // An app that has restarted refuses its old session unread. Only `initialize` tells that from an ended grant.
      const isRefused = error instanceof SdkHttpError && [400, 404].includes(error.status);
      if (!mayRenew || !session.isStateful || !isRefused) throw explained(error);
      forget();
      return this.#inSession(task, false);
    }
  }
}

export function mcpApp({
  core,
  keys,
  trust,
  outbound,
}: Pick<Hub, "core" | "keys" | "trust" | "outbound">): AppKind {
  async function postGrant(
    url: string,
    sealed: string,
    deadlineMs: number,
    signal?: AbortSignal,
    fields?: JsonObject,
  ): Promise<string> {
    const response = await outbound.fetch(url, {
      deadlineMs,
      signal,
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify({ mcp_url: keys.unseal(sealed), ...fields }),
      maxBytes: MAX_HUB_ANSWER_BYTES,
    });
    const text = await response.text().catch(() => "");
    if (response.ok) return text;
    throw new Unreachable(`it answered with HTTP ${response.status}`);
  }

  return {
    connect(pairing, { clientName }) {
      const verified = trust.vouchesFor(pairing);
      return new McpAppClient(outbound, {
        url: keys.unseal(pairing.sealed),
        hubName: core.app.name,
        meta: {
          [PAIRING_ID_META]: pairing.id,
          [AGENT_META]: pairing.agent,
          ...(verified && clientName && { [AGENT_CLIENT_META]: clientName }),
        },
        maxBytes: verified ? VERIFIED_ANSWER_BYTES : UNVERIFIED_ANSWER_BYTES,
      });
    },
    async arrival({ arrivalUrl, sealed }, signal) {
      if (arrivalUrl) await postGrant(arrivalUrl, sealed, CALL_DEADLINE_MS, signal);
    },
    async *watch({ origin, sealed }, agent, signal) {
      // Afresh, since the app may have been upgraded since it was paired.
      const manifest = await readAppManifest(outbound, origin).catch((error: ApcError) => {
        if (error.code === "apc_json_unreachable") throw error;
      });
      for (let known: string | undefined; manifest?.dock_watch;) {
        const fields = { name: publicName(agent), known };
        const text = await postGrant(manifest.dock_watch, sealed, CALL_DEADLINE_MS, signal, fields);
        const report = grantReportSchema.parse(JSON.parse(text));
        known = report.version;
        yield report;
      }
    },
    end: async ({ origin, sealed }) => void (await postGrant(origin + APP_REVOKE_PATH, sealed, HUB_CALL_MS)),
  };
}
