// `/.well-known/apc.json`: what an origin says of itself, and which MCP URLs it answers for.
import { isJsonObject, type JsonObject } from "./json.js";

export const MANIFEST_PATH = "/.well-known/apc.json";
export const MAX_MANIFEST_BYTES = 16 * 1024;

export interface ManifestEndpoint {
  path: string;
  /** Empty for an entry that this version does not understand: it covers nothing, but reserves its path. */
  profiles: string[];
}

export interface Manifest {
  name: string;
  standard: string;
  origin: string;
  /** Of `direct`, `dock` and `hub`. Other words are dropped on reading. */
  profiles: string[];
  /** Only a hub may leave it out. */
  mcp?: { path?: string; endpoints?: ManifestEndpoint[] };
  direct?: { connect: string };
  dock_connect?: string;
  /** Our own additions: where a hub waits for a page to open, and for a change in its grant. */
  dock_arrival?: string;
  dock_watch?: string;
  dock?: { pair: string; confirm: string };
  mobile?: false;
}

export interface CoverOptions {
  profile?: "direct" | "dock";
  /** All agents use this one URL, and a bearer token names the grant. */
  shared?: boolean;
}

const MAX_ENDPOINTS = 16;
const MAX_ENDPOINT_PROFILES = 8;
const MAX_ENDPOINT_PATH = 200;
const PROFILES = ["direct", "dock", "hub"];
const SECRET_SLOT = "{secret}";

const VERSION = /^\d+\.\d+\.\d+([-+][\w.+-]+)?$/;
const SECRET = /^[\w-]{16,128}$/;
const DOT_SEGMENT = /(^|[/\\])\.\.?([/\\]|$)/;
const ENCODED_SEPARATOR = /%(2f|5c|2e|25)/i;
const BARRED_IN_PATH = /[%?#\\\p{White_Space}\p{Cc}\p{Cf}]/u;
const USABLE_PATH = /^(\/[\w.~!$&'()*+,;=:@-]+)+(\/\{secret\})?$/;

function webUrl(text: unknown): URL | null {
  if (typeof text !== "string" || !URL.canParse(text)) return null;
  const url = new URL(text);
  return /^https?:$/.test(url.protocol) && !url.username && !url.password ? url : null;
}

function isOn(origin: string, text: unknown): text is string {
  return webUrl(text)?.origin === origin;
}

function isStringList(value: unknown): value is string[] {
  return Array.isArray(value) && value.every((item) => typeof item === "string");
}

function isPrefix(path: unknown): path is string {
  return typeof path === "string" && path.startsWith("/") && path.endsWith("/");
}

function parseEndpoint(entry: unknown, prefix: string | undefined): ManifestEndpoint | null {
  if (!isJsonObject(entry)) return null;
  const { path, profiles, ...others } = entry;
  if (typeof path !== "string" || !path.startsWith("/") || [...path].length > MAX_ENDPOINT_PATH) return null;
  if (BARRED_IN_PATH.test(path) || DOT_SEGMENT.test(path)) return null;
  if (!isStringList(profiles) || profiles.length > MAX_ENDPOINT_PROFILES) return null;
  if (Object.keys(others).length > 0 || !USABLE_PATH.test(path)) return { path, profiles: [] };

  const perGrant = path.endsWith(SECRET_SLOT);
  const usable = profiles.filter((word) => word === "direct" || (word === "dock" && perGrant));
  const fixedPart = perGrant ? path.slice(0, -SECRET_SLOT.length) : `${path}/`;
  const outside = prefix !== undefined && !fixedPart.startsWith(prefix);
  return outside && usable.length > 0 ? null : { path, profiles: usable };
}

function parseMcp(input: unknown): Manifest["mcp"] | null {
  if (!isJsonObject(input)) return null;
  const { path, endpoints: entries } = input;
  if (path !== undefined && !isPrefix(path)) return null;
  if (entries === undefined) return path === undefined ? null : { path };
  if (!Array.isArray(entries) || entries.length > MAX_ENDPOINTS) return null;
  const endpoints = entries.flatMap((entry) => parseEndpoint(entry, path) ?? []);
  if (new Set(endpoints.map((endpoint) => endpoint.path)).size !== entries.length) return null;
  return { ...(path !== undefined && { path }), endpoints };
}

/** The pages and routes that each listed profile needs, or null if one is missing or on another origin. */
function parseLinks(input: JsonObject, origin: string, profiles: string[]): Partial<Manifest> | null {
  const links: Partial<Manifest> = {};
  const { connect } = isJsonObject(input.direct) ? input.direct : ({} as JsonObject);
  const { pair, confirm } = isJsonObject(input.dock) ? input.dock : ({} as JsonObject);
  if (profiles.includes("direct")) {
    if (!isOn(origin, connect)) return null;
    links.direct = { connect };
  }
  if (profiles.includes("hub")) {
    if (profiles.length > 1 || !isOn(origin, pair) || !isOn(origin, confirm)) return null;
    links.dock = { pair, confirm };
  }
  // Files from before 0.13 have none, so a bad one stops only pairing.
  if (isOn(origin, input.dock_connect) && !input.dock_connect.includes("#")) {
    links.dock_connect = input.dock_connect;
  }
  if (isOn(origin, input.dock_arrival)) links.dock_arrival = input.dock_arrival;
  if (isOn(origin, input.dock_watch)) links.dock_watch = input.dock_watch;
  return links;
}

/**
 * Reads a parsed apc.json, skipping what this version does not know. Null when it is invalid.
 * Whoever fetched it still compares `origin` with where it came from.
 */
export function parseManifest(input: unknown): Manifest | null {
  if (!isJsonObject(input)) return null;
  const { name, standard, origin } = input;
  if (typeof name !== "string" || !name.trim()) return null;
  if (typeof standard !== "string" || !VERSION.test(standard)) return null;
  if (typeof origin !== "string" || !isOn(origin, origin) || !isStringList(input.profiles)) return null;

  const profiles = [...new Set(input.profiles)].filter((word) => PROFILES.includes(word));
  const links = parseLinks(input, origin, profiles);
  const mcp = input.mcp === undefined && profiles.includes("hub") ? undefined : parseMcp(input.mcp);
  if (!links || mcp === null) return null;
  return {
    name,
    standard,
    origin,
    profiles,
    ...(mcp && { mcp }),
    ...links,
    ...(input.mobile === false && { mobile: false }),
  };
}

function prefixCovers(prefix: string, url: URL, written: string, shared: boolean): boolean {
  // The parser has already resolved dot segments, so they are looked for in the text as it was written.
  const writtenPath = written.replace(/[?#].*/s, "").replace(/%2e/gi, ".");
  if (DOT_SEGMENT.test(writtenPath) || /[\s\p{Cc}]/u.test(written)) return false;
  if (url.pathname === prefix || `${url.pathname}/` === prefix) return shared;
  return url.pathname.startsWith(prefix) && !ENCODED_SEPARATOR.test(url.pathname.slice(prefix.length));
}

function endpointsCover(endpoints: ManifestEndpoint[], path: string, options: CoverOptions): boolean {
  const { profile = "", shared = false } = options;
  const serves = (entryPath: string): boolean =>
    endpoints.some((entry) => entry.path === entryPath && entry.profiles.includes(profile));
  if (shared && profile === "direct" && serves(path)) return true;

  const secretAt = path.lastIndexOf("/") + 1;
  const folded = (text: string): string => `${text}/`.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
  const reserved = endpoints.some((entry) => folded(entry.path).startsWith(folded(path)));
  return !reserved && SECRET.test(path.slice(secretAt)) && serves(path.slice(0, secretAt) + SECRET_SLOT);
}

/** Whether a manifest from {@link parseManifest} declares `url` as one of its origin's MCP URLs. */
export function coversMcpUrl(manifest: Manifest, url: string, options: CoverOptions = {}): boolean {
  const parsed = webUrl(url);
  if (parsed?.origin !== manifest.origin) return false;
  const { path, endpoints } = manifest.mcp ?? {};
  if (!endpoints) return path !== undefined && prefixCovers(path, parsed, url, options.shared ?? false);
  return (
    url === parsed.origin + parsed.pathname &&
    !url.includes("%") &&
    manifest.profiles.includes(options.profile ?? "") &&
    endpointsCover(endpoints, parsed.pathname, options)
  );
}
