// The engine of the `webmcp` transport, and its two front ends: the page, and `document.modelContext`.
import {
  admitBrowser,
  authenticateBrowser,
  DAY_MS,
  decide,
  Engine,
  failureOf,
  openInstallation,
} from "../../../engine/index.js";
import type { Connection, TransportListener } from "../../../page/transport.js";
import type { ActionOffer } from "../../../protocol/actions.js";
import { ALL_PERMITTED } from "../../../protocol/control.js";
import { ApcError, type Failure } from "../../../protocol/errors.js";
import { copyOf } from "../../../protocol/json.js";
import { onAbort } from "../../../protocol/lifetime.js";
import type { AgentState, BackendMessage, PageMessage } from "../../../protocol/messages.js";
import { indexedDbStore } from "../../../stores/indexeddb.js";
import { connectInPage } from "../in-page.js";
import { PolicyFollower } from "./policy.js";
import { tabStore } from "./tab-store.js";
import {
  ACTION_TOOLS,
  actionTools,
  builtInTools,
  type Execute,
  Registry,
  requireKnownArguments,
} from "./tools.js";
import type { ModelContext, WebMcpOptions } from "./types.js";

const OWNER_ID = "browser";
/** A grant that ended would be made afresh with every switch on. */
const NEVER_MS = 100 * 365 * DAY_MS;
/** The last of the six colours, which a server's agents reach last. */
const TINT = 5;

const NO_NEW_AGENTS: Failure = {
  error: "browser_agent_only",
  message: "This page has no server, so only the browser's own agent can use it.",
};
const NOT_ADMITTED = new ApcError("permission_denied", "The person has not let the browser's agent in.");

const FORBIDDEN: Failure = {
  error: "webmcp_forbidden",
  message: "This site's settings do not let it give tools to the browser's agent.",
};

/** A page that may not register tools still has `modelContext`, and every method of it refuses. */
async function isForbidden(context: ModelContext): Promise<boolean> {
  try {
    await context.getTools?.();
  } catch (error) {
    if (["NotAllowedError", "SecurityError"].includes((error as Error).name)) {
      console.warn("apc: WebMCP is forbidden in this page.", error);
      return true;
    }
  }
  return false;
}

export async function host(
  context: ModelContext,
  options: WebMcpOptions,
  listener: TransportListener,
  signal: AbortSignal,
): Promise<Pick<Connection, "send"> | Failure> {
  if (await isForbidden(context)) return FORBIDDEN;
  const store = tabStore(await indexedDbStore());
  const engine = new Engine({
    app: { name: document.title || location.host },
    store,
    limits: { unusedGrantMs: NEVER_MS },
    audit: false,
    onFault: (error, where) => signal.aborted || console.error(`apc: a fault in ${where}`, error),
  });
  const { core } = engine;
  const { name = "Browser agent", optIn = false } = options;
  const browser = { ownerId: OWNER_ID, name, optIn, host: location.host };
  try {
    await openInstallation(store);
    await authenticateBrowser(core, browser);
    signal.throwIfAborted();
  } catch (error) {
    await store.close();
    throw error;
  }

  const policy = new PolicyFollower(engine, options.policy ?? (() => ({})));
  const isBuiltIn = (tool: string): boolean => engine.tools.some((listing) => listing.name === tool);
  let agent: AgentState | undefined;
  let offers: ActionOffer[] = [];
  let listings = 0;

  // A thrown error would reach the agent without its message, so failures are values.
  const execute: Execute = async (tool, given, cancel) => {
    try {
      const known = await authenticateBrowser(core, browser);
      if (known.status === "revoked") return known.answer;
      if (known.status === "unknown") throw NOT_ADMITTED;
      const args = requireKnownArguments(tool, copyOf(given ?? {}));
      const request = isBuiltIn(tool.name)
        ? { tool: tool.name, args }
        : { tool: "call_action", args: { name: tool.name, args } };
      if (ACTION_TOOLS.includes(request.tool)) await policy.known();
      const outcome = await engine.call(known.caller, { ...request, signal: cancel });
      // The tab may close at any moment, and a write should not go unrecorded.
      if (!tool.annotations.readOnlyHint) await core.activity.flushAll();
      if (!outcome.ok) return copyOf(outcome.failure);
      const { value, images } = outcome;
      // Images have no place in plain JSON, so such an answer takes the shape of MCP's.
      return images ? { content: [{ type: "text", text: JSON.stringify(value) }, ...images] } : copyOf(value);
    } catch (error) {
      return failureOf(core, error, `the ${tool.name} tool`);
    }
  };
  const registry = new Registry(context, execute);

  function register(): void {
    if (!agent || signal.aborted) return registry.keep([]);
    const { permissions = ALL_PERMITTED } = agent;
    const own = policy.isKnown ? offers.filter((offer) => !isBuiltIn(offer.name)) : [];
    registry.keep([
      ...builtInTools(engine.tools, permissions),
      ...actionTools(own, permissions, core.policy),
    ]);
  }

  async function listActions(): Promise<void> {
    const mine = ++listings;
    const grant = agent?.grants[0];
    const listed = grant && options.actions?.({ grantId: grant.id, scope: null, narrowing: grant.narrowing });
    const found = await listed?.catch((error: unknown) => void core.onFault(error, "listing actions"));
    if (mine !== listings) return;
    offers = found ?? [];
    register();
  }

  function hear(message: BackendMessage): void {
    if (message.type !== "state") return listener.message(message);
    const before = agent;
    [agent] = message.state.agents;
    if (agent) agent.tint = TINT;
    listener.message(message);
    if (before?.id === agent?.id && before?.permissions?.revision === agent?.permissions?.revision) return;
    // What was listed under other limits may name things that are now out of reach.
    const limitsOf = (each?: AgentState): string =>
      JSON.stringify([each?.permissions?.pack ?? null, each?.permissions?.hiddenKinds ?? []]);
    if (limitsOf(before) !== limitsOf(agent)) offers = [];
    register();
    void listActions();
  }

  const identity = { ownerId: OWNER_ID, origin: location.origin, mcpUrl: () => "" };
  const page = connectInPage(engine, identity, { status: listener.status, message: hear });

  async function answerItself({ type, id }: PageMessage & { id: number }): Promise<void> {
    const failure = await (type === "admit-browser"
      ? admitBrowser(core, browser).then(
          async () => hear({ type: "state", state: await engine.stateOf(OWNER_ID) }),
          (error: unknown) => failureOf(core, error, "letting the browser's agent in"),
        )
      : NO_NEW_AGENTS);
    if (!signal.aborted)
      listener.message(failure ? { type: "reply", id, failure } : { type: "reply", id, value: null });
  }

  document.addEventListener("visibilitychange", () => void core.activity.flushAll(), { signal });
  onAbort(signal, () => {
    register();
    page.close();
    void engine.endCalls().finally(() => store.close());
  });
  options.started?.(
    {
      policyChanged: () => policy.update() && register(),
      actionsChanged: () => void listActions(),
      decide: (call, approved) => void decide(core, OWNER_ID, { call, approved, approver: "page" }),
    },
    signal,
  );
  return {
    send(message) {
      if (message.type === "admit-browser" || message.type === "create-agent") void answerItself(message);
      else page.send(message);
    },
  };
}
