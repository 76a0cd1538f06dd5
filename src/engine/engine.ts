import { ApcError } from "../protocol/errors.js";
import type { OwnerState } from "../protocol/messages.js";
import { optionsOf } from "./access/scopes.js";
import { ActivityLog } from "./activity/log.js";
import { forgetUndos } from "./activity/undo.js";
import { createAgent, type NewAgent, noteClient, revokeAgent } from "./agents/agents.js";
import {
  authenticateCredential,
  type Authenticated,
  type Authentication,
  type Caller,
} from "./agents/credentials.js";
import { emptyOwner } from "./agents/owner.js";
import { listOwnerIds, readOwner } from "./agents/owner-record.js";
import { Revokes } from "./agents/revokes.js";
import type { App } from "./app.js";
import { AuditLog } from "./audit/log.js";
import type { CallOutcome, CallRequest, EngineTool } from "./calls/call.js";
import { runCall } from "./calls/pipeline.js";
import { RunningCalls } from "./calls/running-calls.js";
import { type Clock, systemClock } from "./clock.js";
import type { Core } from "./core.js";
import type { OnFault } from "./errors.js";
import { parsePolicy, type Policy } from "./gate/policy.js";
import { completeLimits, DEFAULT_LIMITS, LIMIT_CEILINGS, type Limits } from "./limits.js";
import { OwnerEvents } from "./nodes/events.js";
import { PageConnection, type PageHost } from "./pages/connection.js";
import { ownerState } from "./pages/owner-state.js";
import { RECONNECT_MS } from "./pages/returning-pages.js";
import { digest } from "./secrets.js";
import { perMinute } from "./storage/quota.js";
import type { Store } from "./storage/store.js";
import { collectTools, listingOf, type ToolListing } from "./tools/catalogue.js";

export interface EngineOptions {
  app: App;
  store: Store;
  clock?: Clock;
  limits?: Partial<Limits>;
  /** The host runs more tools than the app declares, through `run`, and screens may name them. */
  hostsTools?: boolean;
  /** Its pages outlive it, as a server's do. */
  isRemote?: boolean;
  /** False keeps no audit log, for a host on which nobody could read one. */
  audit?: boolean;
  onFault: OnFault;
}

const NO_AUDIT: Core["audit"] = { note() {}, isNewRefusal: () => false, async commit() {}, async flush() {} };

/** Every rule of the standard, for any host. It keeps nothing between calls that another node would need. */
export class Engine {
  readonly core: Core;
  readonly tools: ToolListing[];
  readonly #toolsByName: Map<string, EngineTool>;

  constructor(options: EngineOptions) {
    const { app, store, clock = systemClock, hostsTools = false, audit = true, onFault } = options;
    const limits = completeLimits("limits", DEFAULT_LIMITS, LIMIT_CEILINGS, options.limits);
    this.#toolsByName = collectTools(hostsTools ? { ...app, screens: {} } : app);
    const policy = parsePolicy(app.policy);
    this.tools = [...this.#toolsByName.values()].map((tool) => listingOf(tool, policy));
    const events = new OwnerEvents(store.channels, (error) => onFault(error, "publishing an event"));
    this.core = {
      app,
      hostsTools,
      pagesReturnBy: options.isRemote ? clock.steady() + RECONNECT_MS : -Infinity,
      store,
      clock,
      onFault,
      limits,
      events,
      activity: new ActivityLog(store.records, clock, limits.unusedGrantMs, events, onFault),
      heldUndos: new Map(),
      running: new RunningCalls(),
      revokes: new Revokes(() => this.core),
      calls: perMinute({ store, clock }, "calls", limits.callsPerMinute),
      policy,
      toolCalls: perMinute({ store, clock }, "tool", Infinity),
      audit: audit
        ? new AuditLog(store, clock, (error) => onFault(error, "writing the audit log"))
        : NO_AUDIT,
    };
  }

  /** For a host that learns its policy late. Throws, and changes nothing, unless it is valid. */
  setPolicy(init: unknown): void {
    this.core.policy = parsePolicy(init);
  }

  /** For a host that runs this engine for several apps: all is shared but the name and the policy. */
  coreFor(name: string, policy: Policy): Core {
    return { ...this.core, app: { ...this.core.app, name }, policy };
  }

  connectPage(host: PageHost, core = this.core): PageConnection {
    return new PageConnection(core, host);
  }

  /** Null stands for a visitor who is nobody yet. */
  async stateOf(ownerId: string | null): Promise<OwnerState> {
    const owner = ownerId === null ? emptyOwner() : await readOwner(this.core, ownerId);
    return ownerState(this.core, owner, await optionsOf(this.core, "scopes", ownerId));
  }

  ownerIds(): Promise<string[]> {
    return listOwnerIds(this.core);
  }

  createAgent(ownerId: string, agent: NewAgent = {}): Promise<{ grantId: string; secret: string }> {
    return createAgent(this.core, ownerId, agent);
  }

  revoke(ownerId: string, grantId: string): Promise<void> {
    return revokeAgent(this.core, ownerId, grantId);
  }

  authenticate(secret: string, host: string): Promise<Authentication> {
    return authenticateCredential(this.core, digest(secret), host);
  }

  noteClient(known: Authenticated, clientName?: string): Promise<void> {
    return noteClient(this.core, known, clientName);
  }

  hasTool(name: string): boolean {
    return this.#toolsByName.has(name);
  }

  /** Never rejects. */
  async call(caller: Caller, request: CallRequest, core = this.core): Promise<CallOutcome> {
    const tool = this.#toolsByName.get(request.tool);
    if (tool) return this.run(caller, tool, request, core);
    const message = `There is no such tool. The tools are: ${[...this.#toolsByName.keys()].join(", ")}.`;
    return { ok: false, failure: { error: "unknown_tool", message } };
  }

  /** Runs a tool that the host keeps, under the same rules. Never rejects. */
  run(caller: Caller, tool: EngineTool, request: CallRequest, core = this.core): Promise<CallOutcome> {
    return runCall(core, caller, tool, request, (other) => this.call(caller, other, core));
  }

  /** Ends the call that was given `requestKey`, on whichever node it waits. */
  async cancel({ ownerId, grantId }: Caller, requestKey: string): Promise<void> {
    this.core.running.cancel(grantId, requestKey);
    await this.core.events.publish(ownerId, { type: "cancel", grantId, requestKey });
  }

  /** Ends the calls under way here, for a shutdown, and settles once they have let go of the store. */
  async endCalls(): Promise<void> {
    const { running, revokes, audit, activity, heldUndos, onFault } = this.core;
    await running.endAll(new ApcError("shutting_down", "The app is restarting. Try again shortly."));
    for (const ownerId of heldUndos.keys()) forgetUndos(this.core, ownerId);
    await revokes.close();
    await activity.flushAll();
    await audit.flush().catch((error: unknown) => onFault(error, "writing the audit log"));
  }
}
