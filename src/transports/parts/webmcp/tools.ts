// Which tools the browser's agent has now, and keeping `modelContext` to that list.
import { type Policy, riskOfAction, type ToolListing } from "../../../engine/index.js";
import type { ActionOffer, Risk } from "../../../protocol/actions.js";
import { type Permissions, permits } from "../../../protocol/control.js";
import { invalidArguments } from "../../../protocol/faults.js";
import { isJsonObject, type JsonObject } from "../../../protocol/json.js";
import type { ModelContext, WebMcpTool } from "./types.js";

export const ACTION_TOOLS = ["list_actions", "call_action", "get_call_result"];
const GIVES_CONTENT = [...ACTION_TOOLS, "read_target"];
const SERVES_BOTH = ["list_actions", "get_call_result"];
/** With any of these, a schema's `properties` need not name every argument. */
const OPENINGS = ["additionalProperties", "patternProperties", "allOf", "anyOf", "oneOf", "$ref", "if"];

function closed(schema: JsonObject): JsonObject {
  return OPENINGS.some((word) => word in schema) ? schema : { ...schema, additionalProperties: false };
}

/** The browser checks nothing against a schema, and the engine's own tools pass over what they do not know. */
export function requireKnownArguments({ inputSchema }: WebMcpTool, args: unknown): JsonObject {
  if (!isJsonObject(args)) throw invalidArguments([["", "The arguments must be an object."]]);
  const { additionalProperties, patternProperties, properties = {} } = inputSchema;
  const strays = Object.keys(args).filter((name) => !Object.hasOwn(properties as object, name));
  if (additionalProperties !== false || patternProperties || strays.length === 0) return args;
  throw invalidArguments(strays.map((name) => [name, "This tool has no such argument."]));
}

function annotations(risk: Risk, untrustedContentHint: boolean): WebMcpTool["annotations"] {
  return { readOnlyHint: risk === "read", untrustedContentHint, consequentialHint: risk === "destructive" };
}

export function builtInTools(listings: ToolListing[], permissions: Permissions): WebMcpTool[] {
  return listings
    .filter(
      ({ name, risk }) =>
        permits(permissions, risk) || (SERVES_BOTH.includes(name) && permits(permissions, "write")),
    )
    .map(({ name, title, description, risk, inputSchema }) => ({
      name,
      title,
      description,
      inputSchema: closed(inputSchema),
      // It runs whichever action it is given.
      annotations: annotations(name === "call_action" ? "destructive" : risk, GIVES_CONTENT.includes(name)),
    }));
}

export function actionTools(offers: ActionOffer[], permissions: Permissions, policy: Policy): WebMcpTool[] {
  return offers.flatMap(({ name, description, input_schema, risk: claimed }) => {
    const risk = riskOfAction(policy, name, claimed);
    if (!permits(permissions, risk, claimed)) return [];
    // The browser refuses an empty description.
    return {
      name,
      description: description || name,
      inputSchema: closed(input_schema),
      annotations: annotations(risk, true),
    };
  });
}

export type Execute = (tool: WebMcpTool, args: unknown, signal?: AbortSignal) => Promise<unknown>;

/** Registers only what is new or has changed, and unregisters what has gone. */
export class Registry {
  readonly #registered = new Map<string, { text: string; registration: AbortController }>();

  constructor(
    private readonly context: ModelContext,
    private readonly execute: Execute,
  ) {}

  keep(tools: WebMcpTool[]): void {
    const wanted = new Map(tools.map((tool) => [tool.name, { tool, text: JSON.stringify(tool) }]));
    for (const [name, { text, registration }] of this.#registered) {
      if (wanted.get(name)?.text === text) continue;
      this.#registered.delete(name);
      registration.abort();
    }
    for (const [name, { tool, text }] of wanted) {
      if (this.#registered.has(name)) continue;
      const registration = new AbortController();
      this.#registered.set(name, { text, registration });
      void this.#register(tool, registration.signal);
    }
  }

  async #register(tool: WebMcpTool, signal: AbortSignal): Promise<void> {
    try {
      await this.context.registerTool(
        { ...tool, execute: (args, options) => this.execute(tool, args, options?.signal) },
        { signal },
      );
    } catch (error) {
      // As when the app has a tool of that name itself.
      if (!signal.aborted) console.warn(`apc: the tool ${tool.name} could not be registered.`, error);
    }
  }
}
