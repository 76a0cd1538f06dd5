import type { ReactiveController } from "lit";
import type { Lazy } from "../../src/page/lazy.js";
import type { PageSession } from "../../src/page/session.js";
import type { Transport } from "../../src/page/transport.js";
import { onAbort } from "../../src/protocol/lifetime.js";
import { directTransport, tokenFrom } from "../../src/transports/direct.js";
import type { RootHost } from "../shared/declarations.js";
import { whileConnected } from "../shared/lifetime.js";
import { hasNoServer, namesNoTransport } from "./transport-settings.js";

interface Needs {
  session: PageSession;
  webmcp: Lazy<Transport>;
  /** The `dock` transport, once this browser has paired by it. */
  pairedDock(): Transport | undefined;
}

/** Keeps the session connected to the transports that the root's properties choose. */
export class Transports implements ReactiveController {
  readonly #host: RootHost;
  readonly #needs: Needs;
  #direct?: { settings: string; transport: Transport };
  #connected?: Transport[];

  constructor(host: RootHost, needs: Needs) {
    this.#host = host;
    this.#needs = needs;
    host.addController(this);
    whileConnected(host, (signal) =>
      onAbort(signal, () => {
        this.#connected = undefined;
        needs.session.close();
      }),
    );
  }

  /** Has the server asked again who is signed in. */
  renewLogin(): void {
    this.#direct = undefined;
    this.#host.requestUpdate();
  }

  hostUpdate(): void {
    if (!this.#host.isConnected) return;
    const chosen = this.#choose();
    const before = this.#connected;
    if (chosen.length === before?.length && chosen.every((each, at) => each === before[at])) return;
    this.#needs.session.connect((this.#connected = chosen));
  }

  #choose(): Transport[] {
    const { session, webmcp, pairedDock } = this.#needs;
    const host = this.#host;
    const isDefault = namesNoTransport(host);
    // Where the author chose nothing, the browser's agent is offered only on a host that has no server.
    const offersWebMcp = isDefault && "modelContext" in document && (webmcp.value || hasNoServer(session));
    return [
      typeof host.server === "string" || isDefault ? this.#directTransport() : [],
      host.transport ?? [],
      pairedDock() ?? [],
      ((host.webmcp || offersWebMcp) && webmcp.get()) || [],
    ].flat();
  }

  #directTransport(): Transport {
    const host = this.#host;
    const { server, tokenUrl } = host;
    // Frameworks pass a new function on each render, and that is no new login.
    const settings = JSON.stringify([server, tokenUrl, typeof host.token === "function" || host.token]);
    if (this.#direct?.settings !== settings) {
      const token = tokenUrl
        ? tokenFrom(tokenUrl)
        : () => (typeof host.token === "function" ? host.token() : host.token);
      this.#direct = { settings, transport: directTransport({ server: server?.trim(), token }) };
    }
    return this.#direct.transport;
  }
}
