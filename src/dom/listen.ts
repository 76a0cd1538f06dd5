import { onAbort } from "../protocol/lifetime.js";
import { unshadowed } from "./tree.js";

/** Listens for each of the space-separated `types` until `signal` aborts, ahead of the page unless told otherwise. */
export function listen<Heard extends Event = Event>(
  target: EventTarget,
  types: string,
  handler: (event: Heard) => void,
  signal?: AbortSignal,
  capture = true,
): void {
  const source = unshadowed(target);
  for (const type of types.split(" ")) {
    source.addEventListener(type, handler as EventListener, capture);
    onAbort(signal, () => source.removeEventListener(type, handler as EventListener, capture));
  }
}

/** Keeps an event from the page, and from the browser's default. */
export function consume(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}
