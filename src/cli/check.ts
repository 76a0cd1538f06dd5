import { type Access, type Check, type CheckResult, httpChecks, runChecks } from "../conformance/index.js";
import { socketChecks } from "./check-socket.js";
import { print } from "./terminal.js";

export interface CheckFlags {
  grant?: string;
  revoked?: string;
  json?: boolean;
}

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

/** No message repeats what was typed, since that may be an agent's URL. */
function parseOrigin(typed: string): string {
  const text = typed.trim();
  const isLocal = LOOPBACK.test(text.replace(/(:\d+)?\/?$/, ""));
  const written = text.includes("://") ? text : `${isLocal ? "http" : "https"}://${text}`;
  const url = URL.canParse(written) ? new URL(written) : undefined;
  if (!url || url.href !== `${url.origin}/`) {
    throw new Error(
      "Give an origin such as https://app.example, with no path. An agent's URL goes after --grant.",
    );
  }
  if (url.protocol === "https:" || (url.protocol === "http:" && LOOPBACK.test(url.hostname)))
    return url.origin;
  throw new Error("Only an HTTPS origin, or one on this machine, can be checked.");
}

/** A token comes from the environment, which other users and the shell's history do not see. */
function parseAccess(
  flag: "grant" | "revoked",
  typed: string | undefined,
  origin: string,
): Access | undefined {
  if (typed === undefined) return undefined;
  const url = URL.canParse(typed) ? new URL(typed) : undefined;
  if (!url?.href.startsWith(`${origin}/`)) throw new Error(`--${flag} must be an MCP URL on ${origin}.`);
  const setting = `APC_${flag.toUpperCase()}_TOKEN`;
  const token = process.env[setting]?.trim() || undefined;
  if (token && !/^[!-~]+$/.test(token)) throw new Error(`${setting} must hold only the token.`);
  return { mcpUrl: url.href, token };
}

function secretsOf({ mcpUrl, token }: Access): string[] {
  const { pathname, searchParams } = new URL(mcpUrl);
  return [token ?? pathname.split("/").findLast(Boolean) ?? "", ...searchParams.values()].filter(Boolean);
}

/** A server may echo a secret, and a long answer is shown cut short, so even a secret's start is hidden. */
function withoutSecrets(text: string, secrets: string[]): string {
  for (const secret of secrets) {
    for (let length = secret.length; length > 0; length--) {
      text = text.replaceAll(secret.slice(0, length) + (length < secret.length ? "…" : ""), "[secret]");
    }
  }
  return text;
}

function lineOf({ name, status, detail }: CheckResult): string {
  return `${status.toUpperCase()}  ${name}${detail ? `\n      ${detail.replace(/\s+/g, " ")}` : ""}`;
}

export async function check(typedOrigin: string, flags: CheckFlags): Promise<void> {
  const origin = parseOrigin(typedOrigin);
  const grant = parseAccess("grant", flags.grant, origin);
  const revoked = parseAccess("revoked", flags.revoked, origin);
  const secrets = [grant, revoked].flatMap((access) => (access ? secretsOf(access) : []));

  const results: CheckResult[] = [];
  async function run(checks: Check[]): Promise<void> {
    for (const next of checks) {
      for (const result of await runChecks([next])) {
        result.detail &&= withoutSecrets(result.detail, secrets);
        results.push(result);
        if (!flags.json) print(lineOf(result));
      }
    }
  }
  await run(httpChecks({ origin, grant, revoked }));
  if (results[0]?.status === "pass") await run(await socketChecks(origin));

  const count = (status: string): number => results.filter((result) => result.status === status).length;
  const [passed, failed, skipped] = [count("pass"), count("fail"), count("skip")];
  if (flags.json) print(JSON.stringify({ origin, passed, failed, skipped, checks: results }, null, 2));
  else print(`\n${passed} passed, ${failed} failed, ${skipped} skipped.`);
  if (!flags.json && !(grant && revoked)) print("With --grant URL and --revoked URL it checks more.");
  if (failed > 0) process.exitCode = 1;
}
