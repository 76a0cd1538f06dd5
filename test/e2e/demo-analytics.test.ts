import assert from "node:assert/strict";
import { text } from "node:stream/consumers";
import { after, test } from "node:test";
import { addAgent, badgeOf, carry, newPerson, openPage, PHONE, point } from "../support/browser.js";
import { idsOf, markedIds, readScreen, startDemos } from "../support/demos.js";
import { openSection } from "../support/notebook.js";
import { until } from "../support/until.js";

const { analytics } = await startDemos({ after }, "analytics");

const visit = async (t, hash = "", options = {}) =>
  openPage(
    await newPerson(t, { viewport: { width: 1360, height: 900 }, ...options }),
    `${analytics}/${hash}`,
  );
const keyed = (page, key) => page.locator(`[data-focus="${key}"]`);
const lostStep = (page) => page.locator('[data-focus-part="step:lost"]');
const drawnCount = async (bar) => Number(/\d+/.exec(await bar.locator("b").textContent())[0]);
const follow = (agent, focus) => agent.call(focus.next, focus.next_args);
const listedIds = async (page) => {
  await page.getByRole("heading", { name: "Customers" }).waitFor();
  return page
    .locator("tbody tr")
    .evaluateAll((rows) => rows.map((row) => row.dataset.focus.split(":")[1]).sort());
};

test("a pin on a row leads to the customer, and the view follows the person", async (t) => {
  const page = await visit(t);
  const agent = await addAgent(t, page);
  const row = page.locator("tbody tr").first();
  const name = await row.getByRole("link").textContent();
  const focus = await point(page, agent, row);
  assert.ok(!JSON.stringify(focus).includes(name));
  assert.equal((await follow(agent, focus)).name, name);
  await until(
    "a read badge",
    async () => (await badgeOf(page, agent).getAttribute("data-apc-badge")) === "read",
  );

  await row.getByRole("link").click();
  const view = await until("the new view", async () => {
    const { view } = await agent.call("get_current_view");
    return view.screen === "customer" && view;
  });
  assert.deepEqual([view.selection, view.next], [{ kind: "customer", id: focus.id }, "get_customer"]);
  assert.deepEqual(page.errors, []);
});

test("a pin on a bar leads to the very customers that it counts", async (t) => {
  const page = await visit(t, "#/?region=americas");
  const agent = await addAgent(t, page);
  const bar = keyed(page, "figure:new:2026-09");
  const figure = await follow(agent, await point(page, agent, bar));
  assert.deepEqual(
    [figure.region, figure.count, figure.trimmed],
    ["americas", await drawnCount(bar), undefined],
  );
  await bar.click();
  assert.ok(figure.count > 0);
  assert.deepEqual(figure.customer_ids, await listedIds(page));

  const { months, quarters } = await agent.call("get_overview");
  for (const { opening, lost, active, ...period } of [...months, ...quarters]) {
    assert.equal(opening + period.new - lost, active, period.period);
  }
});

test("whole charts and a customer's months can be read too", async (t) => {
  const page = await visit(t);
  const agent = await addAgent(t, page);
  for (const title of ["By month", "Customer bridge"]) {
    const answer = await follow(agent, await point(page, agent, page.getByRole("heading", { name: title })));
    assert.equal(answer.region, "all", JSON.stringify(answer));
  }
  await page.goto(`${analytics}/#/customers/cus_0042`);
  const bar = page.locator('[data-focus-part="usage:2026-03"]');
  const focus = await point(page, agent, bar);
  assert.equal((await follow(agent, focus)).usage["2026-03"], await drawnCount(bar));
  assert.equal((await agent.call("get_customer", { id: "cus_9999" })).error, "not_found");
});

test("an agent limited to one region gets trimmed answers that say so", async (t) => {
  const page = await visit(t);
  const agent = await addAgent(t, page, { scope: "europe" });
  const whole = await drawnCount(lostStep(page));
  const answer = await follow(agent, await point(page, agent, lostStep(page)));
  assert.equal(answer.trimmed, true);
  assert.ok(answer.count > 0 && answer.count < whole);

  await page.goto(`${analytics}/#/customers?figure=lost:2026-q4&region=europe`);
  assert.deepEqual(answer.customer_ids, await listedIds(page));

  await page.getByLabel("Region", { exact: true }).selectOption("apac");
  await page.getByRole("cell", { name: "Asia-Pacific" }).first().waitFor();
  const [id] = await listedIds(page);
  assert.ok((await agent.call("get_customer", { id })).isError);
  assert.ok((await agent.call("get_overview", { region: "apac" })).isError);
  const listed = await agent.call("list_customers", { ids: [id, answer.customer_ids[0]] });
  assert.deepEqual(
    [listed.total, listed.customers.map(({ region }) => region), listed.trimmed],
    [1, ["europe"], true],
  );
});

test("each screen's next gives what it shows", async (t) => {
  const page = await visit(t);
  const agent = await addAgent(t, page);
  const rows = () => markedIds(page.locator("tbody"), "customer");
  const numbers = async (selector) =>
    (await page.locator(selector).allTextContents()).map((text) => Number(/\d+/.exec(text)));
  async function open(path, screen, params = {}) {
    await page.goto(`${analytics}/#${path}?${new URLSearchParams(params)}`);
    const has = (view) => Object.entries(params).every(([name, value]) => view.params[name] === value);
    return readScreen(agent, (view) => view.screen === screen && has(view));
  }

  for (const params of [{}, { period: "2026-q1", metric: "lost", region: "europe" }]) {
    const told = await open("/", "overview", params);
    assert.deepEqual(
      told.tiles.map(({ count }) => count),
      await numbers(".tile strong"),
    );
    assert.deepEqual(
      told.by_month.map(({ count }) => count),
      await numbers("[data-focus^=chart] b"),
    );
    assert.deepEqual(Object.values(told.bridge), await numbers("section[data-focus^=bridge] b"));
    assert.deepEqual(idsOf(told.largest_at_risk), await rows());
    await page.getByRole("link", { name: `See all ${told.at_risk_count}`, exact: true }).waitFor();
  }
  for (const params of [
    {},
    { figure: "lost:2026-q4" },
    { figure: "new:2026-11", region: "apac" },
    { figure: "active:2026-q2", status: "at_risk", region: "europe" },
  ]) {
    const { customers, total } = await open("/customers", "customers", params);
    assert.deepEqual([idsOf(customers), total], [await rows(), (await rows()).length]);
    assert.ok(total > 0);
  }
  await page.getByRole("searchbox").fill("dental");
  const { context } = await readScreen(agent, ({ screen }) => screen === "customer_search");
  assert.deepEqual(idsOf(context.found_customers.value), await rows());

  const customer = await open("/customers/cus_0042", "customer");
  assert.deepEqual(
    [customer.name, Object.values(customer.usage), idsOf(customer.similar)],
    [await page.locator("h1").textContent(), await numbers(".chart b"), await rows()],
  );
  assert.equal(await open("/customers/cus_9999", "not_found"), null);
  assert.equal(await open("/revenue", "revenue"), null);
});

test("an agent limited to a region is told of the screen's filters only where it may see that region", async (t) => {
  const page = await visit(t, "#/customers?figure=lost:2026-q4&region=europe");
  const agent = await addAgent(t, page, { scope: "europe" });
  const { view } = await agent.call("get_current_view");
  assert.match(view.next_note, /limited/);
  assert.deepEqual(idsOf((await follow(agent, view)).customers).sort(), await listedIds(page));
  await page.getByLabel("Region", { exact: true }).selectOption("apac");
  assert.equal(await readScreen(agent, ({ screen }) => screen === "other_region"), null);
});

test("a read lights up only the bar of the region that was read", async (t) => {
  const page = await visit(t, "#/?region=americas");
  const agent = await addAgent(t, page);
  const bar = keyed(page, "figure:new:2026-11");
  const read = (period, region) => agent.call("get_figure", { metric: "new", period, region });
  await page.locator("apc-root").evaluate((root) => {
    root.style.setProperty("--apc-flash-duration", "600s");
    root.addEventListener("apc-presence", ({ detail }) => (window.presence = detail));
  });
  async function isLit(target) {
    const { x, y } = await target.boundingBox();
    const lit = await page
      .locator(".outline.flash")
      .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));
    return lit.some((box) => Math.hypot(box.x - x, box.y - y) < 10);
  }

  await point(page, agent, bar);
  await read("2026-03", "americas");
  await until("March to light up", () => isLit(keyed(page, "figure:new:2026-03")));
  for (const [period, region] of [["2026-11", "europe"], ["2026-11"], ["2026-10", "europe"]])
    await read(period, region);
  // The activity is drawn after the flashes are.
  const activity = await openSection(page, "Scout", "Activity");
  await activity.getByRole("button", { name: "New in Oct 2026, Europe" }).click();
  await activity.getByText("is not on this screen").waitFor();
  assert.deepEqual([await isLit(bar), await isLit(keyed(page, "figure:new:2026-10"))], [false, false]);
  assert.deepEqual(await page.evaluate(() => presence.targets[0]), { kind: "figure", id: "new:2026-10" });
  await read("2026-11", "americas");
  await until("November to light up", () => isLit(bar));
});

async function connectPanel(page) {
  await page.getByRole("button", { name: "Connect test client" }).click();
  await page.getByText("Connected, sees").waitFor();
  return page.locator("[data-apc-mark]:not([data-apc-badge]):visible").first();
}

const shownAnswer = async (page, tool) =>
  JSON.parse(await page.locator(`[data-tool=${tool}] pre`).first().textContent());

test("the side panel is an MCP client, and joins revenue that never leaves the browser", async (t) => {
  const page = await visit(t, "#/revenue");
  const sent = [];
  page.on(
    "request",
    (request) => request.url().startsWith("http") && sent.push(request.url(), request.postData()),
  );
  page.on("websocket", (socket) => socket.on("framesent", ({ payload }) => sent.push(payload)));
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByText("Download revenue file").click(),
  ]);
  const [header, ...lines] = (await text(await download.createReadStream())).trim().split("\n");
  assert.equal(header, "customer_id,monthly_revenue_usd");
  const revenue = Object.fromEntries(lines.map((line) => line.split(",")));

  await page.getByRole("link", { name: "Overview" }).click();
  await carry(page, await connectPanel(page), lostStep(page));
  await page.mouse.up();
  assert.equal((await shownAnswer(page, "wait_for_focus")).focus.part, "step:lost");
  const { customer_ids: ids } = await shownAnswer(page, "get_bridge");
  assert.equal(ids.length, await drawnCount(lostStep(page)));
  const total = ids.reduce((sum, id) => sum + Number(revenue[id]), 0);
  assert.equal(await page.locator(".join strong").textContent(), `$${total.toLocaleString("en-US")} a month`);

  const traffic = sent.join("\n");
  assert.match(traffic, /"tools\/call"/);
  assert.doesNotMatch(traffic, /cus_\d|revenue_usd/);
  assert.deepEqual(page.errors, []);
});

test("the side panel outlives a reload, and notices a revoke", async (t) => {
  const page = await visit(t);
  const mark = await connectPanel(page);
  await page.reload();
  await page.getByText("Connected, sees").waitFor();
  await carry(page, mark, keyed(page, "figure:lost:2026-q4"));
  await page.mouse.up();
  assert.equal((await shownAnswer(page, "get_figure")).metric, "lost");

  await page.locator("apc-root").evaluate((root) => root.revoke(root.agents[0].grants[0].id));
  await page.getByText("The test client was revoked.").waitFor();
  await connectPanel(page);
  await page.getByRole("button", { name: "Disconnect" }).click();
  await mark.waitFor({ state: "detached" });
});

test("on a phone, two taps pin a link without following it", async (t) => {
  const page = await visit(t, "", PHONE);
  await page.getByRole("button", { name: "Show" }).tap();
  await page.getByLabel("What it may see").selectOption("europe");
  await (await connectPanel(page)).tap();
  const box = await keyed(page, "figure:active:2026-q4").boundingBox();
  await page.touchscreen.tap(box.x + 20, box.y + 20);
  assert.equal((await shownAnswer(page, "get_figure")).trimmed, true);
  await page.getByText("Trimmed", { exact: true }).waitFor();
  assert.equal(await page.locator("h1").textContent(), "Overview");
});
