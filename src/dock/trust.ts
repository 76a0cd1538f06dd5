// Which apps the operator lets in, and the id that each gets.
import ipaddr from "ipaddr.js";
import { invalidOptions } from "../engine/index.js";
import { LOOPBACK, originOfAddress } from "../protocol/addresses.js";
import type { AppKindName } from "../protocol/dock-owner.js";
import { READER_APP_ID, READER_ORIGIN } from "../protocol/reader.js";
import { parseOrigin } from "../server/options.js";
import type { DockOptions } from "./options.js";
import { refusal, type RefusalCode } from "./refusals.js";

/** Leaves room for `__` and a tool's name within 64 characters. */
const MAX_APP_ID_LENGTH = 40;

export const withoutBrackets = (hostname: string): string => hostname.replace(/^\[|\]$/g, "");
const domainOf = ({ hostname }: URL): string => hostname.replace(/(?<!\.)\.+$/, "");

/** Never holds `__`. An unverified app's always holds `_`, so it cannot pass for one of the hub's own. */
export function appIdOf(origin: string): string {
  if (READER_ORIGIN.test(origin)) return READER_APP_ID;
  const url = new URL(origin);
  const port = url.port || (url.hostname === "localhost" ? url.protocol : "");
  return `${url.hostname} ${port}`.match(/[a-z0-9]+/g)?.join("_") ?? "";
}

/** A block covers a whole domain. On loopback, where ports tell apps apart, one with a port covers only that. */
function parseBlock(text: string): (url: URL) => boolean {
  const origin = originOfAddress(text.replace(/^\s*\*?\./, ""));
  if (!origin) throw invalidOptions(`Cannot block ${JSON.stringify(text)}: write it like evil.example.`);
  const blocked = new URL(origin);
  if (blocked.port && LOOPBACK.test(blocked.hostname))
    return (url) => LOOPBACK.test(url.hostname) && url.port === blocked.port;
  return (url) => `.${domainOf(url)}`.endsWith(`.${domainOf(blocked)}`);
}

export class Trust {
  /** Only this machine reaches the dock, so it may pair the apps that run here. */
  readonly local: boolean;
  readonly #verified: Set<string>;
  readonly #verifiedIds: Set<string>;
  readonly #blocks: ((url: URL) => boolean)[];
  readonly #verifiedOnly: boolean;

  constructor({ origin, hosts = [], verified = [], block = [], verifiedOnly = false }: DockOptions) {
    const ownOrigins = [
      ...hosts.map((host) => `http://${host}`),
      ...(origin ? [parseOrigin("origin", origin)] : []),
    ];
    this.local = ownOrigins.every((own) => LOOPBACK.test(new URL(own).hostname));
    this.#verified = new Set(verified.map((text) => parseOrigin("verified app", text)));
    this.#verifiedIds = new Set([...this.#verified].map(appIdOf));
    this.#blocks = block.map(parseBlock);
    this.#verifiedOnly = verifiedOnly;
  }

  isBlocked(url: URL): boolean {
    return this.#blocks.some((covers) => covers(url));
  }

  isVerified(origin: string): boolean {
    return this.#verified.has(origin);
  }

  /** A page with no server is known only by a header, so it is never verified, wherever it is. */
  vouchesFor({ origin, kind }: { origin: string; kind: AppKindName }): boolean {
    return kind !== "page" && this.isVerified(origin);
  }

  /** Why an origin may not be paired or called, or null if it may. */
  objectionTo(origin: string, kind?: AppKindName): RefusalCode | null {
    const url = new URL(origin);
    if (this.isBlocked(url)) return "app_blocked";
    if (kind === "page" && this.#verifiedOnly) return "app_not_allowed";
    if (this.isVerified(origin)) return null;
    if (this.#verifiedOnly) return "app_not_allowed";
    if (READER_ORIGIN.test(origin)) return null;
    if (LOOPBACK.test(domainOf(url))) {
      if (!this.local) return "app_not_allowed";
    } else {
      if (url.protocol !== "https:") return "https_required";
      const isDomain =
        /^[^.]+(\.[^.]+)+$/.test(url.hostname) && !ipaddr.isValid(withoutBrackets(url.hostname));
      if (!isDomain || (url.port && !this.local)) return "app_not_allowed";
    }
    const id = appIdOf(origin);
    if (id.length > MAX_APP_ID_LENGTH) return "app_host_too_long";
    if (!id.includes("_")) return "app_not_allowed";
    return this.#verifiedIds.has(id) ? "app_id_taken" : null;
  }

  requireAllowed(origin: string, kind?: AppKindName): void {
    const objection = this.objectionTo(origin, kind);
    if (objection) throw refusal(objection);
  }
}
