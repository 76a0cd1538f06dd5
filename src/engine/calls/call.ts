import type { $ZodObject, output } from "zod/v4/core";
import type { Risk } from "../../protocol/actions.js";
import type { Permissions } from "../../protocol/control.js";
import type { Failure } from "../../protocol/errors.js";
import type { ImageBlock } from "../../protocol/images.js";
import type { JsonObject } from "../../protocol/json.js";
import type { Target } from "../../protocol/target.js";
import type { AccessFilter } from "../access/filter.js";
import type { Grant, Owner, Pin } from "../agents/owner.js";
import type { Awaitable, Tool } from "../app.js";
import { FinalError } from "../errors.js";
import type { PageAsker } from "../pages/ask-page.js";

export interface CallRequest {
  tool: string;
  args?: unknown;
  signal?: AbortSignal;
  /** For a runtime that aborts `signal` only when it writes. It runs before a pin is marked read. */
  probeClient?(): Promise<void>;
  /** The page that the agent itself is in. It stands in for the one that the person saw last. */
  pageId?: string;
  /** The name by which a later cancellation finds this call. */
  requestKey?: string;
  /** Where the person approves calls, for the agent to pass on. */
  approvalsUrl?: string;
  /** Runs a tool that the host keeps, for one of ours that reads by it. Gives nothing if there is none of that name. */
  callHosted?(tool: string, args: JsonObject): Promise<CallOutcome | undefined>;
  /** Another tool makes this call, and the agent gets that one's envelope. */
  isNested?: boolean;
}

export type CallOutcome =
  ({ ok: true } & Pick<ToolAnswer, "value" | "images" | "offSchema">) | { ok: false; failure: Failure };

/** What a call has shown of itself so far, for its entry in the activity. */
export interface CallTrace {
  tool: string;
  risk: Risk;
  /** What it named or touched, whether or not the agent may see it. */
  targets: Target[];
  /** The page that holds its undo, or null for this node. */
  undoHolder?: string | null;
  /** It may have changed something, so a failure must not invite a retry. */
  begun: boolean;
  /** It went to the gate, which notes its end. */
  gated?: boolean;
}

/** `owner`, `grant` and `permissions` are as they were when the call began. */
export interface CallContext extends PageAsker {
  signal: AbortSignal;
  credential: string;
  owner: Owner;
  grant: Grant;
  permissions: Permissions;
  filter: AccessFilter;
  trace: CallTrace;
  callId: string;
  /** Calls one of the app's tools as this agent, under every rule. */
  callTool(tool: string, args: JsonObject): Promise<CallOutcome>;
  approvalsUrl?: string;
}

/** What holds a pin: a grant, or one of a dock's pairings. */
export interface PinHolder {
  id: string;
  pin: Pick<Pin, "pinnedAt" | "read"> | null;
}

/** Where an agent's pins are stored. The rules for them are the same everywhere. */
export interface PinSource<Holder extends PinHolder = PinHolder> {
  /** Those that have a pin, the newest first, and the time of the last drop. `grant` is as it is now. */
  current(context: CallContext, grant: Grant): Awaitable<{ pinned: Holder[]; droppedAt: number }>;
  /** The pin as its agent may see it. */
  focusOf(holder: Holder, context: CallContext): Awaitable<object | null>;
  isPageOpen(context: CallContext): Promise<boolean>;
  /** Runs `mark` on each stored holder, in one write. It gives whether it altered that one. */
  edit(context: CallContext, mark: (holder: PinHolder) => boolean): Promise<void>;
}

export interface ToolAnswer {
  value: JsonObject;
  images?: ImageBlock[];
  /** `value` stands in for the tool's result, and does not fit its output schema. */
  offSchema?: boolean;
  /** Some of what was asked for could not be read. */
  isIncomplete?: boolean;
  /** What presence should name. */
  touched?: Target[];
  /** The pins that `value` hands over, to be marked read once the result is final. */
  delivers?: PinHolder[];
  /** The tool knows that the person is pointing at things. */
  suggestsWaiting?: boolean;
  /** Gets neither `attention` nor `then`. */
  bare?: boolean;
  /** The pages have had its presence already. */
  announced?: boolean;
}

/** A tool as the pipeline runs it: one of ours, or an app's with its scope rules applied. */
export interface EngineTool<Input extends $ZodObject = $ZodObject> extends Pick<
  Tool<Input>,
  "name" | "title" | "description" | "risk" | "input" | "output"
> {
  /** In place of the grant's own pin. */
  pins?: PinSource;
  /** It is meant to take long, and pages hear of it by wait events. */
  waits?: boolean;
  /** What it answers, in place of an error, when the app cannot or may not. It gets a `note`. */
  whenUnavailable?: JsonObject;
  /** One of the engine's own, which does no harm or takes its job to the gate itself. */
  builtIn?: boolean;
  /** It serves reading and writing alike, and checks which of them each use is. */
  servesBoth?: boolean;
  /** It changes its agent's permissions itself, which must not end it. */
  changesPermissions?: boolean;
  /** Refuses what could not run anyway, before the person is asked. Gives what the arguments name. */
  check?(args: output<Input>, context: CallContext): Promise<Target[]>;
  /** Keeps it ready to run while the person decides, until the context's signal aborts. */
  hold?(context: CallContext): Promise<unknown>;
  execute(args: output<Input>, context: CallContext): Promise<ToolAnswer>;
}

export function engineTool<Input extends $ZodObject>(tool: EngineTool<Input>): EngineTool<Input> {
  return { ...tool, builtIn: true };
}

const CHECK_FIRST = "It may have taken effect: check before you repeat it.";
const INTERRUPTED = new Set(["store_unavailable", "busy", "shutting_down"]);

/** A failure as its agent is told of it. */
export function withEffects({ begun }: CallTrace, failure: Failure, cause: unknown): Failure {
  const { error } = failure;
  if (!begun || cause instanceof FinalError) return failure;
  if (INTERRUPTED.has(error))
    return { error: "outcome_unknown", message: `The app was interrupted after this began. ${CHECK_FIRST}` };
  if (error === "internal_error")
    return { error, message: `The app failed after this began; its log has the cause. ${CHECK_FIRST}` };
  return failure;
}
