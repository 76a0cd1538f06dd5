import type { Transport } from "../../page/transport.js";
import { directTransport } from "../../transports/direct.js";
import { ScriptedPage, type ScriptedPageOptions } from "../scripted-page.js";
import type { AppSubject, PageAdapter } from "./adapter.js";

export interface SocketAdapterOptions {
  /** Where the app mounted APC, such as `http://localhost:3000/apc`. */
  server: string;
  /** Makes a new user and gives the headers that sign them in. Without it, each is a new browser. */
  signIn?(): Record<string, string> | Promise<Record<string, string>>;
}

async function adapt(transport: Transport, options: ScriptedPageOptions): Promise<PageAdapter> {
  const page = await new ScriptedPage(transport, options).wake();
  const pin = (grantId: string, target: unknown): Promise<void> => page.pin(grantId, target);
  return {
    pin,
    sendTarget: pin,
    addAgent: ({ scope }) => page.request("create-agent", { scope }),
    unpin: async (grantId) => void (await page.request("unpin", { grantId })),
    revoke: async (grantId) => void (await page.request("revoke", { grantId })),
    shareView: async (shared) => void (await page.request("share-view", { shared })),
    rename: async (grantId, name) => void (await page.request("rename-agent", { grantId, name })),
    nameOf: async (grantId) =>
      page.state?.agents.find(({ grants }) => grants.some(({ id }) => id === grantId))?.name ?? null,
    openTab: ({ hidden, onPresence }) =>
      adapt(transport, { origin: options.origin, screen: "elsewhere", visible: !hidden, onPresence }),
    close: async () => page.connection.close(),
  };
}

/** The `direct` transport as one person's browser would run it, outside a browser. */
export async function personTransport({ server, signIn }: SocketAdapterOptions): Promise<Transport> {
  const headers = new Headers(await signIn?.());
  return directTransport({
    server,
    WebSocket: (await import("ws")).WebSocket,
    async fetch(url, init) {
      const sent = new Headers(init?.headers);
      headers.forEach((value, name) => sent.set(name, value));
      const response = await fetch(url, { ...init, headers: sent });
      const cookies = response.headers.getSetCookie().map((cookie) => cookie.split(";")[0]);
      if (!signIn && cookies.length > 0) headers.set("cookie", cookies.join("; "));
      return response;
    },
  });
}

/** An {@link AppSubject}'s `open` for a server that speaks this library's page protocol. It needs no browser. */
export function socketAdapter(options: SocketAdapterOptions): AppSubject["open"] {
  const { origin } = new URL(options.server);
  return async ({ onPresence }) => adapt(await personTransport(options), { origin, onPresence });
}
