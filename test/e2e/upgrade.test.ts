// What a release stored opens whole, with no step by the operator. See test/releases.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { createClient } from "redis";
import { startServers } from "../releases/servers.js";
import { hostSite, openPage } from "../support/browser.js";
import { childClock } from "../support/child-clock.js";
import { runCommand } from "../support/command.js";
import { dockOwner } from "../support/dock.js";
import { tempFolder } from "../support/files.js";
import { connectAgent, postRpc } from "../support/mcp.js";
import { notebook, openSection, WEBMCP } from "../support/notebook.js";
import { startRedis } from "../support/redis.js";
import { socketPage } from "../support/socket-page.js";
import { awaitTool, browserAgent, personWithWebMcp, toolNames } from "../support/webmcp.js";

const fileOf = (path) => new URL(`../releases/0.1.0/${path}`, import.meta.url);
const readJson = (path) => JSON.parse(readFileSync(fileOf(path), "utf8"));

async function assertWhole(t, known, stores, settings = {}) {
  const env = { ...childClock(known.writtenAt - Date.now()).env, ...settings };
  const { app, dock } = await startServers(t, stores, { env });
  const apc = async (role, ...args) => {
    const part = role === "dock" && stores.redis ? ["--dock"] : [];
    const { code, stdout, stderr } = await runCommand(t, [...args, ...stores[role], ...part], { env });
    assert.equal(code, 0, stderr);
    return stdout;
  };
  for (const role of ["app", "dock"]) {
    assert.deepEqual(JSON.parse(await apc(role, "agents", "--json")), known[role].agents);
    assert.equal(await apc(role, "audit", "show"), known[role].audit);
  }

  const page = await socketPage(t, app, { headers: { cookie: known.app.cookie } });
  assert.deepEqual((await page.request("list-packs")).packs, known.app.packs);
  assert.deepEqual((await page.request("read-activity", { limit: 100 })).entries, known.app.activity);
  const { pack, write } = page.state.agents.find(({ name }) => name === "Limited").permissions;
  assert.deepEqual([pack, write], ["pack_renewals", false]);
  page.report({ holds: page.state.agents.flatMap(({ grants }) => grants[0].pin?.drop ?? []) });
  const pinned = await connectAgent(t, app + known.app.urls.pinned);
  assert.equal((await pinned.call("wait_for_focus")).focus.id, "cus_1");
  for (const url of [app + known.app.urls.revoked, dock + known.dock.urls.removed])
    assert.equal((await (await postRpc(url, "ping")).json()).error, "revoked");

  const { agents } = await dockOwner(dock, known.dock.cookie).state();
  assert.deepEqual(
    agents.map(({ name, pairings }) => [name, pairings.map(({ status }) => status)]),
    [["Paired", ["paired"]]],
  );
  const paired = await connectAgent(t, dock + known.dock.urls.paired);
  const { focus } = await paired.call("get_current_view");
  assert.match(JSON.stringify(await paired.call(focus.next, focus.next_args)), /Content of cus_3/);

  // The chain goes on from the old head.
  for (const role of ["app", "dock"]) await apc(role, "audit", "verify", "--head", known[role].head);
}

test("the SQLite folders of an app and a dock", async (t) => {
  const unpacked = (role) =>
    readdirSync(fileOf(`sqlite/${role}`)).map((name) => [
      name.replace(".gz", ""),
      gunzipSync(readFileSync(fileOf(`sqlite/${role}/${name}`))),
    ]);
  const [app, dock] = ["app", "dock"].map((role) => [
    "--data",
    tempFolder(Object.fromEntries(unpacked(role))),
  ]);
  await assertWhole(t, readJson("sqlite/known.json"), { app, dock });
});

test("a Redis that an app and a dock share, when the dock is first given a key", async (t) => {
  const redis = await startRedis();
  t.after(redis.close);
  const client = await createClient({ url: redis.url }).connect();
  for (const [key, { value, ttlMs }] of Object.entries(readJson("redis/keys.json"))) {
    await (Array.isArray(value) ? client.rPush(key, value) : client.set(key, value));
    if (ttlMs > 0) await client.pExpire(key, ttlMs);
  }
  client.destroy();
  const flags = ["--redis", redis.url];
  await assertWhole(
    t,
    readJson("redis/known.json"),
    { app: flags, dock: flags, redis: true },
    { APC_DOCK_KEY: "a key" },
  );
});

test("the browser's IndexedDB", async (t) => {
  const [known, records] = [readJson("indexeddb/known.json"), readJson("indexeddb/records.json")];
  const { origin } = await hostSite(t, { "index.html": notebook(WEBMCP), "blank.html": "" });
  const context = await personWithWebMcp(t);
  await context.clock.setSystemTime(known.writtenAt);
  const page = await openPage(context, `${origin}/blank.html`);
  // The database as that release made it.
  await page.evaluate(`new Promise((resolve) => {
    const opening = indexedDB.open("apc-elements", 1);
    opening.onupgradeneeded = () => {
      const [table, leases] = ["records", "leases", "logs"].map((name) => opening.result.createObjectStore(name));
      for (const each of [table, leases]) each.createIndex("expiresAt", "expiresAt");
      for (const [key, { value, expiresAt }] of Object.entries(${JSON.stringify(records)}))
        table.put({ value, expiresAt: expiresAt ?? Infinity }, key);
    };
    opening.onsuccess = () => resolve(opening.result.close());
  })`);
  await page.goto(origin);

  // The first agent was revoked, and this one let in after it.
  const agent = await browserAgent(page);
  assert.equal(agent.grantId, known.grantId);
  assert.equal(await page.locator("apc-root").evaluate((root) => root.agents.length), 1);
  assert.equal((await agent.call("get_current_view")).focus.id, "home_1");
  await awaitTool(page, "search");
  assert.ok(!(await toolNames(page)).includes("rename"), "Writing was switched off");
  const permissions = await openSection(page, "Browser agent", "Permissions");
  await permissions.getByText("Launch").first().waitFor({ state: "attached" });
  const activity = await openSection(page, "Browser agent", "Activity");
  await activity
    .getByText(/rename/i)
    .first()
    .waitFor();
  assert.deepEqual(page.errors, []);
});
