// What a page and its backend say to each other. A page imports only these types;
// `message-schemas.ts` checks what it sends.
import type { ActionResult, ApprovalMessage, Offers, PolicyInit, PreparedAction, Risk } from "./actions.js";
import type { ControlRequests, Narrowing, Permissions, PermissionsChange } from "./control.js";
import type { Failure } from "./errors.js";
import type { ImageBlock } from "./images.js";
import type { JsonObject } from "./json.js";
import type { PresenceEvent, ViewReport } from "./payloads.js";
import type { DroppedThing, PinState } from "./pins.js";
import type { NamedRef, Target } from "./target.js";

/** All that the backend knows of one page. Sent first on every connection, and whole on every change. */
export interface PageReport {
  type: "report";
  /** Random, and new for each document. It stays the same across reconnects. */
  pageId: string;
  /** Only a visible page's view becomes the person's view. */
  visible: boolean;
  /** Null when the page opts out of reporting. */
  view: ViewReport | null;
  /** The drops whose content this tab kept. */
  holds: string[];
  /** The drops that were made, in any tab, at the very address that this page shows now. */
  shows: string[];
  /** What `read_target` may read here: an agent's own pin, or every marked element. */
  reads: "pin" | "marked";
  /** The kind that the page's groups are marked with. */
  groupKind?: string;
}

/** Its own `target` and `drop` are those of the first thing. */
export interface PinRequest extends DroppedThing {
  grantId: string;
  view: ViewReport | null;
  others?: DroppedThing[];
  /** These join the pin, where without it they replace it. */
  add?: boolean;
  /** With `add`, the drop whose place they take. */
  replaces?: string;
  note?: string;
}

/** The app's own tools, which any agent can call with no pin. */
export interface ServerTools {
  tools: { name: string; title?: string; risk: Risk }[];
  /** An MCP server of the app's has more, which are known only to its clients. */
  hasUnlisted: boolean;
}

/** Each request's fields, and the value of its reply. All but `create-agent` are safe to send twice. */
export interface PageRequests extends ControlRequests {
  /** `permissions` hold from the agent's first call. */
  "create-agent": [
    { name?: string; scope?: string; permissions?: PermissionsChange },
    { grantId: string; mcpUrl: string },
  ];
  /** Only for a direct agent that has never connected. Its earlier address stops working. */
  "renew-address": [{ grantId: string }, { mcpUrl: string }];
  "list-tools": [Record<never, never>, ServerTools];
  /** Gives the agent whose model the backend runs, and makes it if there is none. `pageId` is the asking page's. */
  "resident-agent": [{ name?: string }, { grantId: string; pageId?: string }];
  "rename-agent": [{ grantId: string; name: string }, null];
  pin: [PinRequest, null];
  /** With `drop`, only that thing leaves the pin. */
  unpin: [{ grantId: string; drop?: string }, null];
  /** `note` is the id under which the tab holds the person's note, or null for none. */
  "note-pin": [{ grantId: string; note: string | null }, null];
  revoke: [{ grantId: string }, null];
  /** Shows an agent's two paths as two agents again. */
  unlink: [{ grantId: string }, null];
  "share-view": [{ shared: boolean }, null];
}

export type RequestType = keyof PageRequests;
export type PageRequest<Type extends RequestType = RequestType> = {
  [T in Type]: { type: T; id: number } & PageRequests[T][0];
}[Type];

/** Each tool that runs in the page: its arguments, and the value of its result. */
export interface PageTools {
  read_target: [ReadRequest, Reading];
  read_note: [{ note: string }, { text: string }];
  /** `visible` says whether the target is in sight without scrolling. */
  point_at: [{ target: Target; note: string | null }, { visible: boolean }];
  list_actions: [Record<string, never>, Offers];
  /** Finds the action's element, checks the arguments, and remembers both as `run`. It changes nothing. */
  /** `asksPerson` says that the policy will have the call approved. */
  prepare_action: [{ run: string; name: string; args: JsonObject; asksPerson?: boolean }, PreparedAction];
  /** Spotlights and locks it until the call is cancelled. Its only answer is the failure `left_screen`. */
  hold_action: [{ run: string }, never];
  /** Runs it on what was prepared, at most once: the same `run` again gets the first one's answer. */
  run_action: [{ run: string; args: JsonObject }, ActionResult];
  /** Undoes that run, once. */
  undo_action: [{ run: string }, null];
  /** Which of these runs it can undo. */
  find_undos: [{ runs: string[] }, string[]];
  /** The groups that the page puts each target in. */
  groups_of: [{ targets: Target[] }, string[][]];
}

export interface ReadRequest {
  target: Target;
  /** Set when the target is in the agent's pin. */
  drop: string | null;
  /** A server tool gives the data, so only words and a picture are wanted. */
  extrasOnly?: boolean;
  /** The most base64 that its images may hold. */
  imageLength?: number;
}

export interface Reading {
  /** It may hold images. */
  data: unknown;
  /** The words that the person had selected. */
  selection?: string;
  /** A picture of the element, or a sentence that says why there is none. */
  picture?: ImageBlock | string;
  /** An agent with a scope or a pack is served only by a resolver. */
  source: "resolver" | "element";
  /** The element is gone or the tab has moved on, so this is what it held at the drop. */
  held?: boolean;
  /** The content was longer than the reader's limit, and this is its start. */
  truncated?: boolean;
}

export type PageToolName = keyof PageTools;
export type PageCall<Name extends PageToolName = PageToolName> = {
  [N in Name]: {
    type: "call";
    call: string;
    tool: N;
    grantId: string;
    scope: string | null;
    /** Present while the agent has a pack, or a kind is off. */
    narrowing?: Narrowing;
    args: PageTools[N][0];
  };
}[Name];

export interface PageResult {
  type: "result";
  call: string;
  value?: unknown;
  failure?: Failure;
}

export type PageMessage = PageReport | PageRequest | PageResult;

export type GrantPath = "direct" | "dock" | "resident" | "browser";
export type GrantStatus = "in_flight" | "handoff" | "dormant" | "live";

export interface GrantState {
  id: string;
  path: GrantPath;
  status: GrantStatus;
  /** For a grant that a dock holds. `key` is the same for each grant of one agent of that dock. */
  dock?: { hub: string; key: string };
  scope: string | null;
  narrowing?: Narrowing;
  /** When a client first used the grant; null until then. */
  connectedAt: string | null;
  pin: PinState | null;
}

export interface AgentState {
  id: string;
  /** The person's name for it, else the one that its client claims, else null. */
  name: string | null;
  /** The lowest number that none of the owner's other agents had. It picks the colour. */
  tint: number;
  /** Absent until the person first changes them: all is then permitted. */
  permissions?: Permissions;
  grants: GrantState[];
}

export interface ScopeOption {
  id: string;
  label: string;
}

/** The confirmed state of one person's agents. */
export interface OwnerState {
  appName: string;
  scopes: ScopeOption[];
  viewShared: boolean;
  /** The backend's policy, which a WebMCP agent in the same page keeps to as well. */
  policy?: PolicyInit;
  /** The backend has a model for `<apc-chat>`. */
  chat?: boolean;
  agents: AgentState[];
}

export type BackendMessage =
  /** Follows a connection's first report and each change, and comes before the reply that confirms one. */
  | { type: "state"; state: OwnerState }
  | { type: "reply"; id: number; value?: unknown; failure?: Failure }
  /**
   * In a burst of calls, `earlier` has those events of the same grant that have not been sent yet.
   * The standard's event drops params, which tell one region's bar from another's. If any had some, `named` keeps them.
   */
  | { type: "presence"; event: PresenceEvent; earlier?: PresenceEvent[]; named?: NamedRef[] }
  /** Brackets a call, other than a wait, that runs long enough to be worth showing. */
  | { type: "calling"; grantId: string; call: string; running: boolean }
  | PageCall
  /** Nobody waits for that call's answer any more. */
  | { type: "cancel"; call: string }
  /** For showing only: no page message can approve. Those that wait are sent again on each connection. */
  | ApprovalMessage
  /** For a page that shows them to ask again. */
  | { type: "packs-changed" | "activity-changed" }
  /** A message that was malformed and had no id to reply to. */
  | { type: "refused"; failure: Failure };

/** The answer to `POST {server}/session`, which opens the way to the page's socket. */
export interface SessionAnswer {
  /** Good for one socket, for a short while. Null for a visitor with no agent, unless the request said `start`. */
  ticket: string | null;
  /** Agents can be added elsewhere, as by OAuth, so a page with none asks again when it gets the focus. */
  recheck?: boolean;
  state: OwnerState;
}
