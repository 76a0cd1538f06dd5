import { setTimeout as pause } from "node:timers/promises";

/** How long a test waits for anything. Generous, since tests run side by side on slow machines. */
export const PATIENCE_MS = 60_000;

/** Gives the first truthy value of `probe`. An error counts as "not yet", and the last one is reported. */
export async function until(what, probe, limitMs = PATIENCE_MS) {
  const start = Date.now();
  let cause;
  do {
    try {
      const value = await probe();
      if (value) return value;
    } catch (error) {
      cause = error;
    }
    // Ever less often, so that a long wait leaves the cores to other tests.
    await pause(Math.min(15 + (Date.now() - start) / 20, 100));
  } while (Date.now() - start < limitMs);
  throw new Error(`Timed out waiting for ${what}`, { cause });
}
