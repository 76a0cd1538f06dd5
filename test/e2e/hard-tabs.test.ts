// The script in tabs that navigate, lose their socket, are duplicated or go to sleep.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  addAgent,
  badgeOf,
  hostSite,
  launchBrowser,
  markOf,
  newPerson,
  openPage,
  pageOf,
  point,
  startSite,
  TABLE,
} from "../support/browser.js";
import { connectAgent } from "../support/mcp.js";
import { until } from "../support/until.js";

const HARBOUR = { Customer: "Harbour Freightways", Seats: "25" };
const FILES = {
  "apc.policy.json": '{ "unknownTool": "read" }',
  "index.html": pageOf(`${TABLE}<a href="/away.html">Away</a><div style="height:3000px"></div>`),
  "away.html": pageOf("No script here", ""),
};

const server = await hostSite({ after }, FILES);

async function visit(t, path = "", context = undefined) {
  const page = await openPage(context ?? (await newPerson(t)), `${server.origin}/${path}`);
  return { page, agent: await addAgent(t, page) };
}

const viewOf = async (agent) => (await agent.call("get_current_view")).view;

/** Collects the reports that the page sends on sockets that open from now on. */
function reportsOf(page) {
  const reports = [];
  const hear = ({ payload }) => JSON.parse(payload).type === "report" && reports.push(JSON.parse(payload));
  page.on("websocket", (socket) => socket.on("framesent", hear));
  return reports;
}

for (const hasNavigationApi of [true, false]) {
  test(`each change of address is reported once, ${hasNavigationApi ? "with" : "without"} the Navigation API`, async (t) => {
    const context = await newPerson(t);
    if (!hasNavigationApi) await context.addInitScript(() => (window.navigation = undefined));
    const page = await openPage(context, server.origin);
    const reports = reportsOf(page);
    const agent = await addAgent(t, page);
    await until("the first report", () => reports.length > 0);
    const start = reports.length;
    const STEPS = [
      ["history.pushState(null, '', '/orders?token=s3cret')", "/orders"],
      ["history.replaceState(null, '', '/users/ada@example.com')", "/users/*"],
      ["location.hash = '#/inbox?q=salary'", "/users/*#/inbox"],
      ["history.back()", "/users/*"],
      ["history.pushState(null, '', '/done#access_token=s3cret')", "/done"],
    ];
    for (const [step, screen] of STEPS) {
      await page.evaluate(step);
      await until(
        screen,
        async () => reports.at(-1).view.screen === screen && (await viewOf(agent)).screen === screen,
      );
    }
    assert.deepEqual(
      reports.slice(start).map(({ view }) => view.app_url),
      STEPS.map(([, screen]) => server.origin + screen),
    );
  });
}

test("a page that comes back from the page cache reconnects and reports again", async (t) => {
  const browser = await launchBrowser({ ignoreDefaultArgs: ["--disable-back-forward-cache"] });
  t.after(() => browser.close());
  const { page, agent } = await visit(t, "", await browser.newContext());
  await page.evaluate(() =>
    addEventListener("pageshow", ({ persisted }) => persisted && history.replaceState(null, "", "/restored")),
  );
  await page
    .locator("apc-root")
    .evaluate((root) => root.addAction({ name: "wave", description: "Waves.", handler() {} }));
  await point(page, agent, page.locator("#a"));
  await page.getByRole("link", { name: "Away" }).click();
  await page.getByText("No script here").waitFor();
  // The driver loses track of a restored page, so only the agent looks at it from here on.
  await page.evaluate(() => void setTimeout(() => history.back()));
  await until("the restored page's view", async () => (await viewOf(agent)).screen === "/restored");
  assert.deepEqual((await agent.read()).data, HARBOUR);
  assert.deepEqual(
    (await agent.call("list_actions")).actions.map(({ name }) => name),
    ["wave"],
  );
});

test("a socket that a proxy drops, and a server that restarts, get the view and the actions again", async (t) => {
  const { server, page, agent } = await startSite(t);
  const routes = [];
  await page.routeWebSocket(/socket/, (route) => routes.push([route, route.connectToServer()]));
  await page.reload();
  await markOf(page, agent).waitFor();
  await page
    .locator("apc-root")
    .evaluate((root) => root.addAction({ name: "wave", description: "Waves.", handler() {} }));
  async function expectBack(client, screen) {
    await page.evaluate((screen) => history.pushState(null, "", screen), screen);
    await until("the view", async () => (await viewOf(client))?.screen === screen);
    assert.deepEqual(
      (await client.call("list_actions")).actions.map(({ name }) => name),
      ["wave"],
    );
  }
  await until("a socket", () => routes.length > 0);
  await Promise.all(routes[0].map((end) => end.close()));
  await expectBack(agent, "/dropped");
  await server.stop();
  await server.start();
  await expectBack(await connectAgent(t, agent.mcpUrl), "/restarted");
});

test("a duplicated tab has its own id, a read goes to the tab of the drop, and an action runs in one", async (t) => {
  const context = await newPerson(t);
  const page = await openPage(context, server.origin);
  const reports = [reportsOf(page)];
  const agent = await addAgent(t, page);
  await point(page, agent, page.locator("#a"));
  // Like Duplicate, this copies the tab's session storage.
  const [twin] = await Promise.all([
    context.waitForEvent("page"),
    page.evaluate(() => void open("/away.html")),
  ]);
  reports.push(reportsOf(twin));
  await twin.goto(server.origin);
  await badgeOf(twin, agent).waitFor();
  const [ours, theirs] = await until(
    "both to report",
    () => reports[1].length > 0 && reports.map((sent) => sent.at(-1)),
  );
  assert.notEqual(ours.pageId, theirs.pageId);
  assert.deepEqual(theirs.holds, ours.holds);

  await twin
    .locator("#a td")
    .first()
    .evaluate((cell) => (cell.textContent = "The twin's"));
  assert.deepEqual((await agent.read()).data, HARBOUR);

  for (const tab of [page, twin]) {
    await tab.locator("apc-root").evaluate((root) => {
      window.runs = 0;
      root.addAction({ name: "count", description: "Counts.", risk: "read", handler: () => ++window.runs });
    });
  }
  assert.equal((await agent.call("call_action", { name: "count", args: {} })).status, "done");
  assert.equal((await page.evaluate(() => runs)) + (await twin.evaluate(() => runs)), 1);
});

test("a hidden tab whose timers and frames have stopped stays connected and answers", async (t) => {
  const context = await newPerson(t);
  await context.clock.install();
  const { page, agent } = await visit(t, "", context);
  await point(page, agent, page.locator("#a"));
  let sockets = 0;
  page.on("websocket", () => sockets++);
  await page.evaluate(() => {
    Object.defineProperties(document, { visibilityState: { value: "hidden" }, hidden: { value: true } });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await context.clock.pauseAt(Date.now() + 10 * 60_000);
  await page
    .locator("#a td")
    .last()
    .evaluate((cell) => (cell.textContent = "26"));
  assert.deepEqual((await agent.read()).data, { ...HARBOUR, Seats: "26" });
  assert.deepEqual([(await viewOf(agent)).stale, sockets], [false, 0]);
});
