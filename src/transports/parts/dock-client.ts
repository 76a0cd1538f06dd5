// A page's requests to the person's dock, and the tokens that it keeps.
import type { PageRoutes } from "../../protocol/dock-pages.js";
import { ApcError, type Failure } from "../../protocol/errors.js";
import { PAGE_PAIRINGS_KEY } from "../../protocol/pairing.js";

const PATIENCE_MS = 60_000;
/** Chromium's names for what a public page needs to reach this machine. */
const LOCAL_PERMISSIONS = ["loopback-network", "local-network-access"];

export type TokenStorage = Pick<Storage, "getItem" | "setItem" | "removeItem">;

export interface SavedTokens {
  /** The dock's origin, by the name that the person uses. */
  hub: string;
  tokens: string[];
}

/** `localhost` and `127.0.0.1` are one dock, though a person's cookie is on only one of them. */
export function isSameDock(one: string, other: string): boolean {
  const spelt = (origin: string): string => origin.replace(/^http:\/\/localhost(?=:|$)/, "http://127.0.0.1");
  return spelt(one) === spelt(other);
}

/** Storage that is blocked or full makes a pairing last only as long as the page. */
export class TokenJar {
  #unstored?: SavedTokens;

  constructor(
    private readonly dock: string,
    private readonly storage?: TokenStorage,
  ) {}

  read(): SavedTokens {
    try {
      const saved = this.#unstored ?? (JSON.parse(this.#area.getItem(PAGE_PAIRINGS_KEY)!) as SavedTokens);
      if (isSameDock(saved.hub, this.dock)) return { hub: saved.hub, tokens: [...saved.tokens] };
    } catch {
      // Nothing is stored.
    }
    return { hub: this.dock, tokens: [] };
  }

  add(hub: string, token: string): void {
    this.#write({ hub, tokens: [...this.read().tokens, token] });
  }

  remove(ended: string[]): void {
    const { hub, tokens } = this.read();
    const left = tokens.filter((token) => !ended.includes(token));
    if (left.length < tokens.length) this.#write({ hub, tokens: left });
  }

  get #area(): TokenStorage {
    return this.storage ?? localStorage;
  }

  #write(saved: SavedTokens): void {
    try {
      if (saved.tokens.length > 0) this.#area.setItem(PAGE_PAIRINGS_KEY, JSON.stringify(saved));
      else this.#area.removeItem(PAGE_PAIRINGS_KEY);
      this.#unstored = undefined;
    } catch {
      this.#unstored = saved;
    }
  }
}

async function isDenied(name: string): Promise<boolean> {
  try {
    return (await navigator.permissions.query({ name: name as PermissionName })).state === "denied";
  } catch {
    return false;
  }
}

/** A failed `fetch` never says why, so the browser is asked what it forbids. */
async function whyUnreached(hub: string, violations: string[]): Promise<ApcError> {
  const denied = await Promise.all(LOCAL_PERMISSIONS.map(isDenied));
  // A violation is reported a task after the failure.
  await new Promise((resolve) => setTimeout(resolve));
  if (violations.some((blocked) => blocked.startsWith(hub))) {
    return new ApcError(
      "dock_not_in_policy",
      "This site's Content-Security-Policy keeps it from your dock. Its author must list the dock in connect-src.",
    );
  }
  if (denied.includes(true) && hub.startsWith("http:")) {
    return new ApcError(
      "dock_forbidden",
      "Your browser keeps this site from reaching your dock. Allow access to the local network in the site's settings, beside the address, and try again.",
    );
  }
  return new ApcError(
    "dock_unreachable",
    "Your dock did not answer. Start it with “apc dock”, and try again. If it is running, this browser may not let pages reach your computer: try another.",
  );
}

/** Rejects with an {@link ApcError} that says what the person can do. */
export async function askDock<Name extends keyof PageRoutes>(
  hub: string,
  route: Name,
  body: PageRoutes[Name][0],
  options: { fetch?: typeof fetch; signal?: AbortSignal | null } = {},
): Promise<PageRoutes[Name][1]> {
  if (globalThis.origin === "null")
    throw new ApcError(
      "dock_needs_origin",
      "A dock pairs only with a page that a web server serves, not with a file.",
    );
  const violations: string[] = [];
  const listening = new AbortController();
  globalThis.addEventListener?.("securitypolicyviolation", ({ blockedURI }) => violations.push(blockedURI), {
    signal: listening.signal,
  });
  let response: Response;
  let answer: { ok?: boolean } & Failure;
  try {
    response = await (options.fetch ?? fetch)(`${hub}/apc/${route}`, {
      method: "POST",
      credentials: "omit",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(body),
      signal: options.signal ?? AbortSignal.timeout(PATIENCE_MS),
    });
    answer = (await response.json()) as typeof answer;
  } catch {
    throw await whyUnreached(hub, violations);
  } finally {
    listening.abort();
  }
  if (answer.ok) return answer as unknown as PageRoutes[Name][1];
  throw new ApcError(answer.error, answer.message, { status: response.status });
}
