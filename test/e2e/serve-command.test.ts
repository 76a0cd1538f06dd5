import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import Database from "libsql";
import { sqliteStore } from "../../src/stores/sqlite.js";
import { failsInOneLine, serveSite, startCommand } from "../support/command.js";
import { tempFolder, writeFiles } from "../support/files.js";
import { connectAgent } from "../support/mcp.js";
import { socketPage } from "../support/socket-page.js";
import { until } from "../support/until.js";

/** Unlike `fetch`, sends the path as it is written. */
async function get(origin, path, headers = {}) {
  const [response] = await once(request(origin, { path, headers }).end(), "response");
  return response.resume();
}

test("serve gives the folder's pages and the script, and nothing private", async (t) => {
  const site = tempFolder({
    "index.html": "Home",
    "a b/índex.html": "Spaced",
    "old.html": Buffer.from('<meta charset="windows-1252">Caf\xe9', "latin1"),
    ".env": "secret",
    ".git/config": "secret",
    "apc.policy.json": "{}",
  });
  symlinkSync(join(site, ".env"), join(site, "link.txt"));
  symlinkSync(tempFolder({ "outside.txt": "secret" }), join(site, "away"));
  const { output } = startCommand(t, ["serve", site, "--port", "0", "--data", join(site, "data")]);
  const origin = await until("the URL", () => /http\S+/.exec(output.stdout)?.[0]);

  for (const path of ["/", "/index.html?x=1", "/a%20b/%C3%ADndex", "/apc/apc.js"]) {
    assert.equal((await get(origin, path)).statusCode, 200, path);
  }
  assert.equal((await get(origin, "/old.html")).headers["content-type"], "text/html");
  const database = "apc.sqlite";
  assert.ok(existsSync(join(site, "data", database)));
  const hidden = [
    "/.env",
    "/%2eenv",
    "/.git/config",
    "/link.txt",
    "/away/outside.txt",
    "/apc.policy.json",
    "/apc.policy.json#",
  ];
  const data = [
    `/data/${database}`,
    `//data/${database}`,
    `/x/../data/${database}`,
    `/data%2f${database}`,
    `${origin}/data/${database}`,
  ];
  for (const path of [...hidden, ...data, "/../../etc/passwd", "/apc/../.env", "/%", "/%00"]) {
    assert.equal((await get(origin, path)).statusCode, 404, path);
  }
  assert.equal((await get(origin, "/", { host: "other.example" })).statusCode, 403);
});

test("what stops the start is said in one line, and loses nothing", async (t) => {
  const { origin, site, data } = await serveSite(t);
  const unused = join(tempFolder(), "data");
  await failsInOneLine(
    t,
    ["serve", site, "--port", new URL(origin).port, "--data", unused],
    /Port \d+ is in use/,
  );
  await failsInOneLine(t, ["serve", join(site, "missing"), "--data", unused], /no folder/);
  await failsInOneLine(t, ["serve", site, "--port", "http"], /whole number/);
  await failsInOneLine(t, ["agents", "--data", unused], /store/);
  await failsInOneLine(t, ["watch", "nonsense"], /not an MCP URL/);
  assert.ok(!existsSync(unused));
  await failsInOneLine(t, ["serve", site, "--port", "0", "--data", data], /another|in use/i);

  const store = await sqliteStore({ directory: unused });
  await store.records.swap("installation", null, '{"format":99}');
  await store.close();
  await failsInOneLine(t, ["serve", site, "--port", "0", "--data", unused], /format 99/);
});

test("a confirmed agent, pin and revoke survive kill -9", async (t) => {
  const server = await serveSite(t);
  const page = await socketPage(t, server.origin);
  const [kept, revoked] = [
    await page.request("create-agent", { name: "Kept" }),
    await page.request("create-agent"),
  ];
  await Promise.all([page.pin(kept.grantId, "cus_1"), page.request("revoke", { grantId: revoked.grantId })]);
  await server.stop();
  await server.start();
  assert.equal((await (await connectAgent(t, kept.mcpUrl)).call("get_current_view")).focus.id, "cus_1");
  assert.equal((await fetch(revoked.mcpUrl)).status, 403);
  const again = await socketPage(t, server.origin, { headers: page.headers });
  assert.deepEqual(
    again.state.agents.map(({ name }) => name),
    ["Kept"],
  );
});

test("no copy of a store is served, whatever its name, and the site's own database is", async (t) => {
  const { origin, site, data } = await serveSite(t, { "notes.txt": "Notes" });
  await (await socketPage(t, origin)).request("create-agent");
  const store = new Database(join(data, "apc.sqlite"));
  store.exec(`VACUUM INTO '${join(site, "copy.sqlite")}'`);
  const dump = JSON.stringify(store.prepare("SELECT * FROM records").all([]));
  store.close();
  const own = new Database(join(site, "shop.sqlite"));
  own.exec("CREATE TABLE records (key TEXT)");
  own.close();
  const copy = readFileSync(join(site, "copy.sqlite"));
  const status = async (name) => (await get(origin, `/${name}`)).statusCode;
  assert.deepEqual([await status("notes.txt"), await status("shop.sqlite")], [200, 200]);

  const copies = {
    "notes.txt": copy,
    "monday.gz": gzipSync(copy),
    "data.zip": zipSync({ "data/apc.sqlite": copy }),
    "dump.json": " ".repeat(65_500) + dump,
    "copy.sqlite-wal": readFileSync(join(data, "apc.sqlite-wal")),
    "dump.rdb": "REDIS0011",
    "apc.secret": "0".repeat(64),
  };
  writeFiles(site, copies);
  for (const name of ["copy.sqlite", ...Object.keys(copies)]) assert.equal(await status(name), 404, name);
});
