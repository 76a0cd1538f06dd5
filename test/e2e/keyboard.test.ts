import assert from "node:assert/strict";
import { test } from "node:test";
import { hostSite, newPerson, nextFocus, openPage, pageOf, TABLE } from "../support/browser.js";
import { connectAgent } from "../support/mcp.js";
import { until } from "../support/until.js";

test("the whole flow works by keyboard alone, and focus is always in sight", async (t) => {
  const header = "<header><apc-pets></apc-pets><apc-agents></apc-agents></header>";
  const server = await hostSite(t, { "index.html": pageOf(header + TABLE) });
  const person = await newPerson(t, { permissions: ["clipboard-read", "clipboard-write"] });
  const page = await openPage(person, server.origin);
  const { keyboard } = page;
  const hasFocus = (locator) => locator.evaluate((element) => element.matches(":focus-visible"));
  const button = (name) => page.getByRole("button", { name }).first();

  async function tabTo(locator) {
    await locator.waitFor();
    for (let presses = 0; !(await hasFocus(locator)); presses++) {
      assert.ok(presses < 40, `Tab never reaches ${locator}`);
      await keyboard.press("Tab");
    }
  }
  async function use(locator, key = "Enter") {
    await tabTo(locator);
    assert.notEqual(await locator.evaluate((element) => getComputedStyle(element).outlineStyle), "none");
    await keyboard.press(key);
  }

  await use(button("Add agent"));
  await tabTo(page.getByLabel("Name"));
  await keyboard.type("Scout\n");
  await tabTo(page.getByRole("radio", { name: "Claude Code" }));
  await keyboard.press("ArrowLeft");
  await page.getByText("Streamable HTTP").waitFor();
  await use(button("Copy"));
  await button("Copied").waitFor();
  const agent = await connectAgent(t, await page.evaluate(() => navigator.clipboard.readText()));
  await page.getByText("Scout is connected.").waitFor();
  await use(button("Done"));
  await until("focus to return", () => hasFocus(button("Add agent")));

  await use(page.locator("[part~=pet]"));
  await keyboard.press("ArrowDown");
  await page.getByText("customer cus_1", { exact: true }).waitFor();
  await keyboard.press("ArrowDown");
  await page.getByText("customer cus_2", { exact: true }).waitFor();
  await keyboard.press("Enter");
  assert.equal((await nextFocus(agent)).id, "cus_2");

  await use(button("Unpin Scout"));
  await page.locator("[data-apc-badge]").waitFor({ state: "detached" });
  await until(
    "focus to reach the mark",
    async () => (await page.locator("[data-apc-mark]:focus").count()) === 1,
  );

  await use(page.getByRole("switch"), "Space");
  await until("sharing to stop", async () => (await agent.call("get_current_view")).view === null);

  await use(page.locator("[part=agent-button]"));
  await use(button("Revoke"));
  await until("the question", () => hasFocus(button("Cancel")));
  await use(button("Revoke"));
  await page.locator("[part=agent]").waitFor({ state: "detached" });
  assert.ok(await hasFocus(button("Add agent")));
  assert.deepEqual(page.errors, []);
});
