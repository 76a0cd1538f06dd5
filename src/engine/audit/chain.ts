// The audit log's format. Each entry's hash covers the one before it.
import type { Risk } from "../../protocol/actions.js";
import { canonicalJson } from "../../protocol/json.js";
import { digest } from "../secrets.js";
import { readRecord } from "../storage/records.js";
import type { Store } from "../storage/store.js";

export const AUDIT_LOG = "audit";
/** The record of the newest link, without which the log's end could be cut off unseen. */
export const AUDIT_HEAD = "audit-head";
/** The record of the last link that was pruned. An entry's position is its `seq` less one. */
export const AUDIT_START = "audit-start";
const PAGE_SIZE = 1_000;

/** It holds ids, names and a digest: never arguments or results. */
export interface AuditEvent {
  at: string;
  /** A `call` has been answered; a `decision` is the gate's; a `run` that the gate let through has ended. */
  event: "call" | "decision" | "run" | "lost" | "pruned";
  owner?: string;
  grant?: string;
  call?: string;
  tool?: string;
  risk?: Risk;
  /** The SHA-256 of the arguments as JSON, with keys sorted. */
  args?: string | null;
  /** `ok`, `allowed`, `approved`, or a failure's code. */
  outcome: string;
  approver?: string;
  latency_ms?: number;
}

export interface ChainLink {
  seq: number;
  hash: string;
}

export const FIRST_LINK: ChainLink = { seq: 0, hash: "" };

const ENDING = /,"hash":"([0-9a-f]{64})"\}$/;

export function digestOfArguments(args: unknown): string {
  return digest(canonicalJson(args));
}

/** The hash covers the line's own text, so no edit that parses the same can pass. */
export function chain(before: ChainLink, event: AuditEvent): { line: string; link: ChainLink } {
  const seq = before.seq + 1;
  const body = JSON.stringify({ seq, ...event }).slice(0, -1);
  const hash = digest(before.hash + body);
  return { line: `${body},"hash":"${hash}"}`, link: { seq, hash } };
}

export function linkOf(line: string): ChainLink | null {
  const seq = /^\{"seq":(\d+),/.exec(line)?.[1];
  const hash = ENDING.exec(line)?.[1];
  return seq && hash ? { seq: Number(seq), hash } : null;
}

/** The line's link if it follows `before`, or else what is wrong. */
export function follow(before: ChainLink, line: string): ChainLink | string {
  const seq = before.seq + 1;
  const link = linkOf(line);
  if (link && link.seq !== seq)
    return `Entry ${link.seq} stands where ${seq} should: entries were removed or reordered.`;
  return link?.hash === digest(before.hash + line.replace(ENDING, "")) ? link : `Entry ${seq} was edited.`;
}

/** The outcome of a `pruned` entry. */
export const prunedUpTo = ({ seq, hash }: ChainLink): string => `up to ${seq}:${hash}`;

export async function auditStart({ records }: Store): Promise<ChainLink> {
  return (await readRecord<ChainLink>(records, AUDIT_START)) ?? FIRST_LINK;
}

export async function* auditLines(store: Store, from?: number): AsyncGenerator<string, undefined> {
  const length = await store.logs.length(AUDIT_LOG);
  for (let start = from ?? (await auditStart(store)).seq; start < length; start += PAGE_SIZE) {
    yield* await store.logs.read(AUDIT_LOG, start, Math.min(PAGE_SIZE, length - start));
  }
}

export type AuditVerdict = { ok: true; head: ChainLink; pruned: number } | { ok: false; problem: string };

/** `witness` is a link noted earlier and kept elsewhere, which shows a chain that was rewritten whole. */
export async function verifyAudit(store: Store, witness?: ChainLink): Promise<AuditVerdict> {
  const broken = (problem: string): AuditVerdict => ({ ok: false, problem });
  const start = await auditStart(store);
  const head = await readRecord<ChainLink>(store.records, AUDIT_HEAD);
  const anchors = [head, witness].filter((anchor) => anchor != null);
  const isRewritten = ({ seq, hash }: ChainLink): boolean =>
    anchors.some((anchor) => anchor.seq === seq && anchor.hash !== hash);
  if (witness && witness.seq < start.seq)
    return broken(`Entry ${witness.seq} was pruned, with all up to ${start.seq}, so it proves nothing.`);
  if (isRewritten(start)) return broken(`The log was rewritten at or before entry ${start.seq}.`);
  const pruning = `"event":"pruned","outcome":"${prunedUpTo(start)}"`;
  let isStartOnRecord = start.seq === 0;
  let before = start;
  for await (const line of auditLines(store, start.seq)) {
    const link = follow(before, line);
    if (typeof link === "string") return broken(link);
    if (isRewritten(link)) return broken(`The log was rewritten at or before entry ${link.seq}.`);
    isStartOnRecord ||= line.includes(pruning);
    before = link;
  }
  const expected = Math.max(0, ...anchors.map(({ seq }) => seq));
  if (before.seq < expected) return broken(`Entries ${before.seq + 1} to ${expected} were removed.`);
  if (!isStartOnRecord) return broken(`Entries 1 to ${start.seq} were removed, and not by pruning.`);
  if (!head && before.seq > 0) return broken("The record of the log's end was removed.");
  return { ok: true, head: before, pruned: start.seq };
}
