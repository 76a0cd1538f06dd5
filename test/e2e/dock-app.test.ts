// A person pairs a dock's agent with apps, in a real browser.
import assert from "node:assert/strict";
import { createServer } from "node:http";
import { test } from "node:test";
import * as z from "zod/mini";
import { createNodeApc } from "../../src/server/node/index.js";
import { memoryStore } from "../../src/stores/memory.js";
import { listenFor } from "../support/app-server.js";
import { addAgent, newPerson, openPage, pageOf, SCRIPT, TABLE, revokeInMenu } from "../support/browser.js";
import { serveSite } from "../support/command.js";
import {
  allowInBrowser,
  dragDataOf,
  dragOver,
  dropFromDock,
  openDockAs,
  pickUp,
} from "../support/dock-app.js";
import { appIdOf, dockOwner, startDock } from "../support/dock.js";
import { manualClock } from "../support/manual-clock.js";
import { connectAgent } from "../support/mcp.js";
import { flip } from "../support/notebook.js";
import { until } from "../support/until.js";

const note = (page, text) => page.locator("[part~=note]").getByText(text).waitFor();
const heading = (page, name) => page.getByRole("heading", { name, exact: true }).waitFor();

async function setUp(t, dockOptions = {}) {
  const dock = await startDock(t, dockOptions);
  const owner = dockOwner(dock.origin);
  const { agent, mcpUrl } = await owner.addAgent("Scout");
  const drag = async () => dragDataOf(await owner.drag(agent));
  return { dock, owner, agent, mcpUrl, drag, context: await newPerson(t) };
}

/** An embedded app whose every other path is one page. */
async function serveApp(t, options, head = SCRIPT, server = createServer()) {
  const apc = await createNodeApc({ name: "Ledger", store: memoryStore(), log() {}, ...options });
  server.on("request", (incoming, outgoing) =>
    apc.handle(incoming, outgoing, () =>
      outgoing.writeHead(200, { "content-type": "text/html" }).end(pageOf(TABLE, head)),
    ),
  );
  apc.attach(server);
  t.after(() => apc.close());
  return server.listening || listenFor(t, server);
}

test("a first drop pairs and pins, through a restart of the app; a later drop pins at once", async (t) => {
  const { dock, owner, agent, mcpUrl, drag, context } = await setUp(t);
  const site = await serveSite(t, { "index.html": pageOf(TABLE) }, ["--dock", dock.origin]);
  const page = await context.newPage();
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route(/docking-/, async (route) => route.continue(await held));
  await page.goto(site.origin);
  await page.getByRole("button", { name: /add/i }).waitFor();

  // The drop is over before the code that takes it has loaded.
  await dropFromDock(page, page.locator("#a"), await drag());
  release();
  await note(page, /Confirm in your dock/);
  await page.getByRole("button", { name: "Dismiss" }).click();

  const url = await owner.approve(agent, site.origin);
  const consent = await openPage(context, url);
  await consent.getByText(new URL(dock.origin).host).waitFor();
  assert.equal(consent.url(), `${site.origin}/apc/pairing`);
  const code = await allowInBrowser(consent);
  assert.match(code, /^\w{3}-\w{3}$/);

  await site.stop();
  await site.start();
  await consent.reload();
  await consent.getByText(code).waitFor();
  assert.equal((await owner.typeCode(agent, site.origin, code)).ok, true);
  await heading(consent, "Paired");

  const { call } = await connectAgent(t, mcpUrl);
  await page.locator("[data-apc-badge]").waitFor();
  assert.equal((await call("get_current_view")).focus.id, "cus_1");

  const drop = await dragOver(page, page.locator("#b"), await drag());
  await page.locator("[part~=outline-label]").getByText("customer cus_2").waitFor();
  await drop();
  const { focus } = await until("the second pin", async () => {
    const seen = await call("get_current_view");
    return seen.focus?.id === "cus_2" && seen;
  });
  assert.match(JSON.stringify(await call(focus.next, focus.next_args)), /Juniper Dental/);
  await page.locator("[part~=outline-label]").waitFor({ state: "detached" });

  await page
    .getByRole("button", { name: /^Scout/ })
    .last()
    .click();
  await page.getByText(`Dock (${new URL(dock.origin).host})`).waitFor();
  await revokeInMenu(page);
  await page.locator("[data-apc-badge]").waitFor({ state: "detached" });
  assert.equal((await call("get_current_view")).focus, null);
  assert.deepEqual(consent.errors, []);
});

test("real drags from the dock pair one agent with two apps", async (t) => {
  const { dock, owner, mcpUrl, context } = await setUp(t);
  const { call } = await connectAgent(t, mcpUrl);
  const dockPage = await openDockAs(context, owner);

  for (const [row, id, text] of [
    ["#a", "cus_1", /Harbour Freightways/],
    ["#b", "cus_2", /Juniper Dental/],
  ]) {
    const origin = await serveApp(t, { docks: [dock.origin] });
    const page = await openPage(context, origin);
    await page.getByRole("button", { name: /add/i }).waitFor();
    await dropFromDock(
      page,
      page.locator(row),
      await pickUp(dockPage, dockPage.locator("[part~=handle]").first()),
    );
    const opening = context.waitForEvent("page");
    await dockPage.getByRole("button", { name: "Connect anyway" }).click();
    const consent = await opening;
    await dockPage.getByRole("textbox", { name: "Pairing code" }).fill(await allowInBrowser(consent));
    await dockPage.getByRole("button", { name: "Pair", exact: true }).click();
    await heading(consent, "Paired");
    await consent.close();
    await page.locator("[data-apc-badge]").waitFor();
    const { focus } = await call("get_current_view");
    assert.deepEqual([focus.id, focus.app.origin], [id, origin]);
    assert.match(JSON.stringify(await call(focus.next, focus.next_args)), text);
  }
});

test("one client on both paths becomes one agent in the bar, until Unlink", async (t) => {
  const server = createServer();
  const origin = await listenFor(t, server);
  const { dock, owner, agent, mcpUrl, context } = await setUp(t, { verified: [origin] });
  await serveApp(t, { docks: [dock.origin] }, SCRIPT, server);
  const hub = await connectAgent(t, mcpUrl);
  const page = await openPage(context, await owner.connect(agent, origin));
  await owner.typeCode(agent, origin, await allowInBrowser(page));
  await page.getByRole("button", { name: "Done" }).click();
  await page.waitForURL(`${origin}/`);

  const direct = await addAgent(t, page, { name: "Coder" });
  const { code } = (await direct.call("get_current_view")).apc_link;
  assert.equal((await hub.call(`${appIdOf({ origin })}__apc_link`, { code })).linked, true);
  const agents = page.locator("[part~=agent-button]");
  await until("one agent", async () => (await agents.count()) === 1);
  await agents.click();
  await page.getByText(/^Direct, Dock/).waitFor();
  await page.getByRole("button", { name: "Unlink" }).click();
  await until("two agents", async () => (await agents.count()) === 2);
});

test("with a token login the pairing goes on in the app; a second drop shows the same code; Cancel ends it", async (t) => {
  const { dock, owner, agent, drag, context } = await setUp(t);
  const origin = await serveApp(
    t,
    {
      docks: [dock.origin],
      owner: (request) => request.headers.get("authorization")?.slice("Bearer ".length),
      accountName: (id) => `${id}@ledger.example`,
    },
    SCRIPT.replace("src=", 'data-token="billing" src='),
  );
  const url = await owner.connect(agent, origin);
  const page = await openPage(context, url);
  await page.getByRole("link", { name: "Open the app" }).click();
  await page.getByText("billing@ledger.example").waitFor();
  const code = await allowInBrowser(page);

  const other = await openPage(context, origin);
  await other.locator("[data-apc-mark]").waitFor();
  await dropFromDock(other, other.locator("#b"), await drag());
  await other.getByText(code).waitFor();
  await other.locator("[data-apc-badge]").waitFor();
  await other.getByRole("button", { name: "Cancel" }).click();
  await heading(page, "Not paired");
  await page.getByRole("button", { name: "Done" }).click();
  await page.locator("apc-handoff").waitFor({ state: "detached" });

  // The link has been used.
  await page.goto(url);
  await page.getByRole("link", { name: "Open the app" }).click();
  await page.getByRole("button", { name: "Allow" }).click();
  await note(page, /This link expired/);
  assert.deepEqual([...page.errors, ...other.errors], []);
});

test("a drop that cannot pair is answered", async (t) => {
  const { dock, drag, context } = await setUp(t);
  const dropOn = async (page, data) => {
    await page.getByRole("button", { name: /add/i }).waitFor();
    await dropFromDock(page, page.locator("#a"), data);
  };

  const page = await openPage(context, await serveApp(t, {}));
  await dropOn(page, dragDataOf("{"));
  await note(page, /could not be read/);
  await dropOn(page, await drag());
  await note(page, /connects agents directly/);
  await page.getByRole("link", { name: "Connect an agent" }).click();
  await page.locator("apc-direct-agents").getByRole("textbox").waitFor();

  await page.goto(await serveApp(t, { docks: ["https://dock.example"] }));
  await dropOn(page, await drag());
  await note(page, /It pairs with: dock.example/);

  // The browser's requests for a deployed app are answered by a local one.
  const deployed = "https://ledger.example";
  const local = await serveApp(t, { docks: ["https://dock.example"], origin: deployed });
  await page.route(`${deployed}/**`, async (route) =>
    route.fulfill({ response: await route.fetch({ url: route.request().url().replace(deployed, local) }) }),
  );
  await page.goto(deployed);
  await dropOn(page, await drag());
  await note(page, /runs on your own computer/);

  await page.goto(`${await serveApp(t, { docks: [dock.origin] })}/apc/pairing`);
  await note(page, /This link expired/);
  assert.deepEqual(page.errors, []);
});

const button = (scope, name) => scope.getByRole("button", { name, exact: true });

/** A person with their dock's page and an app's page open. */
async function atBoth(t, { dockOptions = {}, app = {}, head = SCRIPT } = {}) {
  const scene = await setUp(t, dockOptions);
  const { dock, owner, context, drag } = scene;
  const origin = await serveApp(t, { docks: [dock.origin], ...app }, head);
  const dockPage = await openDockAs(context, owner);
  const page = await openPage(context, origin);
  await button(page, "Add agent").waitFor();
  const drop = async (target) => dropFromDock(page, page.locator(target), await drag());
  /** Gives the tab that the dock opens. */
  const approve = async () =>
    (
      await Promise.all([
        context.waitForEvent("page"),
        dockPage.getByRole("button", { name: /^Connect( anyway)?$/ }).click(),
      ])
    )[0];
  const typeCode = async (code) => {
    await dockPage.locator("input.pairing-code:focus").fill(code);
    await dockPage.keyboard.press("Enter");
  };
  return { ...scene, origin, dockPage, page, drop, approve, typeCode };
}

test("a Deny or a Cancel in any window ends the asking in the others", async (t) => {
  const { dockPage, page, drop, approve } = await atBoth(t);
  const request = dockPage.locator("[part~=request]");
  const cancelledInApp = async () => {
    await dockPage.getByText(/was not paired with Scout: it was cancelled there/).waitFor();
    assert.equal(await request.count(), 0);
    await button(dockPage, "Dismiss").click();
    await dockPage.locator("[part~=ending]").waitFor({ state: "detached" });
  };

  await drop("#a");
  await button(request, "Deny").click();
  await note(page, /denied in your dock/);

  await drop("#a");
  await button(page, "Cancel the request").click();
  await cancelledInApp();

  await drop("#a");
  let consent = await approve();
  await note(page, /Allow the agent in the tab/);
  await button(consent, "Deny").click();
  await note(page, /given up/);
  await cancelledInApp();

  await drop("#a");
  consent = await approve();
  await button(consent, "Allow").waitFor();
  await button(request, "Cancel").click();
  await note(consent, /Nothing was paired/);
  await note(page, /denied in your dock/);

  await drop("#a");
  consent = await approve();
  // Its second click would land on the code's Cancel.
  await button(consent, "Allow").dblclick();
  await dockPage.getByLabel("Pairing code").waitFor();
  await button(consent, "Cancel").click();
  await cancelledInApp();

  await drop("#a");
  consent = await approve();
  await allowInBrowser(consent);
  await button(request, "Deny").click();
  await heading(consent, "Not paired");
  assert.deepEqual([...page.errors, ...dockPage.errors], []);
});

test("a request and a code that run out say so in both windows", async (t) => {
  const clock = manualClock();
  const { dockPage, page, drop, approve } = await atBoth(t, { dockOptions: { clock } });
  const ranOut = dockPage.getByText(/was not paired with Scout: the time ran out/);
  await drop("#a");
  await button(dockPage, "Deny").waitFor();
  await clock.advance(121_000);
  await note(page, /ran out of time/);
  await dockPage.reload();
  await ranOut.waitFor();

  await drop("#a");
  await ranOut.waitFor({ state: "detached" });
  const consent = await approve();
  await allowInBrowser(consent);
  await dockPage.getByLabel("Pairing code").waitFor();
  await consent.evaluate(() => {
    const { now } = Date;
    Date.now = () => now() + 120_000;
  });
  await clock.advance(121_000);
  await ranOut.waitFor();
  await button(consent, "Done").waitFor();
  await heading(consent, "The code has expired");
});

test("a reload or another screen during the pairing keeps the pin", async (t) => {
  const changes = {
    reload: (page) => page.reload(),
    link: (page) => page.goto(new URL("/invoices", page.url()).href),
    route: (page) =>
      page.evaluate(
        () => (history.pushState(null, "", "/invoices"), document.querySelector("table").remove()),
      ),
    remount: (page) => page.locator("apc-root").evaluate((root) => root.parentNode.append(root)),
  };
  for (const [name, change] of Object.entries(changes)) {
    await t.test(name, async (t) => {
      const { origin, mcpUrl, page, drop, approve, typeCode } = await atBoth(t);
      await drop("#b");
      await note(page, /Confirm in your dock/);
      await change(page);
      await note(page, /Confirm in your dock/);
      const consent = await approve();
      await typeCode(await allowInBrowser(consent));
      await heading(consent, "Paired");
      await consent.close();
      const { call } = await connectAgent(t, mcpUrl);
      const { focus } = await call("wait_for_focus", { timeout_s: 50 });
      assert.deepEqual([focus.id, focus.app_url], ["cus_2", `${origin}/`]);
      const { result } = await call(focus.next, focus.next_args);
      assert.deepEqual(
        [result.data.Customer, !!result.held],
        ["Juniper Dental", name === "link" || name === "route"],
      );
      assert.deepEqual(
        [await page.evaluate(() => sessionStorage["apc-connect"]), page.errors],
        [undefined, []],
      );
    });
  }
});

test("the consent narrows the agent, the dock shows its pin as it is, and a rename reaches the app", async (t) => {
  const tools = [
    {
      name: "refund",
      title: "Refund an order",
      description: "Refunds.",
      risk: "write",
      input: z.object({}),
      run: () => ({}),
    },
  ];
  const { origin, mcpUrl, dockPage, page, drop, approve, typeCode } = await atBoth(t, {
    app: { tools, owner: "browser" },
  });
  const { call } = await connectAgent(t, mcpUrl);
  const status = () => dockPage.locator("[part~=status]").allInnerTexts();
  const shows = (...lines) =>
    until(
      `the dock to show ${lines}`,
      async () => (await status()).join("|").replace(/ in 127\S+/, "") === lines.join("|"),
    );
  const root = page.locator("apc-root");

  await drop("#a");
  const consent = await approve();
  await consent.getByText("Without asking you: Refund an order").waitFor();
  await flip(consent, "Change things", false);
  await typeCode(await allowInBrowser(consent));
  await shows("Has a pin to read", "Points at customer cus_1");
  // The dock's look is not the agent's.
  await page.getByText("Pinned, unread").waitFor();
  const grantId = await root.evaluate(({ agents }) => agents[0].grants[0].id);

  await root.evaluate((root, id) => root.unpin(id), grantId);
  await shows("Ready");
  await dropFromDock(
    page,
    page.locator("th").first(),
    await pickUp(dockPage, dockPage.locator("[part~=handle]")),
  );
  await note(page, /Drop it on something that can be pointed at/);
  await dockPage.reload();
  await shows("Ready");

  await root.evaluate(
    (root, id) =>
      root.pin(
        id,
        ["cus_1", "cus_2"].map((id) => ({ kind: "customer", id })),
      ),
    grantId,
  );
  await shows("Has a pin to read", "Points at 2 things");
  await call("get_current_view");
  await shows("Ready", "Points at 2 things");
  assert.equal((await call(`${appIdOf({ origin })}__refund`)).result.error, "permission_denied");

  await dockPage.getByLabel("Name of Scout").fill("Ranger");
  await dockPage.keyboard.press("Enter");
  await page.locator("[part=agent-name]", { hasText: "Ranger" }).waitFor();

  await root.evaluate((root, id) => root.revoke(id), grantId);
  await dockPage.getByText("Revoked in the app").waitFor();
  await shows("Ready");
});
