// What a page offers an agent, and what a person is asked to approve.
import type { JsonObject } from "./json.js";
import type { Target } from "./target.js";

/** From least to most. A `destructive` call waits for the person's approval. */
export const RISKS = ["read", "write", "destructive"] as const;
export type Risk = (typeof RISKS)[number];

/** The name of a tool, an action or a piece of context. */
export const TOOL_NAME = /^[a-z0-9_]{1,40}$/;
export const MAX_DESCRIPTION_LENGTH = 2_000;
/** Of a call's display: its targets or fields, and the characters of each text. The exact arguments are never cut. */
export const MAX_DISPLAYED = 100;
export const MAX_DISPLAYED_LENGTH = 300;
/** A page forgets an action that it has prepared, and that is neither held nor run, after this long. */
export const PREPARED_MS = 60_000;

/** What an agent may do without asking, as authors write it. */
export interface PolicyInit {
  /** The risk of a page action that `tools` does not list; `destructive` by default. */
  unknownTool?: Risk;
  tools?: Record<string, Risk>;
  /** For each agent, and each of the app's tools and actions. */
  rateLimit?: { perToolPerMin?: number };
}

export interface ActionOffer {
  name: string;
  description: string;
  input_schema: JsonObject;
  /** The page's own claim, which can only raise the policy's. */
  risk: Risk | null;
}

export interface ContextValue {
  name: string;
  description: string;
  value: unknown;
  truncated?: boolean;
}

export interface Offers {
  actions: ActionOffer[];
  context: ContextValue[];
  /** There was more than fits in one message. */
  truncated?: boolean;
}

/** One argument, or one field that goes with the call, in a person's words. */
export interface DisplayedField {
  label: string;
  value: string;
  /** What the person has entered in it and not yet sent. The call overwrites that, or sends it if it is the `value`. */
  entered?: string;
}

/** A call as its page shows it. It is the page's own text, and is never stored. */
export interface CallDisplay {
  /** What its targets show. */
  targets: string[];
  fields: DisplayedField[];
}

/** An action whose element was found and whose arguments are valid. Nothing has run yet. */
export interface PreparedAction extends Pick<ActionOffer, "description" | "risk"> {
  /** All that would be submitted. These are shown to the person, and come back in `run_action`. */
  args: JsonObject;
  /** What it would act on. */
  targets: Target[];
  /** Set where the person will be asked. */
  display?: CallDisplay;
}

export interface ActionResult {
  result?: unknown;
  /** What it touched besides its targets, for presence. */
  touched: Target[];
  /** The page keeps an undo for this run. */
  undoable?: boolean;
}

/** A destructive call that waits for the person. Its description comes from the app or the page. */
export interface Approval {
  call: string;
  grantId: string;
  agentName: string | null;
  name: string;
  description: string;
  args: JsonObject;
  targets: Target[];
  display?: CallDisplay;
  /** The screen that offers the action; null for a server tool. */
  appUrl: string | null;
  /** How long it has left, since the two ends' clocks may differ. */
  expiresInMs: number;
}

export type ApprovalMessage =
  /** May come more than once for a call. */
  | { type: "approval"; approval: Approval }
  /** `outcome` is `approved`, or the code of the failure that ended the wait. */
  | { type: "approval-ended"; call: string; outcome: string };
