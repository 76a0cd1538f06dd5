// What the standard has an app tell agents and pages.
import type { JsonObject } from "./json.js";
import type { Params, Ref, Target } from "./target.js";

/** The screen that the person is on, in keys only. */
export interface ViewReport {
  screen: string;
  params: Params;
  selection: Ref | null;
  app_url: string;
}

export interface View extends ViewReport {
  updated_at: string;
  age_seconds: number;
  stale: boolean;
  next: string | null;
  /** Ours, beyond the standard: the arguments with which `next` gives what the screen shows. */
  next_args?: JsonObject;
  /** Says why it may give something else. */
  next_note?: string;
}

/** A pin as its agent receives it. */
export interface Focus extends Target {
  app_url: string;
  pinned_at: string;
  next: string;
  next_args: JsonObject;
  part_note?: string;
  trimmed?: true;
  gone?: true;
}

export interface CallPresence {
  v: 1;
  grant_id: string;
  at: string;
  tool: string;
  kind: "read" | "write";
  targets: Ref[];
  count: number;
}

export interface WaitPresence {
  v: 1;
  grant_id: string;
  at: string;
  kind: "wait";
  state: "open" | "closed";
}

export type PresenceEvent = CallPresence | WaitPresence;

export interface RevokedAnswer {
  error: "revoked";
  revoked_by: string;
  revoked_at: string;
  message: string;
}
