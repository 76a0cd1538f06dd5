// What loads on first use, first used while the server is down.
import assert from "node:assert/strict";
import { test } from "node:test";
import { hostSite, newPerson, openPage, pageOf, startSite, TABLE } from "../support/browser.js";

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
  await page.getByRole("button", { name: "Revoke" }).click();
  await page.locator("[data-apc-mark]").waitFor({ state: "detached" });
  assert.deepEqual(page.errors, []);
});
