import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { test } from "node:test";
import { newPerson, openPage, PHONE } from "../support/browser.js";
import { listenFor } from "../support/app-server.js";
import {
  CODE,
  dockOwner,
  pairScripted,
  postJson,
  readConnectUrl,
  startDock,
  startScriptedApp,
} from "../support/dock.js";
import { connectAgent } from "../support/mcp.js";
import { freePort } from "../support/ports.mjs";
import { until } from "../support/until.js";

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

const button = (page, name) => page.getByRole("button", { name, exact: true });

async function assertAccessible(page) {
  await page.evaluate(AXE);
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await page.evaluate("axe.run()");
    assert.deepEqual(
      violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
      [],
    );
  }
}

async function openDock(t, options?) {
  const dock = await startDock(t, { port: await freePort() });
  const context = await newPerson(t, options);
  const page = await openPage(context, dock.origin);
  await button(page, "Add an agent").click();
  const [mcpUrl] = /http\S+/.exec(await page.locator("[part~=code-text]").first().textContent());
  const [{ name, value }] = await context.cookies();
  const owner = dockOwner(dock.origin, `${name}=${value}`);
  return { dock, context, page, mcpUrl, owner, agent: (await owner.state()).agents[0].id };
}

/** Drags the first pet by the mouse, and gives what the drag carried. */
async function dragPet(page) {
  await page.evaluate(`window.carried = null; addEventListener("dragstart", ({ dataTransfer: data }) =>
    (window.carried = data.types.map((type) => [type, data.getData(type)])))`);
  const { x, y } = await page.locator("[part~=handle]").first().boundingBox();
  await page.mouse.move(x + 30, y + 30);
  await page.mouse.down();
  await page.mouse.move(x + 90, y + 50, { steps: 4 });
  await page.mouse.up();
  const [[type, json], ...more] = await until("the drag", () => page.evaluate("window.carried"));
  assert.deepEqual([type, more], ["application/x-apc-agent", []]);
  return JSON.parse(json);
}

test("a newcomer connects an agent, drags its pet, pairs an app and points, while the checklist ticks", async (t) => {
  const { dock, context, page, mcpUrl } = await openDock(t);
  const ticked = (count) =>
    until(`${count} steps`, async () => (await page.locator("[part~=done-step]").count()) === count);
  await ticked(1);
  const { call } = await connectAgent(t, mcpUrl, { name: "claude-code" });
  await ticked(2);

  const app = await startScriptedApp(t);
  app.manifest = { name: "<b>Bank</b>" };
  const drop = await dragPet(page);
  assert.equal(
    (await postJson(`${drop.hub}/apc/connect`, { ...drop, app: { origin: app.origin } })).ok,
    true,
  );
  const request = page.locator("[part~=request]");
  assert.match(await request.innerText(), /^127\.0\.0\.1:\d+\s+Not verified\s+Calls itself “<b>Bank<\/b>”/);
  assert.equal(await request.locator("[part~=primary-button]").innerText(), "Deny");
  await assertAccessible(page);
  app.intercept = ({ url }) => (url.endsWith("/connect") ? new Response("Connect") : undefined);
  const [opened] = await Promise.all([context.waitForEvent("page"), button(page, "Connect anyway").click()]);
  await opened.waitForURL(/#apc_connect=/);
  assert.equal(await opened.evaluate("opener"), null);
  const body = {
    ...readConnectUrl(opened.url()),
    app: { name: "Bank", origin: app.origin },
    mcp_url: app.newMcpUrl(),
    pairing_code: CODE,
  };
  await opened.close();
  await postJson(`${dock.origin}/apc/pair`, body);

  const code = page.getByLabel("Pairing code");
  await code.fill("AAA-AAA");
  await code.press("Enter");
  await page.getByText("4 tries are left").waitFor();
  await code.fill("k7m-4p2");
  await button(page, "Pair").click();
  await ticked(3);
  app.pin("o_7");
  await call("get_current_view");
  // This app reports no changes, so the dock says how old its knowledge is.
  await page.getByText(/Points at order o_7 in \S+, as of/).waitFor();
  await ticked(4);

  await page.getByRole("button", { name: /^Unpair 127/ }).click();
  await button(page.getByRole("dialog"), "Unpair").click();
  await app.returned.find("the give-back", (url) => url === body.mcp_url);
  await button(page, "Start over").click();
  await button(page.getByRole("dialog"), "Start over").click();
  await page.locator("[part~=welcome]").waitFor();
  assert.equal((await postJson(mcpUrl, {})).http, 403);
  assert.deepEqual(
    page.errors.filter((error) => !/status of 400/.test(error)),
    [],
  );
});

test("on a phone an app is connected by its address, and the page outlives a restart of the hub", async (t) => {
  const { dock, page, owner, agent } = await openDock(t, PHONE);
  const app = await startScriptedApp(t);
  await pairScripted(owner, agent, app);
  const address = page.getByLabel("App address");
  await address.fill("two words");
  await address.press("Enter");
  await page.getByRole("alert").getByText("like shop.example").waitFor();
  await address.fill(` ${new URL(app.origin).host}/orders `);
  await address.press("Enter");
  await button(page, "Connect").waitFor();
  assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 375);
  await assertAccessible(page);

  await dock.close();
  await page.locator("[part~=notice]").waitFor();
  await startDock(t, { store: dock.store, port: new URL(dock.origin).port });
  await page.locator("[part~=notice]").waitFor({ state: "detached" });
  await button(page, "Deny").tap();
  await page.locator("[part~=request]").waitFor({ state: "detached" });
});

test("Float keeps a pet that can be dragged, and the page can be installed", async (t) => {
  const { context, page, owner, agent } = await openDock(t);
  const devtools = await context.newCDPSession(page);
  const { installabilityErrors } = await devtools.send("Page.getInstallabilityErrors");
  assert.deepEqual(
    installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"),
    [],
  );

  const [floating] = await Promise.all([context.waitForEvent("page"), button(page, "Float").click()]);
  await floating.getByText("Agent 1").waitFor();
  assert.equal((await floating.locator(".art").boundingBox()).width, 72);
  const app = await startScriptedApp(t);
  const drop = await dragPet(floating);
  assert.equal(drop.agent, agent);
  await postJson(`${drop.hub}/apc/connect`, { ...drop, app: { origin: app.origin } });
  await button(floating, "Deny").click();
  await until("the denial", async () => (await owner.state()).requests.length === 0);
  await Promise.all([floating.waitForEvent("close"), button(page, "Float").click()]);
});

test("no other server on this machine is sent the dock's cookie, not even one from an earlier release", async (t) => {
  const sent = [];
  const other = await listenFor(
    t,
    createServer(({ headers }, outgoing) => outgoing.end(`${sent.push(headers.cookie)}`)),
  );
  const { dock, context, page } = await openDock(t);
  const earlier = dockOwner(dock.origin);
  await earlier.addAgent();
  const [name, value] = earlier.cookie.split("=");
  const returning = await newPerson(t);
  await returning.addCookies([{ name, value, domain: "127.0.0.1", path: "/apc", httpOnly: true }]);
  const theirs = await openPage(returning, dock.origin);
  await theirs.locator("[part~=handle]").first().waitFor();

  for (const person of [context, returning]) {
    for (const path of ["/", "/apc/dock", "/apc/approvals", "/apc/own/", "/apc/own/none/dock"])
      await (await openPage(person, other + path)).close();
  }
  assert.deepEqual([...new Set(sent)], [undefined]);
  for (const each of [page, theirs]) {
    await each.reload();
    await each.locator("[part~=handle]").first().waitFor();
  }
  await (await openPage(await newPerson(t), `${dock.origin}/apc/approvals`)).getByText("sign in").waitFor();
});

test("a double click adds one agent, no address is lost, and two agents of one client are told apart", async (t) => {
  const { page, owner, mcpUrl } = await openDock(t);
  const addresses = async () =>
    (await page.locator("[part~=code-text]").allTextContents()).flatMap((text) => /http\S+/.exec(text) ?? []);
  await button(page, "Add an agent").dblclick({ delay: 100 });
  await until("two addresses", async () => (await addresses()).length === 2);
  assert.deepEqual([(await addresses())[0], (await owner.state()).agents.length], [mcpUrl, 2]);

  await connectAgent(t, mcpUrl, { name: "claude-code" });
  await page.reload();
  await button(page, "Get a new address").click();
  await button(page.getByRole("dialog"), "New address").click();
  await connectAgent(t, await until("the address", async () => (await addresses())[0]), {
    name: "claude-code",
  });
  const name = page.getByLabel("Name of claude-code (2)");
  await name.fill("\u200b\u3164");
  await name.press("Enter");
  await page.getByRole("alert").getByText("can be seen").waitFor();
  await until("the name to come back", async () => (await name.inputValue()) === "claude-code (2)");

  const app = await startScriptedApp(t);
  await owner.must("request-connect", { agent: (await owner.state()).agents[1].id, address: app.origin });
  await page.getByText("Pair this app with claude-code (2)?").waitFor();
});

test("of an app that reports no changes, the dock claims only a drop, and finds a revoke when it is looked at", async (t) => {
  const { dock, page, owner, agent } = await openDock(t);
  const app = await startScriptedApp(t);
  const { mcpUrl } = await pairScripted(owner, agent, app);
  await postJson(`${dock.origin}/apc/confirm`, { ...(await owner.drag(agent)), mcp_url: mcpUrl });
  await page.getByText(/^Dropped on \S+ at/).waitFor();
  assert.equal(await page.getByText("Has a pin to read").count(), 0);
  app.intercept = ({ url }) =>
    url === mcpUrl ? Response.json({ error: "revoked" }, { status: 403 }) : undefined;
  await page.evaluate(() => dispatchEvent(new Event("focus")));
  await page.getByText("Revoked in the app").waitFor();
  assert.equal(await page.getByText(/^Dropped on/).count(), 0);
});
