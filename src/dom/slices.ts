/** Well under the 50 ms after which a task counts as long. */
const SLICE_MS = 12;

/** By a message, since a hidden tab's timers are slowed to one a second or less. */
export function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  }).finally(() => port1.close());
}

let end: number | undefined;

/** Await it between the steps of long work. It lets the page run once this task has used up its slice of time. */
export function pauseIfDue(): Promise<unknown> | undefined {
  if (end === undefined) {
    end = performance.now() + SLICE_MS;
    void nextTask().then(() => (end = undefined));
  }
  return performance.now() < end ? undefined : nextTask();
}
