#!/usr/bin/env node
// Each command loads on demand, so that none pays for another's start-up.
import { Command, InvalidArgumentError, Option } from "commander";
import { DOCK_DATA_FOLDER } from "../dock/data-folder.js";
import { DEFAULT_BASE_PATH, DEFAULT_CALLS_PER_MINUTE } from "../protocol/constants.js";
import { DEFAULT_DOCK_PORT } from "../protocol/dock.js";
import { VERSION } from "../protocol/version.js";
import { DEFAULT_DATA_FOLDER } from "../stores/data-folder.js";
import { fail } from "./terminal.js";

const DEFAULT_PORT = 4747;

function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    const value = /^\s*\d+\s*$/.test(text) ? Number(text) : NaN;
    if (value >= min && value <= max) return value;
    throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`);
  };
}

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

const collectList = (value: string, earlier: string[] = []): string[] => [
  ...earlier,
  ...(value.match(/[^\s,]+/g) ?? []),
];

function withStore(command: Command, data = DEFAULT_DATA_FOLDER): Command {
  return command
    .addOption(new Option("--data <dir>", "the folder of the SQLite store").default(data))
    .addOption(
      new Option("--redis <url>", "a Redis that several nodes share, in place of SQLite")
        .env("APC_REDIS_URL")
        .conflicts("data"),
    )
    .addOption(
      new Option("--redis-prefix <prefix>", "starts every key; give each app on one Redis its own").env(
        "APC_REDIS_PREFIX",
      ),
    );
}

function withServedStore(command: Command, data?: string): Command {
  return withStore(command, data)
    .option("--redis-accept-data-loss", "use a Redis that could forget a revoke")
    .option("--replaces <id>", "say that the app which has the store is this one, by the id in the refusal");
}

function withAnyStore(command: Command): Command {
  return withStore(command).addOption(
    new Option("--dock", "the store of apc dock: its usual folder, or its part of --redis").conflicts("data"),
  );
}

function withListening(command: Command, port: number): Command {
  return command
    .option("--port <port>", "the port; 0 picks a free one", wholeNumber(0, 65535), port)
    .option("--host <address>", "the address to listen on", "127.0.0.1")
    .option("--origin <url>", "the public origin, when behind a proxy or a tunnel")
    .option(
      "--proxy <range>",
      "a proxy whose X-Forwarded-For is believed; repeat for more (default: loopback)",
      collect,
    )
    .option(
      "--calls-per-minute <n>",
      "the most calls that one agent may make",
      wholeNumber(1, 1e9),
      DEFAULT_CALLS_PER_MINUTE,
    )
    .addOption(
      new Option("--log <level>", "the least level to log")
        .choices(["info", "warn", "error"])
        .default("warn"),
    );
}

function withJwt(command: Command): Command {
  return command
    .option(
      "--jwt-secret-file <file>",
      "name owners by JWT, signed with this HS256 secret (or APC_JWT_SECRET)",
    )
    .option("--jwt-public-key <file>", "name owners by JWT, checked with this PEM key")
    .option("--jwt-audience <aud>", 'the audience that a JWT must name (default: "apc")')
    .option("--jwt-issuer <iss>", "the issuer that a JWT must name");
}

const program = new Command("apc")
  .description("Let people point their own AI agents at things in your pages.")
  .version(VERSION)
  .configureOutput({
    outputError: (text, write) =>
      write(
        `${text
          .trim()
          .replace(/^error:/, "apc:")
          .replaceAll("\n", " ")}\n`,
      ),
  });

withJwt(withServedStore(withListening(program.command("serve"), DEFAULT_PORT)))
  .description("serve a folder or stand in front of a running app, with the script and the MCP endpoint")
  .argument(
    "[dir|url]",
    "the folder of your pages, or your app's address; without it, only APC's own routes are served",
  )
  .option("--pictures", "in front of an app: send a picture of a pinned image or chart")
  .option("--marked-only", "in front of an app: only what has data-focus can be pointed at")
  .option("--name <name>", "the app's name, as agents see it (default: the folder's name)")
  .option("--policy <file>", "what agents may do without asking (default: apc.policy.json, if there is one)")
  .option("--base-path <path>", "where APC's routes and script are", DEFAULT_BASE_PATH)
  .option("--page-origin <url>", "another origin whose pages may connect; repeat for more", collect)
  .option("--dock <origin>", "a dock whose agents may pair with the app; repeat for more", collect)
  .addHelpText("after", "\n<apc-chat> uses the model that LLM_BASE_URL, LLM_MODEL and LLM_KEY name.")
  .action(async (folder, options) => (await import("./serve.js")).serve(folder, options));

withJwt(withServedStore(withListening(program.command("dock"), DEFAULT_DOCK_PORT), DOCK_DATA_FOLDER))
  .description("run a dock: connect an agent once, and point it at every app")
  .option("--name <name>", "the dock's name, as agents and apps see it", "Dock")
  .option("--verified <origin>", "an app that you vouch for; repeat or use commas for more", collectList)
  .option(
    "--block <domain>",
    "a domain, with its subdomains, never to pair, call or read; as above",
    collectList,
  )
  .option("--verified-only", "shut out every app that is not verified")
  .option("--policy <file>", "the least risks of actions in pages with no server")
  .option("--token-url <path>", "your route, on the dock's origin, that gives its page a JWT")
  .addHelpText(
    "after",
    "\nAPC_DOCK_KEY encrypts apps' URLs with a secret that the store does not hold. Only a dock on loopback may go without.",
  )
  .action(async (options) => (await import("./dock.js")).dock(options));

const agents = program.command("agents").description("list and revoke agents");

withAnyStore(agents.command("list", { isDefault: true }))
  .description("list every agent in the store")
  .option("--json", "print JSON")
  .action(async (options) => (await import("./agents.js")).listAgents(options));

withAnyStore(agents.command("revoke"))
  .description("revoke an agent, at once and for good")
  .argument("<grant>", "its grant id, from the list")
  .action(async (grantId, options) => (await import("./agents.js")).revokeAgent(grantId, options));

withAnyStore(agents.command("revoke-all"))
  .description("revoke every agent of one owner")
  .argument("<owner>", "the owner's id, from the list")
  .action(async (ownerId, options) => (await import("./agents.js")).revokeAll(ownerId, options));

const audit = program
  .command("audit")
  .description("check, read and prune the log of every call and decision");

withAnyStore(audit.command("verify"))
  .description("find an entry that was edited, removed or reordered")
  .option("--head <number:hash>", "a head that was printed earlier, which the log must still hold")
  .action(async (options) => (await import("./audit.js")).verify(options));

withAnyStore(audit.command("show"))
  .description("print every entry, as a line of JSON")
  .action(async (options) => (await import("./audit.js")).show(options));

withAnyStore(audit.command("prune"))
  .description("delete the oldest entries; the rest still verifies")
  .option("--before <date>", "those from before this day in UTC, or this time")
  .addOption(
    new Option("--keep-days <n>", "those that are older than this")
      .argParser(wholeNumber(1, 36_500))
      .conflicts("before"),
  )
  .action(async (options) => (await import("./audit.js")).prune(options));

withAnyStore(program.command("backup"))
  .description("copy a SQLite store to one file, while its server runs or not")
  .argument("<file>", "the new file")
  .action(async (file, options) => (await import("./backup.js")).backup(file, options));

withAnyStore(program.command("restore"))
  .description("put a backup in the place of a stopped server's SQLite store, keeping the revokes made since")
  .argument("<file>", "the backup")
  .action(async (file, options) => (await import("./backup.js")).restoreBackup(file, options));

program
  .command("stdio")
  .description("relay MCP between standard input and output and an app, for clients that only start programs")
  .argument("<url>", "the agent's MCP URL (a bearer token goes in APC_TOKEN)")
  .action(async (url) => (await import("./stdio.js")).stdio(url));

program
  .command("skill")
  .description("print the agents' guide as a SKILL.md")
  .option("--name <name>", "the app's name")
  .option("--to <dir>", "write it to DIR/apc/SKILL.md")
  .action(async (options) => (await import("./skill.js")).skill(options));

program
  .command("watch")
  .description("play an agent, and print what it receives")
  .argument("<url>", "the agent's MCP URL (a bearer token goes in APC_TOKEN)")
  .action(async (url) => (await import("./watch.js")).watch(url));

program
  .command("check")
  .description("check an app against the standard, as far as HTTP reaches")
  .argument("<origin>", "the app's origin: HTTPS, or on this machine")
  .option("--grant <url>", "a spare agent's MCP URL (a bearer token goes in APC_GRANT_TOKEN)")
  .option("--revoked <url>", "a revoked agent's MCP URL (a bearer token goes in APC_REVOKED_TOKEN)")
  .option("--json", "print JSON")
  .action(async (origin, options) => (await import("./check.js")).check(origin, options));

await program.parseAsync().catch(fail);
