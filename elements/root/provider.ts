import { ContextEvent, ContextProvider } from "@lit/context";
import { listen } from "../../src/dom/listen.js";
import { onAbort } from "../../src/protocol/lifetime.js";
import { rootContext } from "../shared/context.js";

/** Gives a root's context to its descendants, and to elements that no root wraps, such as those in a portal. */
export class RootProvider extends ContextProvider<typeof rootContext> {
  serve(places: Element[], signal: AbortSignal): void {
    for (const place of places) listen(place, "context-request", this.onContextRequest, signal, false);
    // Those that outlive this root ask again, and so find the next one.
    onAbort(signal, () => {
      for (const [callback, { consumerHost }] of [...this.subscriptions]) {
        if (consumerHost.isConnected) {
          consumerHost.dispatchEvent(new ContextEvent(rootContext, consumerHost, callback, true));
        }
      }
    });
  }
}
