import assert from "node:assert/strict";
import { test } from "node:test";
import { badgeOf, pageOf, point, startSite, TABLE } from "../support/browser.js";

const stored = (page) => page.evaluate(() => JSON.stringify([{ ...localStorage }, { ...sessionStorage }]));

test("a secret in the address reaches neither the agent nor the browser's storage", async (t) => {
  const files = { "password/reset/abcdefgh/index.html": pageOf(TABLE) };
  const { page, agent } = await startSite(t, TABLE, {
    files,
    path: "/password/reset/abcdefgh/?access_token=hunter2",
  });
  await point(page, agent, page.locator("#a"));
  assert.doesNotMatch(JSON.stringify(await agent.call("get_current_view")), /abcdefgh|hunter2/);
  assert.doesNotMatch(await stored(page), /abcdefgh|hunter2/);
  await page.reload();
  await badgeOf(page, agent).waitFor();
  assert.equal((await agent.read()).held, undefined);
});

test("a drop that version 0.1.0 stored is still read live, and loses its secret", async (t) => {
  const { page, agent } = await startSite(t, TABLE, { path: "/?access_token=hunter2" });
  await point(page, agent, page.locator("#a"));
  await page.evaluate(() => {
    const key = Object.keys(localStorage).find((each) => each.startsWith("apc:drop:"));
    const address = JSON.stringify([location.href, "/", {}]);
    localStorage[key] = JSON.stringify({
      via: "direct",
      at: Date.now(),
      address,
      appUrl: `${location.origin}/`,
    });
    sessionStorage.clear();
  });
  await page.reload();
  await badgeOf(page, agent).waitFor();
  const { data, held } = await agent.read();
  assert.deepEqual([data.Seats, held], ["25", undefined]);
  assert.doesNotMatch(await stored(page), /hunter2/);
});

test("a link within the page leaves a pin on screen", async (t) => {
  const { page, agent } = await startSite(
    t,
    `<a href="#prices">Prices</a><h2 id="prices">Prices</h2>${TABLE}`,
  );
  await point(page, agent, page.locator("#a"));
  await page.getByRole("link").click();
  await page
    .locator("#a td")
    .last()
    .evaluate((cell) => (cell.textContent = "26"));
  const { data, held } = await agent.read();
  assert.deepEqual([data.Seats, held], ["26", undefined]);
  await page.locator(".flash").waitFor();
});

test("a badge does not show on another screen whose address is masked alike", async (t) => {
  const { page, agent } = await startSite(t);
  const go = (path) => page.evaluate((path) => history.pushState(null, "", path), path);
  await go("/u/123e4567-e89b-12d3-a456-426614174000");
  await point(page, agent, page.locator("#a"));
  await badgeOf(page, agent).waitFor();
  await go("/u/999e4567-e89b-12d3-a456-426614174000");
  await badgeOf(page, agent).waitFor({ state: "hidden" });
});
