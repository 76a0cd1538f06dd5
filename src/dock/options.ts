import type { IncomingMessage } from "node:http";
import type { LookupFunction } from "node:net";
import { type Clock, invalidOptions } from "../engine/index.js";
import type { PolicyInit } from "../protocol/actions.js";
import type { NodeApcOptions } from "../server/node/index.js";

type SharedWithApps =
  "store" | "data" | "replaces" | "origin" | "hosts" | "proxies" | "owner" | "limits" | "log" | "onError";

export interface DockOptions extends Pick<NodeApcOptions<IncomingMessage>, SharedWithApps> {
  /** As agents and apps see it. */
  name?: string;
  /** The origins of apps that the operator vouches for. */
  verified?: string[];
  /** Domains, each with its subdomains, or origins, that are never paired, called or read. */
  block?: string[];
  /** Shuts out every app that is not verified. */
  verifiedOnly?: boolean;
  /** The least risks of actions in pages with no server, whatever their own policies say. */
  policy?: PolicyInit;
  /** The path of a route of yours, on the dock's origin, that gives its page a token for `owner`. */
  tokenUrl?: string;
  /** Encrypts apps' URLs. Only a dock on loopback may go without, and then uses a key that its store holds. */
  key?: string;
  /** Resolves apps' names, in place of the system's resolver. */
  lookup?: LookupFunction;
  /** Times tickets, requests and retries. */
  clock?: Clock;
}

export function parseTokenUrl({ tokenUrl, owner }: DockOptions): string | undefined {
  if (tokenUrl === undefined) return undefined;
  if (typeof owner !== "function")
    throw invalidOptions("A token URL needs something to check its tokens: a JWT key, or an owner function.");
  // The page may fetch only from its own origin.
  if (/^\/(?![/\\])\S+$/.test(tokenUrl)) return tokenUrl;
  throw invalidOptions(
    `The token URL ${JSON.stringify(tokenUrl)} is not valid: write a path on the dock's origin, like /apc-token.`,
  );
}
