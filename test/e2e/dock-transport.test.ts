import assert from "node:assert/strict";
import { test } from "node:test";
import { SignJWT } from "jose";
import { memoryStore } from "../../src/stores/memory.js";
import {
  newPerson,
  nextFocus,
  openPage,
  pageOf,
  PHONE,
  point,
  addAgent,
  TABLE,
  revokeInMenu,
} from "../support/browser.js";
import { serveSite, startCommand } from "../support/command.js";
import { startDock } from "../support/dock.js";
import { dragPet, pageTools, servePlainFiles, typePageCode } from "../support/dock-page.js";
import { tempFolder } from "../support/files.js";
import { connectAgent } from "../support/mcp.js";
import { flip, notebook, openSection, POLICY } from "../support/notebook.js";
import { until } from "../support/until.js";

const settings = (dock, policy = POLICY) => `data-dock="${dock}" data-policy='${JSON.stringify(policy)}'`;

/** A person at their own dock, whose one agent is connected. */
const atDock = async (t, options = {}) => connectAt(t, await startDock(t), await newPerson(t, options));

async function connectAt(t, dock, context) {
  const dockPage = await openPage(context, dock.origin);
  await dockPage.getByRole("button", { name: "Add an agent" }).click();
  const line = await dockPage.locator("[part~=code-text]").first().textContent();
  const agent = await connectAgent(t, /http:[^\s'"]+/.exec(line)[0], { name: "Scout" });
  return { dock, context, dockPage, agent };
}

async function openPanel(context, url) {
  const page = await openPage(context, url);
  await page.getByRole("button", { name: "Add agent" }).click();
  return page;
}

test("a pet dragged onto a page from a plain file server pins, reads and acts, within the gate and the switches", async (t) => {
  const { dock, context, dockPage, agent } = await atDock(t);
  const pages = { "/": notebook(settings(dock.origin)) };
  const site = await servePlainFiles(t, pages);
  const tool = pageTools(agent, site);
  const page = await context.newPage();
  const sentToDock = [];
  page.on("request", (request) => request.url().startsWith(dock.origin) && sentToDock.push(request.url()));
  await page.goto(site);
  await page.getByRole("button", { name: "Add agent" }).waitFor();
  assert.deepEqual(sentToDock, []);

  await dragPet(dockPage, page, page.locator("#home"));
  const card = dockPage.locator("[part~=request]");
  await card.getByText("Not verified").waitFor();
  await card.getByText("Nobody has checked this app").waitFor();
  assert.deepEqual(await card.locator("[part~=rule]").allTextContents(), [
    "Changes things without asking you: rename, slow, suggest",
    "Reads without asking you: legacy, search",
    "Waits for your approval: any other action",
  ]);
  // The wait begins first, so it must outlast the moment in which the page is paired and not yet connected.
  const [focus] = await Promise.all([nextFocus(agent), typePageCode(dockPage, page)]);
  assert.deepEqual([focus.id, focus.untrusted], ["home_1", true]);
  assert.equal((await agent.call(focus.next, focus.next_args)).result.data, "Boiler code");

  // The pairing outlasts the page, and a later drop needs no code.
  await page.reload();
  await page.locator("[part=agent-name]", { hasText: "Scout" }).waitFor();
  await dragPet(dockPage, page, page.locator("#task"));
  assert.equal((await nextFocus(agent)).id, "work_2");

  const rename = () => tool("call_action", { name: "rename", args: { id: "work_1", title: "New" } });
  assert.equal((await rename()).status, "done");
  const wipe = () => tool("call_action", { name: "wipe", args: {}, wait_s: 1 });
  const held = await wipe();
  assert.deepEqual([held.status, await page.evaluate(() => window.wiped)], ["awaiting_approval", undefined]);
  const href = await page.locator("[part~=approval-link]").first().getAttribute("href");
  assert.equal(new URL(href).origin, dock.origin);
  const stranger = await (await newPerson(t)).newPage();
  assert.equal((await stranger.goto(href)).status(), 401);
  const approvals = await openPage(context, href);
  await approvals.getByRole("button", { name: /^Approve/ }).click();
  await until(
    "the result",
    async () => (await tool("get_call_result", { call_id: held.call_id })).status === "done",
  );
  assert.equal(await page.evaluate(() => window.wiped), 1);

  pages["/"] = notebook(settings(dock.origin, { tools: { ...POLICY.tools, wipe: "write" } }));
  await page.reload();
  await card.getByText("Changes things without asking you: rename, slow, suggest, wipe").waitFor();
  const riskOfWipe = async () =>
    (await tool("list_actions")).actions.find(({ name }) => name === "wipe").risk;
  assert.equal(await until("the page's actions", riskOfWipe), "destructive");
  await dockPage.bringToFront();
  await card.getByRole("button", { name: "Accept" }).click();
  await card.waitFor({ state: "detached" });
  assert.equal(await riskOfWipe(), "write");

  await page.bringToFront();
  await flip(await openSection(page, "Scout", "Permissions"), "Writing", false);
  assert.equal((await rename()).error, "permission_denied");
  await revokeInMenu(page);
  await dockPage.getByText("Revoked in the app").waitFor();
  assert.equal((await rename()).error, "revoked");
  await until("the token to go", () => page.evaluate(() => !localStorage.getItem("apc:dock")));
  assert.deepEqual(dockPage.errors, []);
});

test("a keyboard pairs without a drag, and a finger pins", async (t) => {
  const { dock, context, agent } = await atDock(t, PHONE);
  const body = `<apc-root dock="${dock.origin}" bar>${TABLE}</apc-root>`;
  const page = await openPanel(context, await servePlainFiles(t, { "/": pageOf(body) }));
  await page.getByRole("button", { name: "Use my dock" }).press("Enter");
  await page.locator("button:focus", { hasText: "Choose an agent in your dock" }).waitFor();
  const [dockPage] = await Promise.all([context.waitForEvent("page"), page.keyboard.press("Enter")]);
  await page.reload();
  await until("the page to listen again", () => page.evaluate(() => !!customElements.get("apc-handoff")));
  await dockPage.locator("[part~=request]").getByRole("button", { name: "Scout" }).press("Enter");
  await typePageCode(dockPage, page);

  await page.locator("[data-apc-mark]:visible").last().tap();
  await page.locator("#b").tap();
  const focus = await nextFocus(agent);
  const { result } = await agent.call(focus.next, focus.next_args);
  assert.deepEqual([result.data, page.errors], [{ Customer: "Juniper Dental", Seats: "8" }, []]);
});

test("a root with a server and a dock serves an agent of each, and its page is sent neither's cookie", async (t) => {
  const { dock, context, dockPage, agent: docked } = await atDock(t);
  const body = `<apc-root server dock="${dock.origin}" bar>${TABLE}</apc-root>`;
  const { origin } = await serveSite(t, { "index.html": pageOf(body) });
  const page = await openPage(context, origin);
  const direct = await addAgent(t, page, { name: "Ledger" });
  await dragPet(dockPage, page, page.locator("#b"));
  await typePageCode(dockPage, page);
  assert.equal((await point(page, direct, page.locator("#a"))).id, "cus_1");

  const sent = await (await page.reload()).request().allHeaders();
  assert.deepEqual([sent.cookie, (await context.cookies()).length], [undefined, 2]);
  await page.locator("[data-apc-badge]:visible").nth(1).waitFor();
  const focus = await nextFocus(docked);
  assert.equal((await docked.call(focus.next, focus.next_args)).result.data.Customer, "Juniper Dental");
  assert.equal((await direct.read()).data.Customer, "Harbour Freightways");

  await page.locator("apc-root").evaluate((root, id) => root.revoke(id), direct.grantId);
  await dragPet(dockPage, page, page.locator("#a"));
  assert.deepEqual([(await nextFocus(docked)).id, page.errors], ["cus_1", []]);
});

test("apc dock takes its owners from JWTs, and holds pages to its own policy", async (t) => {
  const secret = "s".repeat(32);
  const cwd = tempFolder({
    secret,
    "policy.json": '{ "unknownTool": "read", "tools": { "rename": "destructive" } }',
  });
  const flags = "--port 0 --data data --jwt-secret-file secret --token-url /login/token --policy policy.json";
  const { output } = startCommand(t, ["dock", ...flags.split(" ")], { cwd });
  const origin = await until("the dock to start", () => /http\S+(?=\n)/.exec(output.stdout)?.[0], 90_000);
  async function signedIn(user) {
    const context = await newPerson(t);
    const claims = new SignJWT({ sub: user, aud: "apc" }).setProtectedHeader({ alg: "HS256" });
    const body = await claims.setExpirationTime("10m").sign(Buffer.from(secret));
    await context.route(`${origin}/login/token`, (route) => route.fulfill({ body }));
    return context;
  }
  await (await openPage(await newPerson(t), origin)).getByText("Sign in").waitFor();
  const { context, dockPage, agent } = await connectAt(t, { origin }, await signedIn("u1"));
  await (await openPage(await signedIn("u1"), origin)).locator("[part~=agent]").waitFor();
  const stranger = await openPage(await signedIn("u2"), origin);
  await stranger.locator("[part~=welcome]").waitFor();

  const site = await servePlainFiles(t, { "/": notebook(settings(origin)) });
  const page = await openPage(context, site);
  await page.getByRole("button", { name: "Add agent" }).waitFor();
  await dragPet(dockPage, page, page.locator("#home"));
  await typePageCode(dockPage, page);
  const tool = pageTools(agent, site);
  const held = await tool("call_action", { name: "rename", args: { id: "work_1", title: "New" }, wait_s: 1 });
  assert.equal(held.status, "awaiting_approval");
  const href = await page.locator("[part~=approval-link]").first().getAttribute("href");
  await (await openPage(context, href)).getByRole("button", { name: /^Approve/ }).click();
  await page.waitForFunction(() => window.items[0].title === "New");
});

test("a bare script tag on a file server offers the dock, and contacts nobody", async (t) => {
  const site = await servePlainFiles(t, { "/": pageOf(TABLE) });
  const context = await newPerson(t);
  const elsewhere = [];
  await context.route(
    (url) => url.origin !== site,
    (route) => (elsewhere.push(route.request().url()), route.abort()),
  );
  const page = await openPanel(context, site);
  await page.getByRole("button", { name: "Use my dock" }).waitFor();
  assert.deepEqual([await page.locator("apc-direct-agents form").count(), elsewhere], [0, []]);
});

test("the panel says what to do when the dock is forbidden, or not running", async (t) => {
  const dock = await startDock(t);
  const context = await newPerson(t);
  const pages = { "/": notebook(settings(dock.origin)) };
  const expectAdvice = async (site, advice) => {
    const page = await openPanel(context, site);
    await page.getByRole("button", { name: "Use my dock" }).click();
    await page.getByRole("alert").filter({ hasText: advice }).waitFor();
  };
  await expectAdvice(
    await servePlainFiles(t, pages, { "content-security-policy": "connect-src 'self'" }),
    "connect-src",
  );
  const site = await servePlainFiles(t, pages);
  // It keeps its port, so that nothing else can be listening there.
  dock.server.closeAllConnections();
  dock.server.on("connection", (socket) => socket.destroy());
  await expectAdvice(site, "apc dock");
  // Granting none denies them all.
  await context.grantPermissions([], { origin: site });
  await expectAdvice(site, "local network");
});

test("a page keeps its code and its pin through a reload, and counts as open through a restart of the dock", async (t) => {
  const { dock, context, dockPage, agent } = await atDock(t);
  const site = await servePlainFiles(t, { "/": notebook(settings(dock.origin)) });
  const page = await openPage(context, site);
  await page.getByRole("button", { name: "Add agent" }).waitFor();
  await dragPet(dockPage, page, page.locator("#home"));
  await page.getByRole("button", { name: "Cancel" }).click();
  await dockPage.getByText("it was cancelled there").waitFor();
  await page.getByRole("button", { name: "Done" }).click();

  await dragPet(dockPage, page, page.locator("#home"));
  await page.locator("apc-handoff [part~=code-text]").waitFor();
  await page.reload();
  await typePageCode(dockPage, page);
  await dockPage.getByText("Has a pin to read").waitFor();
  const focus = await nextFocus(agent);
  assert.equal(focus.id, "home_1");
  await dockPage.getByLabel("Name of Scout").fill("Ranger");
  await dockPage.keyboard.press("Enter");
  await page.locator("[part=agent-name]", { hasText: "Ranger" }).waitFor();

  // The page's next try is held back, as a long outage would do.
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route(`${dock.origin}/apc/session`, async (route) => route.continue(await held));
  await dock.close();
  await startDock(t, {
    store: { ...dock.store, leases: memoryStore().leases },
    port: new URL(dock.origin).port,
  });
  // Its first request may meet a connection that the restart has closed.
  await until("the dock", () => agent.client.ping());
  const reading = agent.call(focus.next, focus.next_args);
  const waited = await agent.call("wait_for_focus", { timeout_s: 1 });
  assert.deepEqual([waited.timed_out, waited.page_open], [true, undefined]);
  release();
  assert.equal((await reading).result.data, "Boiler code");

  await dockPage.getByText(/^Points at note home_1/).waitFor();
  await page.locator("apc-root").evaluate((root) => root.unpin(root.agents[0].grants[0].id));
  await dockPage.getByText(/^Points at/).waitFor({ state: "detached" });
});
