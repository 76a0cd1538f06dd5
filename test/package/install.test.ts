// The package as users get it: packed, installed outside the checkout, and used with a browser and an MCP client.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { before, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { createServer } from "vite";
import { addAgent, newPerson, openPage, pageOf, point, TABLE } from "../support/browser.js";
import { serveSite, standInFront } from "../support/command.js";
import { entryPointsOf } from "../support/entry-points.js";
import { tempFolder } from "../support/files.js";
import { dropOn } from "../support/things.js";

// As variables, these also reach the npm that builds a git dependency.
const env = { ...process.env, npm_config_prefer_offline: "true", npm_config_audit: "false" };

function run(cwd, command, ...args) {
  const { status, stdout, stderr, error } = spawnSync(command, args, { cwd, env, encoding: "utf8" });
  assert.equal(status, 0, `${command} ${args.join(" ")}\n${error ?? stdout + stderr}`);
  return stdout;
}

/** Gives the folder of a new app that has installed `source`, and nothing else. */
function install(source) {
  const app = tempFolder({
    "package.json": JSON.stringify({ private: true, type: "module" }),
    "index.html": pageOf(
      `<apc-root bar>${TABLE}</apc-root>`,
      '<script type="module" src="/main.js"></script>',
    ),
    "main.js": 'import "apc-elements/define";',
  });
  run(app, "npm", "install", source);
  return app;
}

/** A repository of the working tree as it stands, so that changes are tested before they are committed. */
function snapshot() {
  const repository = tempFolder();
  const git = (...args) => run(".", "git", `--git-dir=${repository}`, "--work-tree=.", ...args);
  run(repository, "git", "init", "--bare");
  git("add", "--all");
  git(
    "-c",
    "user.name=Test",
    "-c",
    "user.email=test@example.com",
    "commit",
    "--no-gpg-sign",
    "-nm",
    "Snapshot",
  );
  return `git+${pathToFileURL(repository)}`;
}

const packageIn = (app) => join(app, "node_modules/apc-elements");
const commandIn = (app) => join(app, "node_modules/.bin/apc");

async function assertAgentReadsRow(t, origin) {
  const page = await openPage(await newPerson(t), origin);
  const agent = await addAgent(t, page);
  assert.equal((await point(page, agent, page.locator("#a"))).id, "cus_1");
  assert.deepEqual((await agent.read()).data, { Customer: "Harbour Freightways", Seats: "25" });
  assert.deepEqual(page.errors, []);
}

async function assertWorks(t, app) {
  const { version } = JSON.parse(readFileSync("package.json", "utf8"));
  assert.equal(run(app, commandIn(app), "--version").trim(), version);
  const { origin } = await serveSite(t, { "index.html": pageOf(TABLE) }, [], { command: commandIn(app) });
  await assertAgentReadsRow(t, origin);
}

describe("from npm pack", () => {
  let tarball, packed, app;
  before(() => {
    const folder = tempFolder();
    // The build would print among the JSON. It has nothing to do when it is fresh.
    const flags = ["--json", "--foreground-scripts=false", "--pack-destination", folder];
    [packed] = JSON.parse(run(".", "npm", "pack", ...flags));
    tarball = join(folder, packed.filename);
    app = install(tarball);
  });

  test("it holds the build, with an executable command, and no demos, tests or build info", () => {
    const paths = packed.files.map(({ path }) => path);
    const expected =
      /^(dist\/((cdn|dock-page|editors|elements|src|types)\/|extension\.zip$)|(package|custom-elements)\.json$|(README|CHANGELOG)\.md$|LICENSE$)/;
    const stray = /(^|\/)(demo|test|codegen)\/|\.test\.|tsbuildinfo/;
    assert.deepEqual(
      paths.filter((path) => !expected.test(path) || stray.test(path)),
      [],
    );
    for (const path of ["dist/dock-page/apc.js", "dist/extension.zip"]) assert.ok(paths.includes(path), path);
    assert.equal(packed.files.find(({ path }) => path === "dist/src/cli/main.js").mode & 0o111, 0o111);
  });

  test("publint finds nothing", () => {
    run(".", resolve("node_modules/.bin/publint"), "--strict", tarball);
  });

  test("arethetypeswrong finds nothing in any entry point", () => {
    const entries = entryPointsOf(packageIn(app)).map((name) => name.replace("apc-elements", "."));
    run(
      ".",
      resolve("node_modules/.bin/attw"),
      tarball,
      "--profile",
      "esm-only",
      "--entrypoints",
      ...entries,
    );
  });

  test("every entry point imports with no optional peer installed", () => {
    const entries = entryPointsOf(packageIn(app));
    assert.deepEqual(entries, entryPointsOf("."));
    const script = entries.map((name) => `import "${name}";`).join("");
    run(app, process.execPath, "--input-type=module", "--eval", script);
  });

  test("apc serve lets an agent read the row that it is dropped on", (t) => assertWorks(t, app));

  test("so does the README's global install, in front of an app with no marks", async (t) => {
    const [, file] = /^npm install --global (\S+)$/m.exec(readFileSync("README.md", "utf8"));
    const prefix = tempFolder();
    run(dirname(tarball), "npm", "install", "--global", file, "--prefix", prefix);
    const unmarked = pageOf(TABLE.replace(/ data-focus="[^"]*"/g, ""), "");
    const { origin } = await serveSite(t, { "index.html": unmarked }, [], { command: commandIn(app) });
    const front = await standInFront(t, origin, [], { command: join(prefix, "bin/apc") });
    const page = await openPage(await newPerson(t), front);
    const { data } = await dropOn(page, await addAgent(t, page), page.getByText("Juniper"));
    assert.deepEqual(data, { Customer: "Juniper Dental", Seats: "8" });
  });

  test("so does an app on Vite's dev server, with the proxy that the guides give", async (t) => {
    const { origin } = await serveSite(t, {}, [], { command: commandIn(app) });
    const vite = await createServer({
      root: app,
      logLevel: "error",
      server: { proxy: { "/apc": { target: origin, ws: true } } },
    });
    t.after(() => vite.close());
    await new Promise((listening) => vite.httpServer.listen(0, "127.0.0.1", listening));
    await assertAgentReadsRow(t, `http://127.0.0.1:${vite.httpServer.address().port}`);
  });
});

test("from a git URL it builds itself, and apc serve does the same", async (t) => {
  const app = install(snapshot());
  assert.deepEqual(entryPointsOf(packageIn(app)), entryPointsOf("."));
  await assertWorks(t, app);
});
