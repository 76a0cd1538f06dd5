import type { Connection, Transport, TransportListener } from "../page/transport.js";
import type { DockDrop } from "../protocol/dock.js";
import { DEFAULT_DOCK, type PendingPage } from "../protocol/dock-pages.js";
import { ApcError, type Failure } from "../protocol/errors.js";
import type { SessionAnswer } from "../protocol/messages.js";
import { type DirectOptions, directTransport } from "./direct.js";
import { askDock, isSameDock, TokenJar, type TokenStorage } from "./parts/dock-client.js";

export interface DockOptions extends Pick<DirectOptions, "fetch" | "WebSocket"> {
  /** The origin of the person's dock; `http://127.0.0.1:4748` by default. */
  dock?: string;
  /** Gives the page's policy, as an object or as JSON. The dock's owner must accept it. */
  policy?(): unknown;
  /** In place of `localStorage`. */
  storage?: TokenStorage;
  /** In place of `location.origin`, outside a browser. */
  origin?: string;
}

/** A pairing whose code the person has yet to type in their dock. */
export interface PendingPairing extends Pick<PendingPage, "status" | "token" | "code" | "expiresInMs"> {
  /** The new grant's id, or null if the pairing was denied, cancelled or ran out of time. */
  outcome: Promise<string | null>;
  cancel(): Promise<void>;
}

export interface DockTransport extends Transport {
  readonly dock: string;
  /** Whether this browser keeps a pairing. Without one, the dock is contacted only by `check` and `pair`. */
  readonly isPaired: boolean;
  /** Rejects with an `ApcError` that says what to do, unless the dock answers and would take this page. */
  check(): Promise<void>;
  /** Takes what a drag from the dock carried. `name` is what the page calls itself there. */
  pair(drop: DockDrop, name: string): Promise<PendingPairing | { status: "paired"; grantId: string }>;
  /** Goes on with a pairing that an earlier document began. */
  resume(pending: Omit<PendingPage, "status">): PendingPairing;
  /** Connects afresh, as after a change of policy. */
  restart(): void;
}

const UNPAIRED: SessionAnswer = {
  ticket: null,
  state: { appName: "", scopes: [], viewShared: true, agents: [] },
};
const OUTCOME_RETRY_MS = 2_000;

/** As an author may write it: with a path, or as a bare host. */
function originOf(written: string): string {
  const text = written.trim() || DEFAULT_DOCK;
  const scheme = /^(localhost|127\.|\[::1\])/i.test(text) ? "http://" : "https://";
  const url = text.includes("://") ? text : scheme + text;
  if (URL.canParse(url) && /^https?:/i.test(url)) return new URL(url).origin;
  throw new ApcError(
    "invalid_options",
    `The dock ${JSON.stringify(text)} is no origin, such as ${DEFAULT_DOCK}.`,
  );
}

/** Pairs a page that has no server straight with the person's dock, which runs the engine for it. */
export function dockTransport(options: DockOptions = {}): DockTransport {
  const dock = originOf(options.dock ?? "");
  const jar = new TokenJar(dock, options.storage);
  const restarts = new Set<() => void>();
  const restart = (): void => restarts.forEach((each) => each());
  const ask: typeof askDock = (hub, route, body, more) => askDock(hub, route, body, { ...options, ...more });
  const policy = (): unknown => options.policy?.();
  const channel = `apc:dock:${dock}`;

  /** A socket serves the tokens that it was opened with, so every tab opens another, this one too. */
  function announcePairing(): void {
    const tabs = new BroadcastChannel(channel);
    tabs.postMessage("paired");
    tabs.close();
  }

  async function awaitOutcome(
    hub: string,
    { token, expiresInMs }: Omit<PendingPage, "status">,
  ): Promise<string | null> {
    const deadline = Date.now() + expiresInMs;
    for (;;) {
      const answer = await ask(hub, "page/outcome", { token }).catch(() => {});
      if (answer?.status === "paired") return (announcePairing(), answer.grantId);
      if (answer?.status === "ended") return (jar.remove([token]), null);
      if (answer) continue;
      // The dock may be restarting.
      if (Date.now() > deadline) return null;
      await new Promise((resolve) => setTimeout(resolve, OUTCOME_RETRY_MS));
    }
  }

  function resume({ token, code, expiresInMs }: Omit<PendingPage, "status">): PendingPairing {
    const { hub } = jar.read();
    const cancel = async (): Promise<void> => void (await ask(hub, "page/cancel", { token }));
    return {
      status: "pending",
      token,
      code,
      expiresInMs,
      cancel,
      outcome: awaitOutcome(hub, { token, code, expiresInMs }),
    };
  }

  /** The dock speaks `direct`'s protocol, with the page's tokens in place of a login. */
  function open(listener: TransportListener): Connection {
    let trouble: Failure | undefined;
    const session: typeof fetch = async (_url, init) => {
      const { hub, tokens } = jar.read();
      if (tokens.length === 0) return Response.json(UNPAIRED);
      try {
        const answer = await ask(hub, "session", { tokens, policy: policy() }, { signal: init?.signal });
        jar.remove(answer.ended);
        return Response.json(answer);
      } catch (error) {
        const { code, message, details } = error as ApcError;
        trouble = { error: code, message };
        return Response.json(trouble, { status: Number(details?.status ?? 503) });
      }
    };
    const server = `${jar.read().hub}/apc`;
    return directTransport({ server, fetch: session, WebSocket: options.WebSocket }).connect({
      message: (message) => listener.message(message),
      status(status, reason) {
        if (status === "online") trouble = undefined;
        listener.status(status, reason ?? (status === "offline" ? trouble : undefined));
      },
    });
  }

  function connect(listener: TransportListener): Connection {
    let inner = open(listener);
    const reopen = (): void => {
      inner.close();
      listener.status("connecting");
      inner = open(listener);
    };
    const otherTabs = new BroadcastChannel(channel);
    otherTabs.onmessage = reopen;
    restarts.add(reopen);
    return {
      wake: () => inner.wake(),
      send: (message) => inner.send(message),
      close() {
        otherTabs.close();
        restarts.delete(reopen);
        inner.close();
      },
    };
  }

  return {
    name: "dock",
    capabilities: ["pair-with-dock"],
    dock,
    connect,
    restart,
    resume,
    get isPaired() {
      return jar.read().tokens.length > 0;
    },
    get approvalsUrl() {
      return `${jar.read().hub}/apc/approvals?${new URLSearchParams({ page: options.origin ?? location.origin })}`;
    },
    check: async () => void (await ask(dock, "session", { tokens: [], policy: policy() })),
    async pair({ hub, agent, ticket }, name) {
      // Any page can start a drag, and name any host in it.
      if (!isSameDock(hub, dock))
        throw new ApcError("other_dock", `This page pairs only with the dock at ${dock}.`);
      const { tokens } = jar.read();
      const answer = await ask(hub, "page/drop", { tokens, policy: policy(), ticket, agent, name });
      if (answer.status === "paired") return { status: answer.status, grantId: answer.grantId };
      jar.add(hub, answer.token);
      return resume(answer);
    },
  };
}
