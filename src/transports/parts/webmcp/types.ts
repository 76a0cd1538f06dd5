import type { ActionOffer } from "../../../protocol/actions.js";
import type { JsonObject } from "../../../protocol/json.js";
import type { PageCall } from "../../../protocol/messages.js";

export interface WebMcpTool {
  name: string;
  title?: string;
  description: string;
  inputSchema: JsonObject;
  annotations: { readOnlyHint: boolean; untrustedContentHint: boolean; consequentialHint: boolean };
}

/** The half of `document.modelContext` that pages write to. Aborting the signal unregisters. */
export interface ModelContext {
  registerTool(
    tool: WebMcpTool & { execute(args: unknown, options?: { signal?: AbortSignal }): Promise<unknown> },
    options: { signal: AbortSignal },
  ): unknown;
  getTools?(): unknown;
}

/** `<apc-root webmcp>` sets all of these. */
export interface WebMcpOptions {
  /** What the agent is called, the first time that it is seen. */
  name?: string;
  /** The agent gets no tools until the person lets it in. */
  optIn?: boolean;
  /** The policy, as an object or as JSON, or undefined while it is not known. No action runs without one. */
  policy?(): unknown;
  /** The actions on screen, each of which becomes a tool. */
  actions?(asker: Pick<PageCall, "grantId" | "scope" | "narrowing">): Promise<ActionOffer[]>;
  /** Called once the engine runs. */
  started?(controls: WebMcpControls, signal: AbortSignal): void;
}

export interface WebMcpControls {
  /** Call when `policy` may give something else. */
  policyChanged(): void;
  /** Call when `actions` may. */
  actionsChanged(): void;
  /** Call only for the person's own gesture. */
  decide(call: string, approved: boolean): void;
}
