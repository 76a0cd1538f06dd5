// What an app says of its view and its pin, checked and in the form that the hub passes on.
import { isoTime } from "../../engine/index.js";
import { MAX_NOTE_LENGTH, MAX_URL_LENGTH } from "../../protocol/constants.js";
import { field, isJsonObject, type JsonObject, outweighs } from "../../protocol/json.js";
import type { Focus } from "../../protocol/payloads.js";
import { parseTarget, type Target } from "../../protocol/target.js";
import type { Pairing } from "../record.js";
import type { Trust } from "../trust.js";

const MAX_REPORT_BYTES = 8 * 1024;
/** No two machines' clocks agree, and a fresh pin must not be refused for that. */
const CLOCK_SLACK_MS = 2_000;

/** How everything from an app names it. An unverified one goes by its host. */
export function marksOf(
  trust: Trust,
  { appId: id, kind, name, origin }: Pairing,
): { app: JsonObject; untrusted?: true } {
  if (trust.vouchesFor({ origin, kind })) return { app: { id, name, origin } };
  if (kind === "reader") return { app: { id, name, origin }, untrusted: true };
  return { app: { id, name: new URL(origin).host, origin, declared_name: name }, untrusted: true };
}

function targetOf(input: JsonObject): Target | null {
  try {
    return parseTarget(input);
  } catch {
    return null;
  }
}

function isOn(origin: string, url: unknown): boolean {
  return (
    typeof url === "string" &&
    url.length <= MAX_URL_LENGTH &&
    URL.canParse(url) &&
    new URL(url).origin === origin
  );
}

/** How long until a pin that is dated ahead can be taken. It is no positive number for any other. */
export const earlyByMs = (focus: unknown, now: number): number =>
  Date.parse(field(focus, "pinned_at") as string) - now - CLOCK_SLACK_MS;

/** Null for one that is malformed, dated ahead, or, from an unverified app, not on its own origin. */
export function checkFocus(
  trust: Trust,
  now: number,
  { origin, kind }: Pairing,
  input: unknown,
): Focus | null {
  if (!isJsonObject(input) || outweighs(JSON.stringify(input), MAX_REPORT_BYTES)) return null;
  const { app_url, pinned_at, next, next_args, part_note, trimmed, gone } = input;
  const target = targetOf(input);
  const pinnedAt = typeof pinned_at === "string" ? Date.parse(pinned_at) : NaN;
  if (!target || !(pinnedAt <= now + CLOCK_SLACK_MS)) return null;
  if (trust.vouchesFor({ origin, kind })) return input as unknown as Focus;
  if (!isOn(origin, app_url)) return null;
  return {
    ...target,
    app_url,
    pinned_at: isoTime(pinnedAt),
    next,
    next_args,
    ...(typeof part_note === "string" && { part_note: part_note.slice(0, MAX_NOTE_LENGTH) }),
    ...(trimmed === true && { trimmed }),
    ...(gone === true && { gone }),
  } as Focus;
}

export function checkView(trust: Trust, pairing: Pairing, view: unknown): JsonObject | null {
  if (!isJsonObject(view)) return null;
  return trust.vouchesFor(pairing) || !outweighs(JSON.stringify(view), MAX_REPORT_BYTES) ? view : null;
}
