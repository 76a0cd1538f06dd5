// What the page does with an action while it waits for approval.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ROW, startActions } from "../support/actions.js";
import { centreOf } from "../support/browser.js";

test("a waiting form is locked and shown, and then exactly what was shown is sent", async (t) => {
  const { page, ask, decide, log, spotlight } = await startActions(
    t,
    `<apc-action name="pay"><form onsubmit="log.push(Object.fromEntries(new FormData(this))); return false">
    <input name="to"><input name="memo" value="rent"><button>Pay</button></form></apc-action>`,
  );
  const to = "<img src=x>\u202eabc";
  const outcome = await ask("pay", { to });
  const shown = await page.locator("[part=approval] [part=code]").textContent();
  assert.deepEqual([JSON.parse(shown), shown.includes("\u202e")], [{ to, memo: "rent" }, false]);

  const memo = page.locator("[name=memo]");
  await page.mouse.click(...(await centreOf(page.getByRole("button", { name: "Pay" }))));
  await memo.focus();
  await page.keyboard.type("more\n");
  assert.deepEqual([await log(), await memo.inputValue()], [[], "rent"]);

  await memo.evaluate((field) => (field.value = "changed by a script"));
  await decide("Approve");
  assert.equal((await outcome()).status, "done");
  assert.deepEqual(await log(), [{ to, memo: "rent" }]);
  await spotlight.waitFor({ state: "detached" });
  await page.locator("[part=approval-notice]").waitFor({ state: "detached" });
  await memo.fill("free again");
});

test("a waiting call follows its key, and never a node", async (t) => {
  const { page, ask, decide, log, spotlight } = await startActions(t, ROW);
  const draw = (html) => page.locator("main").evaluate((main, html) => (main.innerHTML = html), html);

  await t.test("a row that is drawn anew goes on", async () => {
    const outcome = await ask("erase", { key: "t_1" });
    await draw(ROW.replace("t_1", "t_0") + ROW);
    await decide("Approve");
    assert.equal((await outcome()).status, "done");
    assert.deepEqual(await log(), ["task:t_1"]);
  });

  await t.test("a node that is reused for another key does not get it, even once approved", async () => {
    const outcome = await ask("erase", { key: "t_1" });
    await page.evaluate(() =>
      sockets
        .at(-1)
        .addEventListener(
          "message",
          ({ data }) =>
            data.includes("approval-ended") &&
            document.querySelector("p+p")?.setAttribute("data-focus", "task:t_2"),
        ),
    );
    await decide("Approve");
    assert.equal((await outcome()).error, "left_screen");
  });

  await t.test("a row that stays away ends the wait", async () => {
    const outcome = await ask("erase", { key: "t_0" });
    await draw("");
    assert.equal((await outcome()).error, "left_screen");
    await page.locator("[part=approval-notice]").waitFor({ state: "detached" });
  });

  await t.test("a form that comes to name another record ends it too", async () => {
    await draw(
      `<form toolname="erase"><input type="hidden" name="id" value="1"><button>Erase</button></form>`,
    );
    const outcome = await ask("erase", {});
    await page.locator("[name=id]").evaluate((field) => (field.value = "2"));
    assert.equal((await outcome()).error, "left_screen");
  });

  await t.test("a denial frees the element", async () => {
    await draw(ROW);
    const outcome = await ask("erase", { key: "t_1" });
    await decide("Deny");
    assert.equal((await outcome()).error, "denied");
    await spotlight.waitFor({ state: "detached" });
  });
  assert.deepEqual([await log(), page.errors], [["task:t_1"], []]);
});

test("a hold comes back after a reconnect, and does not outlive its server", async (t) => {
  const { server, page, ask, decide, log, spotlight } = await startActions(t, ROW);
  const outcome = await ask("erase", { key: "t_1" });
  await page.evaluate(() => sockets.at(-1).close());
  await page.waitForFunction(() => sockets[1]?.readyState === WebSocket.OPEN);
  await spotlight.waitFor();
  await page.getByRole("link", { name: "Approve or deny" }).waitFor();
  await decide("Approve");
  assert.equal((await outcome()).status, "done");

  await ask("erase", { key: "t_1" });
  await page.locator("[part=approval-notice]").getByRole("button", { name: "Dismiss" }).click();
  await page.locator("[part=approval-notice]").waitFor({ state: "detached" });
  await server.stop();
  await spotlight.waitFor({ state: "detached" });
  await page.getByRole("button", { name: "Erase" }).click();
  assert.deepEqual(await log(), ["task:t_1", "task:t_1"]);
});
