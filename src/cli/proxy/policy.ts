// Widens a page's Content-Security-Policy by just what our script needs.
import { randomBytes } from "node:crypto";
import type { Addresses } from "./addresses.js";

type Directives = Map<string, string[]>;

/** The Trusted Types policy that Lit makes. */
const LIT = "lit-html";

const lists = (sources: string[], ...words: string[]): boolean =>
  sources.some((source) => words.includes(source.toLowerCase()));

const including = (sources: string[], ...more: string[]): string[] => [
  ...new Set([...sources.filter((source) => source.toLowerCase() !== "'none'"), ...more]),
];

/** Edits the first of `names` that the policy has. What `default-src` says for other kinds stays as it is. */
function widen(directives: Directives, names: string[], edit: (sources: string[]) => string[]): void {
  const name = [...names, "default-src"].find((each) => directives.has(each));
  if (!name) return;
  const sources = directives.get(name)!;
  const wider = edit(sources);
  if (wider !== sources) directives.set(name === "default-src" ? names.at(-1)! : name, wider);
}

/** For one answer, which may have several policies, in headers and in `<meta>`. */
export class PagePolicies {
  /** Set once a policy is such that only a nonce lets the script in. */
  nonce?: string;

  constructor(
    private readonly addresses: Addresses,
    private readonly basePath: string,
    private readonly pictures: boolean,
  ) {}

  rewrite(header: string): string {
    return header
      .split(",")
      .map((policy) => this.#rewriteOne(policy))
      .join(", ");
  }

  #rewriteOne(policy: string): string {
    const directives: Directives = new Map();
    for (const directive of policy.split(";")) {
      const [name = "", ...sources] = directive.match(/[^\t\n\f\r ]+/g) ?? [];
      const twins = name.toLowerCase() === "report-uri" ? [] : sources.map((source) => this.#twinOf(source));
      if (name && !directives.has(name.toLowerCase()))
        directives.set(name.toLowerCase(), [...new Set([...sources, ...twins])]);
    }
    const { origin, hostname } = this.addresses.front;
    // A policy has no way to write an IPv6 address.
    const ours = (scheme: string): string =>
      hostname.startsWith("[") ? "'self'" : `${origin.replace("http", scheme)}${this.basePath}/`;

    widen(directives, ["script-src-elem", "script-src"], (sources) => {
      // A nonce would switch off 'unsafe-inline', so it is used only where addresses do not count.
      if (lists(sources, "'strict-dynamic'"))
        return including(sources, `'nonce-${(this.nonce ??= randomBytes(16).toString("base64"))}'`);
      return lists(sources, "'self'", "*") ? sources : including(sources, ours("http"));
    });
    widen(directives, ["connect-src"], (sources) =>
      lists(sources, "'self'", "*") ? sources : including(sources, ours("http"), ours("ws")),
    );
    if (this.pictures) widen(directives, ["img-src"], (sources) => including(sources, "data:"));
    const types = directives.get("trusted-types");
    // An app that names it has a Lit of its own.
    if (types)
      directives.set("trusted-types", including(types, types.includes(LIT) ? "'allow-duplicates'" : LIT));
    return [...directives].map((directive) => directive.flat().join(" ")).join("; ");
  }

  /** What a source that names the app's own origin must be behind us. */
  #twinOf(source: string): string {
    const address = /^[\w.-]+:\d/.test(source) ? `//${source}` : source;
    const twin = this.addresses.outward(address);
    return twin === address ? source : twin;
  }
}
