import type { LitElement } from "lit";
import { outsideZone } from "../../src/dom/zone.js";

/** Runs `start` each time `host` enters the page. Its signal aborts when the host leaves, and not when it is only moved. */
export function whileConnected(host: LitElement, start: (signal: AbortSignal) => void): void {
  let life: AbortController | undefined;
  host.addController({
    hostConnected() {
      if (!life) outsideZone(() => start((life = new AbortController()).signal));
    },
    hostDisconnected() {
      queueMicrotask(() => {
        if (host.isConnected) return;
        life?.abort();
        life = undefined;
      });
    },
  });
}
