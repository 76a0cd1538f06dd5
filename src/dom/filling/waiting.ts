// Waits for the page, and never longer than it needs.
import { nextTask } from "../slices.js";

const CHANGES = { subtree: true, childList: true, attributes: true, characterData: true };
/** No observer hears of a property, a shadow root or a frame of an animation, so a wait also looks this often. */
const LOOK_AGAIN_MS = 30;
/** Most frameworks have drawn within this many tasks. */
const QUICK_LOOKS = 3;
/** A hidden tab runs the page's timers once a second. */
const HIDDEN_SLOWDOWN = 3;

export const patience = (ms: number): number => ms * (document.hidden ? HIDDEN_SLOWDOWN : 1);

function nextChange(withinMs: number): Promise<void> {
  return new Promise((resolve) => {
    const done = (): void => {
      observer.disconnect();
      clearTimeout(timer);
      resolve();
    };
    const observer = new MutationObserver(done);
    const timer = setTimeout(done, withinMs);
    observer.observe(document, CHANGES);
  });
}

/** Gives the first truthy result of `probe`, or undefined once `limitMs` have passed. */
export async function until<Result>(probe: () => Result, limitMs: number): Promise<Result | undefined> {
  const deadline = performance.now() + patience(limitMs);
  for (let looks = 0; ; looks++) {
    const isLast = looks >= QUICK_LOOKS && performance.now() >= deadline;
    const result = probe();
    if (result || isLast) return result || undefined;
    if (looks >= QUICK_LOOKS && limitMs > 0) await nextChange(LOOK_AGAIN_MS);
    // Also ends the chain of timers, which a hidden tab would slow to one a minute.
    await nextTask();
  }
}

/** Lets frameworks draw that do so on a timer. */
export async function nextTimer(): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve));
  await nextTask();
}
