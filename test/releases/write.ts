// npx tsx test/releases/write.ts CHECKOUT. Uses a built release as people would, and keeps the stores that it wrote.
import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { createClient } from "redis";
import { withCleanUp } from "../support/clean-up.js";
import { runCommand, serveSite } from "../support/command.js";
import { appUser } from "../support/dock-app.js";
import { dockOwner } from "../support/dock.js";
import { tempFolder } from "../support/files.js";
import { connectAgent } from "../support/mcp.js";
import { flip, notebook, openSection, WEBMCP } from "../support/notebook.js";
import { launchBrowser, openPage, point } from "../support/pointing.js";
import { startRedis } from "../support/redis.js";
import { socketPage } from "../support/socket-page.js";
import { awaitTool, browserAgent } from "../support/webmcp.js";
import { startServers } from "./servers.js";

const checkout = resolve(process.argv[2]);
const { version, bin } = JSON.parse(readFileSync(join(checkout, "package.json"), "utf8"));
const command = join(checkout, bin.apc);
const target = fileURLToPath(new URL(version, import.meta.url));

function keep(path, content) {
  mkdirSync(join(target, path, ".."), { recursive: true });
  writeFileSync(join(target, path), content);
}

const keepJson = (path, value) => keep(path, `${JSON.stringify(value, null, 1)}\n`);

/** Gives what people were told: their cookies, their agents' URLs, and what each page and command showed. */
async function use(run, stores) {
  const { app, dock, stop } = await startServers(run, stores, { command });
  const pathOf = ({ mcpUrl }) => new URL(mcpUrl).pathname;
  const page = await socketPage(run, app);
  const pinned = await page.request("create-agent", { name: "Pinned" });
  const limited = await page.request("create-agent", { name: "Limited" });
  const revoked = await page.request("create-agent", { name: "Revoked" });
  for (const { mcpUrl } of [pinned, limited, revoked])
    await (await connectAgent(run, mcpUrl)).call("get_current_view");
  const add = [{ kind: "customer", id: "cus_2", part: null, params: null }];
  await page.request("save-pack", { packId: "pack_renewals", change: { name: "Renewals", add } });
  const change = { pack: "pack_renewals", write: false };
  await page.request("set-permissions", { grantId: limited.grantId, change });
  await page.request("revoke", { grantId: revoked.grantId });
  await page.pin(pinned.grantId, "cus_1");

  const owner = dockOwner(dock);
  const [paired, removed] = [await owner.addAgent("Paired"), await owner.addAgent("Removed")];
  await owner.must("remove-agent", { agent: removed.agent });
  await page.pin(await appUser(app, page.headers).pair(owner, paired.agent), "cus_3");
  assert.equal((await (await connectAgent(run, paired.mcpUrl)).call("get_current_view")).focus.id, "cus_3");
  const { packs } = await page.request("list-packs");
  const { entries: activity } = await page.request("read-activity", { limit: 100 });
  await stop();

  const shown = async (store) => ({
    agents: JSON.parse((await runCommand(run, ["agents", "--json", ...store], { command })).stdout),
    audit: (await runCommand(run, ["audit", "show", ...store], { command })).stdout,
    head: /\d+:\w+/.exec((await runCommand(run, ["audit", "verify", ...store], { command })).stdout)[0],
  });
  return async () => ({
    writtenAt: Date.now(),
    app: {
      cookie: page.headers.cookie,
      urls: { pinned: pathOf(pinned), limited: pathOf(limited), revoked: pathOf(revoked) },
      packs,
      activity,
      ...(await shown(stores.app)),
    },
    dock: {
      cookie: owner.cookie,
      urls: { paired: pathOf(paired), removed: pathOf(removed) },
      ...(await shown(stores.redis ? [...stores.dock, "--dock"] : stores.dock)),
    },
  });
}

async function writeSqlite(run) {
  const folders = { app: join(tempFolder(), "data"), dock: join(tempFolder(), "data") };
  const known = await use(run, { app: ["--data", folders.app], dock: ["--data", folders.dock] });
  for (const [role, folder] of Object.entries(folders)) {
    for (const file of readdirSync(folder).filter((name) => name.startsWith("apc.")))
      keep(`sqlite/${role}/${file}.gz`, gzipSync(readFileSync(join(folder, file))));
  }
  keepJson("sqlite/known.json", await known());
}

async function writeRedis(run) {
  const redis = await startRedis();
  run.after(redis.close);
  const flags = ["--redis", redis.url];
  const known = await use(run, { app: flags, dock: flags, redis: true });
  const client = await createClient({ url: redis.url }).connect();
  run.after(() => client.destroy());
  const keys = {};
  for (const key of (await client.keys("*")).sort()) {
    const isList = (await client.type(key)) === "list";
    const value = await (isList ? client.lRange(key, 0, -1) : client.get(key));
    keys[key] = { value, ttlMs: await client.pTTL(key) };
  }
  keepJson("redis/keys.json", keys);
  keepJson("redis/known.json", await known());
}

async function writeIndexedDb(run) {
  const { origin } = await serveSite(run, { "index.html": notebook(WEBMCP) }, [], { command });
  const browser = await launchBrowser({ args: ["--enable-features=WebMCP"] });
  run.after(() => browser.close());
  const context = await browser.newContext();
  const page = await openPage(context, origin);
  await browserAgent(page);
  await openSection(page, "Browser agent", "Permissions");
  await page.getByRole("button", { name: "Revoke" }).click();
  await awaitTool(page, "get_current_view", false);
  await page.getByRole("button", { name: "Add" }).click();
  await page.getByRole("button", { name: "Let it in" }).click();
  const agent = await browserAgent(page);
  await page.keyboard.press("Escape");
  await awaitTool(page, "suggest");
  await agent.call("suggest");
  assert.equal((await point(page, agent, page.locator("#home"))).id, "home_1");
  await agent.call("rename", { id: "home_1", title: "New" });
  await flip(await openSection(page, "Browser agent", "Permissions"), "Writing", false);
  // The other two tables stay empty. JSON writes an expiry of Infinity as null.
  const records = await page.evaluate(`new Promise((resolve) => {
    indexedDB.open("apc-elements").onsuccess = ({ target }) => {
      const table = target.result.transaction("records").objectStore("records");
      const [keys, values] = [table.getAllKeys(), table.getAll()];
      values.onsuccess = () => resolve(Object.fromEntries(keys.result.map((key, at) => [key, values.result[at]])));
    };
  })`);
  keepJson("indexeddb/records.json", records);
  keepJson("indexeddb/known.json", { writtenAt: Date.now(), grantId: agent.grantId });
}

for (const write of [writeSqlite, writeRedis, writeIndexedDb]) await withCleanUp(write);
process.exit(0);
