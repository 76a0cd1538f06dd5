/** Well under the 50 ms after which a task counts as long. */
const SLICE_MS = 12;

/** By a message, since a hidden tab's timers are slowed to one a second or less. */
function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  }).finally(() => port1.close());
}

/** Gives a function to await between the steps of long work. It lets the page run whenever a slice of time is used up. */
export function timeSlicer(): () => Promise<void> | undefined {
  let end = performance.now() + SLICE_MS;
  return () =>
    performance.now() < end ? undefined : nextTask().then(() => void (end = performance.now() + SLICE_MS));
}
