// What an author writes to offer an action or context. Types only.
import type { Risk } from "../../protocol/actions.js";
import type { ControlledCall } from "../../protocol/control.js";
import type { JsonObject } from "../../protocol/json.js";
import type { Target, TargetInit } from "../../protocol/target.js";
import type { ResolverContext } from "../surface.js";

export interface StandardIssue {
  readonly message: string;
  readonly path?: readonly (PropertyKey | { readonly key: PropertyKey })[] | undefined;
}

type StandardResult<Output> =
  { readonly value: Output; readonly issues?: undefined } | { readonly issues: readonly StandardIssue[] };

/** A schema of Zod, Valibot, ArkType or any other library that follows standardschema.dev. */
export interface StandardSchema<Output = unknown> {
  readonly "~standard": {
    readonly validate: (value: unknown) => StandardResult<Output> | Promise<StandardResult<Output>>;
    readonly jsonSchema?: { readonly input: (options: { target: "draft-2020-12" }) => JsonObject };
  };
}

export interface ActionCall extends ResolverContext, ControlledCall {
  /** Names this call. An undo that the app keeps itself goes under it. */
  id: string;
  /** Aborts when nobody waits for the result any more. */
  signal: AbortSignal;
  /** The row's key, for an action that has one. */
  key: string | null;
  /** The marked thing that the action is in. */
  target: Target | null;
  /** Names what else the call changed, so that the page outlines it. */
  touched(...targets: TargetInit[]): void;
}

/** What it returns goes to the agent as JSON. Throw an `ApcError` to refuse in your own words. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- the schema, known only at run time, gives the type
export type ActionHandler<Args = any> = (args: Args, call: ActionCall) => unknown;

interface Definition {
  /** Up to 40 of `a-z 0-9 _`. */
  name: string;
  description?: string;
  /** It is offered only while this element is on screen and usable. */
  element?: Element;
  /** It keeps to the `scope` that it is told, so agents with a scope may have it. */
  handlesScope?: boolean;
  /** It asks `sees` of each thing before it reads, counts or writes it, so any agent may have it. */
  checksEach?: boolean;
}

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- as above
export interface ActionDefinition<Args = any> extends Definition {
  /** Raises the risk that the policy gives it. */
  risk?: Risk;
  /** A JSON Schema of an object, or a Standard Schema. Without one it takes no arguments. */
  schema?: StandardSchema<Args> | JsonObject;
  /** What agents are shown, for a Standard Schema that cannot give its own JSON Schema. */
  jsonSchema?: JsonObject;
  /** Tells apart actions of one name. The default is the key of the marked element around `element`. */
  rowKey?: string | number;
  /** What the arguments name. It does not run unless the agent may see all of it. */
  targets?(args: Args): TargetInit | TargetInit[];
  handler: ActionHandler<Args>;
}

export type ContextGetter = (context: ResolverContext) => unknown;

export interface ContextDefinition extends Definition {
  /** JSON, or a function that gives it each time an agent asks. */
  value: ContextGetter | object | string | number | boolean | null;
}
