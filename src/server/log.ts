import { Misuse } from "../engine/index.js";

/** Holds ids and codes, never a secret, an argument or a result. */
export interface LogEntry {
  level: "info" | "warn" | "error";
  event: string;
  [field: string]: unknown;
}

export type Log = (entry: LogEntry) => void;

export const LOG_LEVELS = ["info", "warn", "error"] as const;

/** Lines that a stalled reader has left would pile up in memory. */
const MAX_UNREAD_BYTES = 1024 * 1024;

const ignore = (): void => {};

/** Writes entries of `least` level and above to standard error, as a line of JSON each. */
export function consoleLog(least: LogEntry["level"] = "warn"): Log {
  const stream = globalThis.process?.stderr;
  // On Node, a full disk or a closed pipe would end the process.
  stream?.off?.("error", ignore).on("error", ignore);
  return (entry) => {
    if (LOG_LEVELS.indexOf(entry.level) < LOG_LEVELS.indexOf(least)) return;
    if (stream?.writableLength > MAX_UNREAD_BYTES) return;
    console.error(JSON.stringify({ time: new Date().toISOString(), ...entry }));
  };
}

/** A line that cannot be written is lost, and nothing else fails. */
export function safeLog(log: Log = consoleLog()): Log {
  return (entry) => {
    try {
      const written: unknown = log(entry);
      if (written instanceof Promise) written.catch(ignore);
    } catch {
      // There is nowhere to say so.
    }
  };
}

const plainWord = (value: unknown): string | undefined =>
  typeof value === "string" && /^\$?[A-Za-z_]{1,60}$/.test(value) ? value : undefined;

/** The stack without its heading, which is the message. */
function framesOf({ stack = "", message }: Error): string[] {
  return stack
    .replace(message, "")
    .split("\n")
    .slice(1)
    .filter((line) => /^ {4}at .+:\d+:\d+\)?$/.test(line))
    .map((line) => line.trim());
}

/** An error's text may quote a query, a row or an argument, so only its kind and place are kept. */
export function faultEntry(error: unknown, where: string): LogEntry {
  const entry = { level: "error", event: "fault", where } as const;
  if (!(error instanceof Error)) return { ...entry, error: typeof error };
  return {
    ...entry,
    error: plainWord(error.name) ?? "Error",
    code: plainWord((error as { code?: unknown }).code),
    ...(error instanceof Misuse && { message: error.message }),
    stack: framesOf(error),
  };
}
