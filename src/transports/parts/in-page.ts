import type { Engine, PageConnection, PageIdentity } from "../../engine/index.js";
import type { Connection, TransportListener } from "../../page/transport.js";
import { copyOf } from "../../protocol/json.js";

const RECONNECT_MS = 1_000;

/** Connects a page to an engine that runs in that same page. Messages are copied, so neither holds the other's objects. */
export function connectInPage(
  engine: Engine,
  identity: PageIdentity,
  listener: TransportListener,
): Connection {
  let page: PageConnection | undefined;
  let closed = false;

  function open(): void {
    if (closed) return;
    page = engine.connectPage({ ...identity, send: (message) => listener.message(copyOf(message)), drop });
    listener.status("online");
  }

  function drop(): void {
    if (!page) return;
    void page.close();
    page = undefined;
    listener.status("offline");
    engine.core.clock.after(RECONNECT_MS, open);
  }

  queueMicrotask(open);
  return {
    wake() {},
    send(message) {
      const copy = copyOf(message);
      const receiver = page;
      // Later, so that a refusal never reaches the listener from inside `send`.
      queueMicrotask(() => receiver?.receive(copy));
    },
    close() {
      closed = true;
      void page?.close();
      page = undefined;
    },
  };
}
