import { consume } from "../../src/dom/listen.js";

function dropRepeat(event: MouseEvent): void {
  if (event.detail > 1) consume(event);
  else if (event.detail === 1) event.view!.removeEventListener("click", dropRepeat, true);
}

function watchForRepeat(event: Event): void {
  const { detail, view } = event as MouseEvent;
  const repeats = event.composedPath().some((node) => (node as HTMLElement).dataset?.repeats !== undefined);
  if (detail === 1 && !repeats) view?.addEventListener("click", dropRepeat, true);
}

/**
 * Makes a double click inside `host` count once. Its second click would hit whatever the first one put there:
 * the next row, Stop in place of Send, or the page under a menu that has closed.
 * A button that people press many times in a row says so with `data-repeats`.
 */
export function ignoreDoubleClicks(host: Element): void {
  host.addEventListener("click", watchForRepeat, true);
}
