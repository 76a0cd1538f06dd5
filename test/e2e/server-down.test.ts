// What loads on first use, first used while the server is down.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  hostSite,
  newPerson,
  openPage,
  pageOf,
  startSite,
  TABLE,
  point,
  revokeInMenu,
} from "../support/browser.js";

const noticeIn = (popover) => popover.getByRole("alert").getByText("could not be loaded").waitFor();

test("the connect panel says that it could not load, and loads on Try again", async (t) => {
  const server = await hostSite(t, { "index.html": pageOf(TABLE) });
  const page = await openPage(await newPerson(t), server.origin);
  const add = page.getByRole("button", { name: "Add agent" });
  await add.waitFor();
  await server.stop();
  await add.click();
  await noticeIn(page.locator("[part=panel]"));

  await server.start();
  await page.getByRole("button", { name: "Try again" }).click();
  await page.getByRole("button", { name: "Create agent" }).click();
  await page.getByRole("heading", { name: "Connect Agent 1" }).waitFor();
  assert.deepEqual(page.errors, []);
});

test("an agent's menu says so too, and offers Revoke by itself once the server is back", async (t) => {
  const { server, page } = await startSite(t);
  await server.stop();
  await page.getByRole("button", { name: "Offline, retrying" }).click();
  await noticeIn(page.locator("[part=menu]"));

  await server.start();
  await revokeInMenu(page);
  await page.locator("[data-apc-mark]").waitFor({ state: "detached" });
  assert.deepEqual(page.errors, []);
});

test("just after a crash, an agent is not told that the page has closed", async (t) => {
  const { server, page, agent } = await startSite(t);
  const focus = await point(page, agent, page.locator("#a"));
  // The page's next try is held back, as a long outage would do.
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route("**/apc/session", async (route) => route.continue(await held));
  await server.stop();
  await server.start();
  const answers = Promise.all([agent.call("get_current_view"), agent.call(focus.next, focus.next_args)]);
  const waited = await agent.call("wait_for_focus", { timeout_s: 1 });
  assert.deepEqual([waited.timed_out, waited.page_open], [true, undefined]);
  release();
  const [{ view, note }, reading] = await answers;
  assert.ok(view?.stale === false || /connecting again/.test(note), note);
  assert.equal(reading.data.Customer, "Harbour Freightways");
});
