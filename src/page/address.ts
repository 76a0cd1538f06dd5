import { MAX_SCREEN_LENGTH, MAX_URL_LENGTH } from "../protocol/constants.js";
import type { ViewReport } from "../protocol/payloads.js";
import { type Params, parseParams } from "../protocol/target.js";
import { digestOf } from "./digest.js";
import { hasSecretShape, MASK, maskPath, namesSecret } from "./secret-paths.js";

const HASH_ROUTE = /^(#!?)(\/[^?#&]*)(\?[^#]*)?/;

/**
 * The view that a URL implies. It keeps the path, a hash route's path and the `listed` query parameters,
 * and masks what looks like an email address or a secret.
 */
export function viewOfUrl(href: string, listed: string[] = []): ViewReport {
  const url = new URL(href);
  const [, hashPrefix = "", hashPath = "", hashQuery] = HASH_ROUTE.exec(url.hash) ?? [];
  const params: Params = {};
  const keepListed = (query = ""): string => {
    const kept = new URLSearchParams(
      [...new URLSearchParams(query)].filter(([name]) => listed.includes(name)),
    );
    for (const name of kept.keys()) {
      const values = kept.getAll(name);
      try {
        Object.assign(params, parseParams({ ...params, [name]: values.length > 1 ? values : values[0] }));
      } catch {
        // A value that is no key stays in the address only.
      }
    }
    return kept.size > 0 ? `?${kept}` : "";
  };
  const path = maskPath(url.pathname);
  const route = hashPrefix + maskPath(hashPath);
  const appUrl = url.origin + path + keepListed(url.search) + route + keepListed(hashQuery);
  return {
    screen: (path + route).slice(0, MAX_SCREEN_LENGTH) || "/",
    params,
    selection: null,
    app_url: appUrl.slice(0, MAX_URL_LENGTH),
  };
}

/** Digests that tell screens apart, and give no secret of their addresses away. */
export interface ScreenDigests {
  /** Equal only on the very same screen. */
  address: string;
  /** Also equal where only the query or the view's params differ, as after sorting a list. */
  route: string;
}

export function digestsOf(href: string, screen: string, params: Params): ScreenDigests {
  const { pathname, search, hash } = new URL(href);
  // A fragment that only names a place in the page is no new address.
  const state = /[/=!]/.test(hash) ? hash : "";
  return {
    address: digestOf([pathname, search, state, screen, params]),
    route: digestOf([pathname, HASH_ROUTE.exec(hash)?.[2], screen]),
  };
}

/** A link back to an address, without the parameters that may be secrets. There is none if the path itself holds one. */
export function linkBackTo(href: string): string | undefined {
  const { origin, pathname, search, hash } = new URL(href);
  const [, hashPrefix = "", hashPath = "", hashQuery] = HASH_ROUTE.exec(hash) ?? [];
  const withoutSecrets = (query = ""): string => {
    const kept = [...new URLSearchParams(query)].filter(
      ([name, value]) => !namesSecret(name) && !hasSecretShape(value),
    );
    return kept.length > 0 ? `?${new URLSearchParams(kept)}` : "";
  };
  if (maskPath(pathname + hashPath, () => false).includes(MASK)) return undefined;
  return origin + pathname + withoutSecrets(search) + hashPrefix + hashPath + withoutSecrets(hashQuery);
}
