import { setImmediate as nextTurn } from "node:timers/promises";

/** Lets everything that waits only on promises run to its end. */
export const drain = () => nextTurn();

/** A clock that moves only when told to. */
export function manualClock() {
  let now = Date.UTC(2027, 0, 1);
  let shift = 0;
  const timers = new Set();
  return {
    timers,
    now: () => now + shift,
    steady: () => now,
    /** Sets the time of day forward or back, as an operator or NTP would. Timers run on. */
    step: (ms) => void (shift += ms),
    after(ms, task) {
      const timer = { at: now + ms, task };
      timers.add(timer);
      return () => timers.delete(timer);
    },
    /** Time passes while nothing runs, and then what is overdue does. */
    async stall(ms) {
      await drain();
      now += ms;
      for (const timer of [...timers]) if (timer.at <= now && timers.delete(timer)) timer.task();
      await drain();
    },
    async advance(ms) {
      const end = now + ms;
      for (;;) {
        await drain();
        const [due] = [...timers].filter(({ at }) => at <= end).sort((a, b) => a.at - b.at);
        if (!due) break;
        timers.delete(due);
        now = Math.max(now, due.at);
        due.task();
      }
      now = end;
    },
  };
}
