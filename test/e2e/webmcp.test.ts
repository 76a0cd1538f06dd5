import assert from "node:assert/strict";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { listenFor } from "../support/app-server.js";
import { addAgent, hostSite, newPerson, openPage, revokeInMenu } from "../support/browser.js";
import { tempFolder } from "../support/files.js";
import { flip, notebook, openSection, WEBMCP } from "../support/notebook.js";
import { until } from "../support/until.js";
import { awaitTool, browserAgent, personWithWebMcp, toolNames } from "../support/webmcp.js";

const NAME = "Browser agent";
const RENAME = { id: "work_1", title: "New" };

async function start(t, attributes = WEBMCP, { flags = [], prepare = (context) => context } = {}) {
  const { origin } = await hostSite(t, { "index.html": notebook(attributes) }, flags);
  const context = await personWithWebMcp(t);
  await prepare(context);
  return { page: await openPage(context, origin), newTab: (path = "") => openPage(context, origin + path) };
}

test("tools have closed schemas and honest annotations, and follow the screen and the switches", async (t) => {
  const requests = [];
  const { page } = await start(t, WEBMCP, {
    prepare: (context) => context.on("request", (each) => requests.push(each.method())),
  });
  const agent = await browserAgent(page);
  await awaitTool(page, "rename");
  const tools = await page.evaluate(() => JSON.parse(JSON.stringify(registered)));
  for (const { name, inputSchema } of Object.values(tools))
    assert.equal(inputSchema.additionalProperties, false, name);
  assert.deepEqual(
    ["search", "rename", "wipe"].map((name) => Object.values(tools[name].annotations)),
    [
      [true, true, false],
      [false, true, false],
      [false, true, true],
    ],
  );
  for (const [name, args] of [
    ["get_current_view", { all: true }],
    ["rename", { id: 1 }],
    ["rename", { ...RENAME, more: 1 }],
  ])
    assert.equal((await agent.call(name, args)).error, "invalid_arguments");

  await page.evaluate(() => document.querySelector("apc-action").remove());
  await awaitTool(page, "wipe", false);
  const permissions = await openSection(page, NAME, "Permissions");
  await flip(permissions, "Reading", false);
  assert.equal(
    `${await toolNames(page)}`,
    "call_action,get_call_result,list_actions,propose_pack,rename,slow,suggest",
  );
  await flip(permissions, "Access", false);
  assert.deepEqual(await toolNames(page), []);
  assert.equal((await agent.call("rename", RENAME)).error, "permission_denied");
  assert.deepEqual([requests.includes("POST"), page.errors], [false, []]);
});

test("a destructive call runs only after the person's own click", async (t) => {
  const { page } = await start(t);
  const agent = await browserAgent(page);
  await awaitTool(page, "wipe");
  const approve = page.getByRole("button", { name: "Approve", disabled: false });
  const denied = agent.call("wipe");
  await approve.evaluate((button) => (button.click(), button.dispatchEvent(new MouseEvent("click"))));
  await page.getByRole("button", { name: "Deny" }).click();
  assert.equal((await denied).error, "denied");
  const approved = agent.call("wipe");
  await approve.click();
  assert.deepEqual([(await approved).status, await page.evaluate(() => wiped)], ["done", 1]);
});

test("Approve stays armed when the engine tells of its call again", async (t) => {
  const { page } = await start(t);
  const agent = await browserAgent(page);
  // After a second with no answer to a hold, the engine tells the page all that waits.
  const waiting = agent.call("call_action", { name: "wipe", wait_s: 3 });
  await page.getByRole("button", { name: "Approve", disabled: false }).evaluate((button) => {
    window.changes = 0;
    new MutationObserver(() => changes++).observe(button, { attributeFilter: ["disabled"] });
  });
  assert.deepEqual([(await waiting).status, await page.evaluate(() => changes)], ["awaiting_approval", 0]);
});

test("each tab's agent acts on that tab, while switches and a revoke hold in all", async (t) => {
  const { page, newTab } = await start(t);
  const other = await newTab("/index.html");
  const [agent, otherAgent] = [await browserAgent(page), await browserAgent(other)];
  assert.equal(agent.grantId, otherAgent.grantId);
  await awaitTool(page, "rename");
  await agent.call("rename", RENAME);
  assert.deepEqual(await Promise.all([page, other].map((tab) => tab.evaluate(() => items[0].title))), [
    "New",
    "Launch plan",
  ]);
  assert.equal((await agent.call("get_current_view")).view.screen, "/");

  await flip(await openSection(other, NAME, "Permissions"), "Writing", false);
  await awaitTool(page, "rename", false);
  await page.reload();
  await awaitTool(page, "search");
  assert.ok(!(await toolNames(page)).includes("rename"));

  await revokeInMenu(other);
  await awaitTool(page, "get_current_view", false);
  assert.equal((await agent.call("search")).error, "revoked");
  await page.reload();
  await page.getByRole("button", { name: "Add" }).click();
  await page.getByRole("button", { name: "Let it in" }).waitFor();
  assert.deepEqual(await toolNames(page), []);
  await page.getByRole("button", { name: "Let it in" }).click();
  assert.notEqual((await browserAgent(other)).grantId, agent.grantId);
});

test("beside direct, no action runs until the server's policy is known, and that one wins", async (t) => {
  const policy = join(tempFolder({ "policy.json": '{ "tools": { "search": "read" } }' }), "policy.json");
  let release;
  const held = new Promise((resolve) => (release = resolve));
  const { page } = await start(t, `${WEBMCP} data-server="/apc"`, {
    flags: ["--policy", policy],
    prepare: (context) => context.route("**/apc/session", (route) => held.then(() => route.continue())),
  });
  const agent = await browserAgent(page);
  const early = agent.call("call_action", { name: "rename", args: RENAME, wait_s: 0 });
  assert.ok(!(await toolNames(page)).includes("rename"));
  release();
  assert.equal((await early).status, "awaiting_approval");
  assert.equal(await page.evaluate(() => items[0].title), "Launch plan");
  const direct = await addAgent(t, page);
  assert.deepEqual(
    (await direct.call("call_action", { name: "search" })).result,
    (await agent.call("search")).result,
  );
});

test("the browser's agent comes also when its code is the last to arrive", async (t) => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  const { page } = await start(t, `${WEBMCP} data-server="/apc"`, {
    prepare: (context) => context.route(/engine-/, (route) => held.then(() => route.continue())),
  });
  await addAgent(t, page);
  release();
  await awaitTool(page, "rename");
});

test("a policy that is not valid stops every action, and names its fault", async (t) => {
  const { page } = await start(t, `data-webmcp data-policy='{"tools":{"search":"raed"}}'`);
  const { error, message } = await (await browserAgent(page)).call("call_action", { name: "search" });
  assert.deepEqual([error, /raed/.test(message)], ["invalid_policy", true]);
});

test("on a static host the bare script tag offers WebMCP, and waits for the person", async (t) => {
  const { page } = await start(t, "", {
    prepare: (context) => context.route("**/apc/session", (route) => route.fulfill({ status: 404 })),
  });
  await page.getByRole("button", { name: "Add" }).click();
  await page.getByRole("button", { name: "Let it in" }).waitFor();
  assert.deepEqual(await toolNames(page), []);
  await page.getByRole("button", { name: "Let it in" }).click();
  await browserAgent(page);
});

test("with no modelContext the engine is not loaded, and one that comes late is used", async (t) => {
  const { origin } = await hostSite(t, { "index.html": notebook(WEBMCP) });
  const page = await openPage(await newPerson(t), origin);
  await page.getByRole("button", { name: "Add" }).click();
  await page.getByText("This browser has no agent of its own").waitFor();
  assert.deepEqual([await page.evaluate(() => indexedDB.databases()), page.errors], [[], []]);
  const loaded = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  assert.doesNotMatch(loaded.join(), /\/host-/);

  // It arrives just after the transport's first look.
  await page.addInitScript(`window.names = [];
    Object.defineProperty(document, "modelContext", { configurable: true, get() {
      setTimeout(() => Object.defineProperty(document, "modelContext", { value: { registerTool: ({ name }) => names.push(name) } }));
    } });`);
  await page.reload();
  await until("the tools", () => page.evaluate(() => names.includes("search")));
});

test("where the page's policy forbids WebMCP, the bar shows no agent and nothing is stored", async (t) => {
  const server = createServer(async ({ url }, outgoing) => {
    const answer = await fetch(origin + url);
    const headers = { "content-type": answer.headers.get("content-type"), "permissions-policy": "tools=()" };
    outgoing.writeHead(answer.status, headers).end(await answer.text());
  });
  const { origin } = await hostSite(t, { "index.html": notebook(WEBMCP) });
  const page = await (await personWithWebMcp(t)).newPage();
  const warned = page.waitForEvent("console", (message) => /WebMCP is forbidden/.test(message.text()));
  await page.goto(await listenFor(t, server));
  await warned;
  assert.equal(await page.locator("[data-apc-mark]").count(), 0);
  assert.deepEqual(await page.evaluate(() => indexedDB.databases()), []);
});
