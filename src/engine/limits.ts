import { DEFAULT_CALLS_PER_MINUTE } from "../protocol/constants.js";
import { invalidOptions } from "./errors.js";

export interface Limits {
  agentsPerOwner: number;
  /** Pages connected at once. */
  pagesPerOwner: number;
  /** For each grant. */
  callsPerMinute: number;
  /** How often one network address may start as a browser that has no agent yet. */
  newOwnersPerHour: number;
  /** How many agents one owner may add, or give a new URL, in an hour. */
  newAgentsPerHour: number;
  /** A connected page proves its login again after this long. */
  pageLoginMs: number;
  /** A grant that its agent has not used for this long ends. */
  unusedGrantMs: number;
  /** How long a page has to answer a call. */
  pageAnswerMs: number;
  /** How long an action may run in the page before its outcome counts as unknown. */
  actionMs: number;
  /** How long a call waits for the person's approval. */
  approvalMs: number;
  /** A grant's actions and destructive calls that wait or run at once, on one node. */
  openCallsPerGrant: number;
}

export const DAY_MS = 24 * 60 * 60_000;

export const DEFAULT_LIMITS: Limits = {
  agentsPerOwner: 50,
  pagesPerOwner: 100,
  callsPerMinute: DEFAULT_CALLS_PER_MINUTE,
  newOwnersPerHour: 600,
  newAgentsPerHour: 120,
  pageLoginMs: 60 * 60_000,
  unusedGrantMs: 90 * DAY_MS,
  pageAnswerMs: 15_000,
  actionMs: 2 * 60_000,
  approvalMs: 5 * 60_000,
  openCallsPerGrant: 32,
};

export const LONGEST_TIMER_MS = 24 * DAY_MS;
export const LIMIT_CEILINGS: Partial<Limits> = {
  pageLoginMs: LONGEST_TIMER_MS,
  pageAnswerMs: LONGEST_TIMER_MS,
  actionMs: LONGEST_TIMER_MS,
  approvalMs: LONGEST_TIMER_MS,
};

/** The defaults, with `chosen` in their place. Throws on a misspelt or senseless one, which would limit nothing. */
export function completeLimits<Name extends string>(
  option: string,
  defaults: Record<Name, number>,
  ceilings: Partial<Record<NoInfer<Name>, number>>,
  chosen: Partial<Record<NoInfer<Name>, number>> = {},
): Record<Name, number> {
  const limits = { ...defaults };
  for (const [name, value] of Object.entries(chosen) as [Name, number | undefined][]) {
    if (!Object.hasOwn(limits, name)) throw invalidOptions(`There is no limit named ${name}.`);
    if (value === undefined) continue;
    const ceiling = ceilings[name] ?? Number.MAX_SAFE_INTEGER;
    if (!Number.isInteger(value) || value < 1 || value > ceiling) {
      throw invalidOptions(`${option}.${name} must be a whole number from 1 to ${ceiling}.`);
    }
    limits[name] = value;
  }
  return limits;
}
