// What an app tells the engine about itself.
import type { $ZodObject, output } from "zod/v4/core";
import type { PolicyInit, Risk } from "../protocol/actions.js";
import type { ControlledCall } from "../protocol/control.js";
import type { JsonObject } from "../protocol/json.js";
import type { ScopeOption } from "../protocol/messages.js";
import type { ViewReport } from "../protocol/payloads.js";
import type { Target, TargetInit } from "../protocol/target.js";

export type Awaitable<T> = T | Promise<T>;

/** Who is asking. */
export interface Asker {
  ownerId: string;
  grantId: string;
  scope: string | null;
}

export interface ToolCall extends Asker, ControlledCall {
  /** Aborts when the agent cancels the call. */
  signal: AbortSignal;
  /** Names more targets for presence and activity. If the agent may not see one, the whole answer is withheld. */
  touched(...targets: TargetInit[]): void;
  /** Says that the tool itself left something out for the scope. */
  trimmed(): void;
}

/** An agent with a scope, a pack or a kind switched off may call only a tool that declares how it keeps to that. */
export interface Tool<Input extends $ZodObject = $ZodObject> {
  /** 1 to 40 of `a-z 0-9 _`. */
  name: string;
  title?: string;
  description: string;
  /** A `destructive` call waits for the person's approval. */
  risk: Risk;
  input: Input;
  output?: $ZodObject;
  /** What the arguments name. The tool does not run unless the agent may see all of it. */
  targets?(args: output<Input>): TargetInit | TargetInit[];
  /**
   * Where the result lists things, by dotted path, and their kind: `{ customers: "customer" }`.
   * An item is an id, or an object with an `id`. Those that the agent may not see are removed.
   */
  lists?: Record<string, string>;
  /** The tool reads `call.scope`, and leaves out what it may not see. It stays closed under a pack or a kind that is off. */
  handlesScope?: boolean;
  /** The tool asks `call.sees` of each thing before it reads, counts or writes it. */
  checksEach?: boolean;
  /** Throw an `ApcError` to refuse. A result that is no object reaches the agent as `{ result }`. */
  run(args: output<Input>, call: ToolCall): unknown;
}

/** Infers the types of a tool's arguments from its schema. */
export function defineTool<Input extends $ZodObject>(tool: Tool<Input>): Tool<Input> {
  return tool;
}

export interface NextCall {
  tool: string;
  args: JsonObject;
}

/** Gives the tool call that answers with what a screen shows, or null if none does. */
export type ScreenReader = (view: ViewReport, asker: Asker) => Awaitable<NextCall | null>;

export interface Kind {
  /** The tool call that reads a target of this kind. */
  read(target: Target, asker: Asker): Awaitable<NextCall>;
  /** False marks the focus as `gone`. */
  exists?(target: Target, asker: Asker): Awaitable<boolean>;
  /** A sentence on what each part means, by the part's word. */
  parts?: Record<string, string>;
}

export interface ScopedAsker extends Asker {
  scope: string;
}

/** These hooks run only for agents that have a scope. One that throws hides the item. */
export interface Scopes {
  /** The scopes that a person may give an agent. */
  options: ScopeOption[] | ((ownerId: string) => Awaitable<ScopeOption[]>);
  /** Whether the scope may see a target. A narrower target in its place trims the focus. */
  sees(target: Target, asker: ScopedAsker): Awaitable<boolean | TargetInit>;
  /** What the scope may know of a view. Without it: the screen's name if that is a plain word, and the selection. */
  view?(view: ViewReport, asker: ScopedAsker): Awaitable<ViewReport | null>;
}

/** What a context pack may hold besides single targets, such as projects or folders. */
export interface Groups {
  options: Scopes["options"];
  /** The ids of the groups that a target is in. If it throws, the target is in none. */
  of(target: Target, asker: Asker): Awaitable<string[]>;
  /** The kind that a group itself is marked with, under its own id. A pack that holds such a target holds the group. */
  kind?: string;
  /** Kinds to offer switches for, beyond those in `kinds` and on screen. */
  kinds?: string[];
}

export interface App {
  /** Shown to people and agents. */
  name: string;
  tools?: Tool[];
  kinds?: Record<string, Kind>;
  /** What reads each screen. A tool that is named gets the view's params as its arguments. */
  screens?: Record<string, string | ScreenReader>;
  scopes?: Scopes;
  groups?: Groups;
  /** Which of the page's actions may run without the person's approval, and how often. */
  policy?: PolicyInit;
  /** Set by a host that runs a model, so that a page may ask for the resident agent. */
  chat?: object;
  /** The origins of the docks whose agents may pair with the app: HTTPS, or HTTP on loopback. */
  docks?: string[];
  /** Asked on each of an agent's calls. False refuses the call, as does an error. */
  isActive?(ownerId: string): Awaitable<boolean>;
}
