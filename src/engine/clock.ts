export interface Clock {
  /** The time of day, for what is dated or must outlive the process. It jumps when the machine's clock is set. */
  now(): number;
  /** Never jumps, so it times whatever begins and ends in this process. */
  steady(): number;
  /** Calls `task` once after `ms`. Gives the function that cancels it. */
  after(ms: number, task: () => void): () => void;
}

const STEADY_START = Date.now() - performance.now();

export const systemClock: Clock = {
  now: () => Date.now(),
  steady: () => Math.round(STEADY_START + performance.now()),
  after(ms, task) {
    const timer = setTimeout(task, ms);
    return () => clearTimeout(timer);
  },
};

/** No two machines' clocks agree more closely than this. */
const CLOCK_SLACK_MS = 5_000;

/** Whether a time that has passed lies ahead, as it does once the clock has been set back. */
export const liesAhead = (time: number, now: number): boolean => time > now + CLOCK_SLACK_MS;

/** Whether something that lasts `lifeMs` at most has ended. Setting the clock back does not lengthen it. */
export const hasLapsed = (until: number, lifeMs: number, now: number): boolean =>
  until <= now || liesAhead(until - lifeMs, now);

const TICK_MS = 250;

/**
 * As `clock.after`, for giving up on an answer. After a stall of this process its timers fire before what has
 * arrived is read, so the time is counted in ticks, of which a stall uses up only one.
 */
export function afterSilence(clock: Clock, ms: number, task: () => void): () => void {
  let cancel: () => void;
  const tick = (leftMs: number): void => {
    cancel =
      leftMs > TICK_MS ? clock.after(TICK_MS, () => tick(leftMs - TICK_MS)) : clock.after(leftMs, task);
  };
  tick(ms);
  return () => cancel();
}

let lastTime = { ms: NaN, iso: "" };

export function isoTime(ms: number): string {
  // Presence, activity and the audit log each ask for the same moment.
  if (ms !== lastTime.ms) lastTime = { ms, iso: new Date(ms).toISOString() };
  return lastTime.iso;
}
