import { Lazy } from "../page/lazy.js";
import type { Connection, Transport, TransportListener, TransportStatus } from "../page/transport.js";
import { DEFAULT_BASE_PATH } from "../protocol/base-path.js";
import type { Failure } from "../protocol/errors.js";
import type { SessionAnswer } from "../protocol/messages.js";
import type { Socket } from "./parts/socket.js";

export type TokenSource = () => string | null | undefined | Promise<string | null | undefined>;

export interface DirectOptions {
  /** Where the app mounted APC; `/apc` on the page's own origin by default. */
  server?: string;
  /** Gives the bearer token that proves the person's login. It is asked afresh for each connection. */
  token?: TokenSource;
  /** In place of the globals, outside a browser. */
  fetch?: typeof fetch;
  WebSocket?: unknown;
}

const SESSION_TIMEOUT_MS = 15_000;
const NO_SERVER: Failure = { error: "no_server", message: "This site has no APC server." };
const SIGNED_OUT: Failure = { error: "signed_out", message: "Sign in to use an agent here." };

const socketCode = new Lazy(() => import("./parts/socket.js"));

/** Fetches each token from a route of the app, which answers with the token as text. */
export function tokenFrom(url: string): TokenSource {
  return async () => {
    // A redirect leads to the login page.
    const response = await fetch(url, {
      cache: "no-store",
      redirect: "manual",
      signal: AbortSignal.timeout(SESSION_TIMEOUT_MS),
    });
    if (response.status >= 500) throw new Error("Try later");
    return response.ok ? response.text() : null;
  };
}

/** Reaches the app's own server. It holds a socket only for a person who has an agent, or is adding one. */
export function directTransport(options: DirectOptions = {}): Transport {
  return {
    name: "direct",
    capabilities: ["create-agent", "pair-by-server", "set-policy"],
    get approvalsUrl() {
      return `${serverOf(options)}/approvals`;
    },
    connect: (listener) => connect(options, listener),
  };
}

/** Against the address and not the document's base, which may name another host. */
function serverOf({ server }: DirectOptions): string {
  return new URL(server || DEFAULT_BASE_PATH, globalThis.location?.href).href.replace(/\/$/, "");
}

function connect(options: DirectOptions, listener: TransportListener): Connection {
  const server = serverOf(options);
  const lifetime = new AbortController();
  const otherTabs = new BroadcastChannel(`apc:${server}`);
  let status: TransportStatus | undefined;
  let socket: Socket | undefined;
  let wanted = false;
  let hasAgents = false;
  let recheck: boolean | undefined;
  let token: string | undefined;
  /** The token that was in use at a sign-out. It is never sent again. */
  let spentToken: string | undefined;
  /** Counts the attempts, so that one which has been overtaken can tell. */
  let attempt = 0;

  function announce(next: TransportStatus, reason?: Failure): void {
    if (next === "online") wanted = false;
    if (next !== status || reason) listener.status((status = next), reason);
  }

  function stop(): number {
    socket?.close();
    socket = undefined;
    return ++attempt;
  }

  function post(
    route: string,
    body: object,
    signal = AbortSignal.timeout(SESSION_TIMEOUT_MS),
  ): Promise<Response> {
    return (options.fetch ?? fetch)(`${server}/${route}`, {
      method: "POST",
      credentials: "include",
      headers: {
        "content-type": "application/json",
        ...(token && token !== spentToken && { authorization: `Bearer ${token}` }),
      },
      body: JSON.stringify(body),
      // A sign-out is often the last thing that a page does.
      keepalive: route === "sign-out",
      signal,
    });
  }

  async function postAfresh(...request: Parameters<typeof post>): Promise<Response> {
    if (options.token) token = (await options.token())?.trim();
    return post(...request);
  }

  /** A page that is turned away keeps nothing of the person's. */
  function turnAway(reason: Failure): void {
    stop();
    hasAgents = wanted = false;
    listener.message({ type: "state", state: { appName: "", scopes: [], viewShared: true, agents: [] } });
    listener.status((status = "unavailable"), reason);
  }

  function forgetLogin(): void {
    spentToken = token;
    turnAway(SIGNED_OUT);
  }

  /** Null means that no socket is called for. Rejects if the server may answer later. */
  async function fetchTicket(mine: number): Promise<string | null> {
    const response = await postAfresh("session", { start: wanted });
    // Static hosts answer a POST with 404, 405, 501 or a page.
    if ((response.status === 429 && !wanted) || (response.status >= 500 && response.status !== 501))
      throw new Error("Try later");
    const text = await response.text();
    if (mine !== attempt) return null;
    const isJson = response.headers.get("content-type")?.includes("json");
    const answer = (isJson ? JSON.parse(text) : {}) as Partial<SessionAnswer & Failure>;
    if (answer.state) listener.message({ type: "state", state: answer.state });
    if (answer.ticket) return answer.ticket;
    stop();
    recheck = answer.recheck;
    if (answer.state) announce("idle");
    else if (response.status === 401)
      turnAway(answer.error === SIGNED_OUT.error ? (answer as Failure) : SIGNED_OUT);
    else if (answer.error === "account_inactive") turnAway(answer as Failure);
    else {
      const isRefusal = answer.error && answer.message && answer.error !== "not_found";
      announce("unavailable", isRefusal ? (answer as Failure) : NO_SERVER);
    }
    return null;
  }

  async function start(): Promise<void> {
    const mine = stop();
    const ticket = await fetchTicket(mine).catch(() => undefined);
    if (ticket === null || mine !== attempt) return;
    if (!ticket) announce("offline");
    const module = await socketCode.load().catch(() => undefined);
    if (mine !== attempt) return;
    if (!module) {
      announce("offline");
      // The ticket will be stale by then.
      return socketCode.whenLoaded().then(() => void (mine === attempt && start()));
    }
    socket = module.openSocket({
      url: `${server.replace(/^http/, "ws")}/socket`,
      WebSocket: options.WebSocket,
      firstTicket: ticket,
      nextTicket: () => fetchTicket(mine),
      status: announce,
      message(message) {
        const hadAgents = hasAgents;
        if (message.type === "state") hasAgents = message.state.agents.length > 0;
        if (hasAgents && !hadAgents) otherTabs.postMessage("agents");
        listener.message(message);
      },
    });
  }

  function retry(): void {
    if (status === "offline" || status === "unavailable") void start();
  }

  const on = (type: string, handler: (event: PageTransitionEvent) => void): void =>
    globalThis.addEventListener?.(type, handler as EventListener, { signal: lifetime.signal });
  // An open socket would keep the page out of the browser's page cache, or count as open while in it.
  on("pagehide", () => (stop(), announce("connecting")));
  on("pageshow", ({ persisted }) => persisted && void start());
  on("online", retry);
  on("focus", () => (status === "offline" || (status === "idle" && recheck)) && void start());
  otherTabs.onmessage = ({ data }) =>
    data === "sign-out" ? forgetLogin() : status === "idle" ? void start() : retry();
  queueMicrotask(() => {
    if (attempt > 0) return;
    announce("connecting");
    void start();
  });

  return {
    wake() {
      if (status === "online" || lifetime.signal.aborted || (wanted && status === "connecting")) return;
      wanted = true;
      if (status !== "offline") announce("connecting");
      void start();
    },
    send: (message) => socket?.send(message),
    post: postAfresh,
    async signOut() {
      otherTabs.postMessage("sign-out");
      // Without it the server would keep the last view. The login may have ended already, so any answer will do.
      const told = post("sign-out", {}).catch(() => {});
      forgetLogin();
      await told;
    },
    close() {
      stop();
      lifetime.abort();
      otherTabs.close();
    },
  };
}
