// The audit log's format. Each entry's hash covers the one before it.
import type { Risk } from "../../protocol/actions.js";
import { canonicalJson } from "../../protocol/json.js";
import { digest } from "../secrets.js";
import { readRecord } from "../storage/records.js";
import type { Store } from "../storage/store.js";

export const AUDIT_LOG = "audit";
/** The record of the newest link, without which the log's end could be cut off unseen. */
export const AUDIT_HEAD = "audit-head";
const PAGE_SIZE = 1_000;

/** It holds ids, names and a digest: never arguments or results. */
export interface AuditEvent {
  at: string;
  /** A `call` has been answered; a `decision` is the gate's; a `run` that the gate let through has ended. */
  event: "call" | "decision" | "run" | "lost";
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

export async function* auditLines(store: Store, from = 0): AsyncGenerator<string> {
  const length = await store.logs.length(AUDIT_LOG);
  for (let start = from; start < length; start += PAGE_SIZE) {
    yield* await store.logs.read(AUDIT_LOG, start, Math.min(PAGE_SIZE, length - start));
  }
}

export type AuditVerdict = { ok: true; head: ChainLink } | { ok: false; problem: string };

/** `witness` is a link noted earlier and kept elsewhere, which shows a chain that was rewritten whole. */
export async function verifyAudit(store: Store, witness?: ChainLink): Promise<AuditVerdict> {
  const head = await readRecord<ChainLink>(store.records, AUDIT_HEAD);
  const anchors = [head, witness].filter((anchor) => anchor != null);
  let before = FIRST_LINK;
  for await (const line of auditLines(store)) {
    const seq = before.seq + 1;
    const link = linkOf(line);
    if (link && link.seq !== seq) {
      return {
        ok: false,
        problem: `Entry ${link.seq} stands where ${seq} should: entries were removed or reordered.`,
      };
    }
    if (link?.hash !== digest(before.hash + line.replace(ENDING, "")))
      return { ok: false, problem: `Entry ${seq} was edited.` };
    if (anchors.some((anchor) => anchor.seq === seq && anchor.hash !== link.hash)) {
      return { ok: false, problem: `The log was rewritten at or before entry ${seq}.` };
    }
    before = link;
  }
  const expected = Math.max(0, ...anchors.map(({ seq }) => seq));
  if (before.seq < expected)
    return { ok: false, problem: `Entries ${before.seq + 1} to ${expected} were removed.` };
  if (!head && before.seq > 0) return { ok: false, problem: "The record of the log's end was removed." };
  return { ok: true, head: before };
}
