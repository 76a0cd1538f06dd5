// `apc serve URL`: stands in front of an app that is already running.
import type { IncomingMessage } from "node:http";
import type { Socket } from "node:net";
import { originOfAddress } from "../../protocol/addresses.js";
import { isWithin } from "../../server/http.js";
import type { NodeApc, NodeApcOptions } from "../../server/node/index.js";
import { pathOf, urlOf } from "../../server/node/requests.js";
import { Origins } from "../../server/origins.js";
import type { Served, ServerFlags } from "../run-server.js";
import { isSameServer } from "./addresses.js";
import { appProxy, type ProxyOptions } from "./relay.js";

/** No message repeats what was typed, which may hold a password. */
export function parseApp(typed: string, { host, port, origin }: ServerFlags): URL {
  const address = originOfAddress(typed);
  if (!address)
    throw new Error("Write the app's address like http://127.0.0.1:3000, with no password in it.");
  const app = new URL(address);
  const own = [origin ?? [], `http://${host.includes(":") ? `[${host}]` : host}:${port}`].flat();
  if (own.some((each) => URL.canParse(each) && isSameServer(app, new URL(each))))
    throw new Error(
      `${app.origin} is where apc serve itself would be. Give the app's address, or another --port.`,
    );
  return app;
}

export function inFrontOf(
  apc: NodeApc,
  options: ProxyOptions & Pick<NodeApcOptions, "origin" | "hosts">,
): Served {
  const proxy = appProxy(options);
  const origins = new Origins(options);
  // The app is told its own host, so only this check keeps out a name that was rebound to this machine.
  const frontOf = (incoming: IncomingMessage): string => origins.appOrigin(urlOf(incoming));
  /** A mistyped path of ours may hold an agent's secret, and a whole URL names another server. */
  const isForApp = (incoming: IncomingMessage): boolean =>
    !!incoming.url?.startsWith("/") && !isWithin(options.basePath || "/socket", pathOf(incoming));

  return {
    close: apc.close,
    handle(incoming, outgoing) {
      const forward = (): void => proxy.forward(incoming, outgoing, frontOf(incoming));
      apc.guardHost(incoming, outgoing, () =>
        apc.handle(incoming, outgoing, isForApp(incoming) ? forward : undefined),
      );
    },
    attach(server) {
      apc.attach(server);
      server.on("upgrade", (incoming: IncomingMessage, socket: Socket, head: Buffer) => {
        if (pathOf(incoming) === `${options.basePath}/socket`) return;
        try {
          if (isForApp(incoming)) return proxy.upgrade(incoming, socket, head, frontOf(incoming));
        } catch {
          // It asked for another host.
        }
        socket
          .on("error", () => {})
          .end("HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n", () => socket.destroy());
      });
    },
  };
}
