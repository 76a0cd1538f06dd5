// A file of the script that does not come, for a moment or, after an upgrade, for good.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  addAgent,
  markOf,
  newPerson,
  openPage,
  pageOf,
  point,
  startSite,
  TABLE,
} from "../support/browser.js";
import { serveSite } from "../support/command.js";
import { until } from "../support/until.js";

const ACTION = '<apc-action name="wipe"><button>Wipe</button></apc-action>';
const reloadButton = (page) => page.getByRole("alert").getByRole("button", { name: "Reload" });

for (const [tool, args, worked] of [
  ["list_actions", {}, ({ actions }) => actions[0].name === "wipe"],
  ["point_at", { kind: "customer", id: "cus_1" }, ({ visible }) => visible],
]) {
  test(`${tool} says that its code did not come, and works at the next call`, async (t) => {
    const { page, agent } = await startSite(t, TABLE + ACTION);
    await page.route("**/*.js", (route) => route.abort());
    assert.equal((await agent.call(tool, args)).error, "load_failed");
    await reloadButton(page).waitFor();
    await page.unrouteAll();
    assert.ok(worked(await agent.call(tool, args)));
    await reloadButton(page).waitFor({ state: "hidden" });
    assert.deepEqual(page.errors, []);
  });
}

test("a page whose pointing did not come gets it, and its socket, with nothing asked of the person", async (t) => {
  const { page, agent } = await startSite(t);
  await page.route("**/pointing-*.js", (route) => route.abort());
  await page.reload();
  await reloadButton(page).waitFor();
  await page.unrouteAll();
  await markOf(page, agent).waitFor();
  await point(page, agent, page.locator("#a"));
  assert.equal((await agent.read()).data.Seats, "25");
  assert.deepEqual(page.errors, []);
});

test("a translation and the code for modals come at a later try", async (t) => {
  const { origin } = await serveSite(t, { "index.html": pageOf("<dialog><button>OK</button></dialog>") });
  const page = await openPage(await newPerson(t), origin);
  await page.getByRole("button", { name: "Add agent" }).waitFor();
  const refused = new Set();
  await page.route("**/*.js", (route) => (refused.add(route.request().url()), route.abort()));
  await page.evaluate(() => {
    document.documentElement.lang = "es";
    document.querySelector("dialog").showModal();
  });
  await until("both requests", () => refused.size === 2);
  await page.unrouteAll();
  await page.locator("dialog").getByRole("button", { name: "Añadir agente" }).waitFor();
  assert.deepEqual(page.errors, []);
});

test("a tab that outlives an upgrade keeps what it has, and offers a reload for what is gone", async (t) => {
  const { origin } = await serveSite(t, { "index.html": pageOf(TABLE + ACTION) });
  const page = await openPage(await newPerson(t), origin);
  const agent = await addAgent(t, page);
  await page.route("**/*.js", (route) => route.fulfill({ status: 404 }));
  await point(page, agent, page.locator("#b"));
  assert.equal((await agent.read()).data.Seats, "8");
  assert.match((await agent.call("list_actions")).message, /must be reloaded/);

  await reloadButton(page).waitFor();
  await page.unrouteAll();
  await page.route("**/actions-*.js", (route) => route.fulfill({ status: 404 }));
  await Promise.all([page.waitForEvent("load"), reloadButton(page).click()]);
  await page.unrouteAll();
  await until("the actions", async () => (await agent.call("list_actions")).actions?.length === 1);
});
