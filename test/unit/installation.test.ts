// Which app a store belongs to.
import assert from "node:assert/strict";
import { generateKeyPairSync } from "node:crypto";
import { describe, test } from "node:test";
import { createApc, jwtOwner } from "../../src/server/index.js";
import { memoryStore } from "../../src/stores/memory.js";
import { sqliteStore } from "../../src/stores/sqlite.js";
import { startApp } from "../support/app-server.js";
import { startDock } from "../support/dock.js";
import { tempFolder } from "../support/files.js";
import { postRpc } from "../support/mcp.js";
import { socketPage } from "../support/socket-page.js";

const key = (letter, more = {}) => ({ owner: jwtOwner({ secret: letter.repeat(32), ...more }) });
const publicKey = () => ({ owner: jwtOwner({ publicKey: generateKeyPairSync("ed25519").publicKey }) });
const SHOP = { name: "Shop", origin: "https://shop.example", ...key("a") };
const LOCAL = { name: "Shop", ...key("a") };
const OPEN = { name: "Shop" };

async function open(t, store, options) {
  const apc = await createApc({ log() {}, ...options, store });
  t.after(() => apc.close());
  return apc;
}

describe("a second server on a store", { concurrency: true }, () => {
  // Whether it starts while the first runs, and whether it does once that has stopped.
  for (const [what, first, change, beside, after] of [
    ["a node of the same app", SHOP, key("a"), true, true],
    ["a node with another policy", OPEN, { policy: { unknownTool: "read" } }, true, true],
    ["a script of the same app, with no origin", SHOP, { origin: undefined }, true, true],
    ["a renamed app", SHOP, { name: "Store" }, true, true],
    ["a rotated key", SHOP, key("b"), true, true],
    ["an app at another origin", SHOP, { origin: "https://staging.example" }, false, true],
    ["an app at another base path", SHOP, { basePath: "/admin" }, false, true],
    ["another name, with no origin", OPEN, { name: "Blog" }, false, true],
    ["another key, with no origin", LOCAL, key("b"), false, true],
    ["another audience, with no origin", LOCAL, key("a", { audience: "blog" }), false, true],
    ["an app that goes public", OPEN, { ...SHOP, name: "Store" }, false, true],
    ["another name and key", SHOP, { name: "Blog", ...key("b") }, false, false],
    [
      "another name and public key",
      { name: "Shop", ...publicKey() },
      { name: "Blog", ...publicKey() },
      false,
      false,
    ],
    ["another name and origin", SHOP, { name: "Blog", origin: "https://blog.example" }, false, false],
    ["another origin and key", SHOP, { origin: "https://blog.example", ...key("b") }, false, false],
    ["a copy with no origin or login", SHOP, { origin: undefined, owner: undefined }, false, false],
  ]) {
    for (const [isRunning, starts] of [
      [true, beside],
      [false, after],
    ]) {
      test(`${what} ${starts ? "starts" : "is refused"} ${isRunning ? "beside" : "after"} the first`, async (t) => {
        const store = memoryStore();
        const apc = await open(t, store, first);
        if (!isRunning) await apc.close();
        const before = await store.records.get("installation");
        const second = open(t, store, { ...first, ...change });
        if (starts) await second;
        else await assert.rejects(second, { code: "store_of_other_app", message: /"Shop".*--redis-prefix/ });
        const now = await store.records.get("installation");
        assert.equal(JSON.parse(now).serverKey, JSON.parse(before).serverKey);
        if (!starts) assert.equal(now, before);
      });
    }
  }
});

test("of two apps that start at once on an empty store, one gets it", async (t) => {
  const store = memoryStore();
  const starts = await Promise.allSettled(["Shop", "Blog"].map((name) => open(t, store, { name })));
  assert.deepEqual(starts.map(({ status }) => status).sort(), ["fulfilled", "rejected"]);
});

test("a script that is a guest in a server's folder takes nothing from it", async (t) => {
  const directory = tempFolder();
  const { origin } = await startApp(t, { ...LOCAL, store: undefined, data: directory });
  const script = await open(t, await sqliteStore({ directory, guest: true }), { name: "Script" });
  const { token } = await script.issueToken("1");
  assert.equal((await fetch(`${origin}/apc/health`)).status, 200);
  assert.equal((await postRpc(`${origin}/apc/mcp/${token}`, "ping")).status, 200);
});

test("an app and a dock never share a store", async (t) => {
  const store = memoryStore();
  await (await open(t, store, { name: "Dock" })).close();
  await assert.rejects(startDock(t, { store }), { code: "store_of_other_app" });
});

test("the id in a refusal replaces that app alone, whose nodes then serve nothing", async (t) => {
  const store = memoryStore();
  const old = await startApp(t, { ...LOCAL, store });
  const { token } = await old.apc.issueToken("1");
  const next = { name: "Store", ...key("b"), store };
  const [, replaces] = /--replaces (\w+)/.exec((await startApp(t, next).catch((error) => error)).message);
  const { origin } = await startApp(t, { ...next, replaces });
  const statusAt = async (at) => (await postRpc(`${at}/apc/mcp/${token}`, "ping")).status;
  assert.deepEqual([await statusAt(origin), await statusAt(old.origin)], [200, 503]);
  assert.equal((await fetch(`${old.origin}/apc/health`)).status, 503);
  await assert.rejects(
    startApp(t, { name: "Blog", ...key("c"), store, replaces }),
    /belongs to the app "Store"/,
  );
});

test("agents stop while their owners have no way to sign in", async (t) => {
  const store = memoryStore();
  let app;
  async function restart(owner) {
    await app?.apc.close();
    app = await startApp(t, { store, owner, origin: "http://localhost" });
  }
  const statuses = (...paths) =>
    Promise.all(paths.map(async (path) => (await postRpc(app.origin + path, "ping")).status));
  await restart("browser");
  const page = await socketPage(t, app.origin, { pageOrigin: "http://localhost" });
  const anonymous = new URL((await page.request("create-agent")).mcpUrl).pathname;
  const issued = `/apc/mcp/${(await app.apc.issueToken("service")).token}`;
  assert.deepEqual(await statuses(anonymous, issued), [200, 200]);

  await restart(key("a").owner);
  const signedIn = `/apc/mcp/${(await app.apc.issueToken("1")).token}`;
  assert.deepEqual(await statuses(anonymous, signedIn), [404, 200]);
  await restart("browser");
  assert.deepEqual(await statuses(anonymous, signedIn), [200, 404]);
  await assert.rejects(app.apc.issueToken("1"), /login/);
});
