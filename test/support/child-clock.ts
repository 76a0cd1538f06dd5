import { renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { tempFolder } from "./files.js";

/** The time of day of the child processes that are given `env`. `shift` sets how far it is from the real one. */
export function childClock(shiftMs = 0) {
  const file = join(tempFolder(), "shift");
  function shift(ms) {
    writeFileSync(`${file}.next`, String(ms));
    renameSync(`${file}.next`, file);
  }
  shift(shiftMs);
  const NODE_OPTIONS = `--import=${new URL("shifted-clock.mjs", import.meta.url).href}`;
  return { shift, env: { ...process.env, CLOCK_SHIFT_FILE: file, NODE_OPTIONS } };
}
