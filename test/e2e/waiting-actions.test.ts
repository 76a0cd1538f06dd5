// What the page does with an action while it waits for approval.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ROW, startActions } from "../support/actions.js";
import { centreOf, openPage } from "../support/browser.js";
import { until } from "../support/until.js";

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

test("an approval is in the page's words, and its card says how the call ended", async (t) => {
  const { page, agent, ask } = await startActions(
    t,
    `<div data-focus="order:o_9f2">Nordic &lt;b>Timber&lt;/b>, 499 <apc-action name="refund"><form onsubmit="return false">
    <label>Reason <select name="why"><option value="r1">Late<option value="r2">Broken</select></label>
    <button>Refund</button></form></apc-action></div>${ROW}`,
  );
  const approvals = await openPage(
    page.context(),
    await page.locator("apc-root").evaluate((root) => root.approvalsUrl),
  );
  const card = (name) => approvals.locator("article", { hasText: `run ${name}` }).first();
  const approve = (name) => card(name).getByRole("button", { name: "Approve" }).click();

  await page
    .locator("form")
    .evaluate((form) =>
      form.addEventListener("submit", (event) =>
        event.respondWith(Promise.reject(new Error("It is too old."))),
      ),
    );
  const refund = await ask("refund", { why: "r2" });
  for (const shown of [page.locator("[part=approval]"), card("refund")])
    assert.match(
      await shown.innerText(),
      /As the page shows it\s+Nordic <b>Timber<\/b>, 499\s+Reason\s+Broken[^]*"why": "r2"/,
    );
  const erase = await agent.call("call_action", { name: "erase", args: { key: "t_1" }, wait_s: 0 });
  await card("erase").waitFor();
  assert.match(await approvals.title(), /^\(2\) Approvals/);

  await approve("refund");
  assert.equal((await refund()).error, "rejected");
  await card("refund").getByText("Approved, but it failedIt is too old.").waitFor();
  assert.deepEqual(await approvals.locator("h2 code").allInnerTexts(), ["erase", "refund"]);
  assert.match(await approvals.title(), /^\(1\) Approvals/);

  await page.evaluate(() =>
    sockets
      .at(-1)
      .addEventListener(
        "message",
        ({ data }) => data.includes("approval-ended") && document.querySelector("main p").remove(),
      ),
  );
  await approve("erase");
  assert.equal(
    (await agent.call("get_call_result", { call_id: erase.call_id, wait_s: 20 })).error,
    "left_screen",
  );
  await card("erase").getByText("Approved, but nothing ran").waitFor();
  assert.match(await approvals.title(), /^Approvals/);
});

test("a change in the part of a description that is cut voids its approval", async (t) => {
  const long = "Deletes these. ".repeat(200);
  const { page, ask } = await startActions(t, ROW.replace("Erases a task", `${long}305`));
  const outcome = await ask("erase", { key: "t_1" });
  await page
    .locator("apc-action")
    .evaluate((action, text) => action.setAttribute("description", text), `${long}306`);
  assert.equal((await outcome()).error, "left_screen");
});

test("on a phone the popover leaves the action's button in view, and keeps its own link there", async (t) => {
  const fields = (count) => '<p><label>Note <input value="Call first"></label></p>'.repeat(count);
  const { page, ask, decide, spotlight } = await startActions(t, "");
  await page.setViewportSize({ width: 375, height: 667 });
  for (const inner of [
    "<button>Pay</button>",
    ...[2, 5, 9].map((count) => `<form>${fields(count)}<button>Pay</button></form>`),
  ]) {
    const html = `<div style="height: 100px"></div><apc-action name="pay" description="${"Pays it. ".repeat(40)}">${inner}</apc-action>`;
    await page.locator("main").evaluate((main, html) => (main.innerHTML = html), html);
    await ask("pay", {});
    await until("the popover to stand clear", async () => {
      const [popover, link, button] = await Promise.all(
        ["[part=approval].placed", "[part=approval] a", "main button"].map((each) =>
          page.locator(each).boundingBox(),
        ),
      );
      const bottom = ({ y, height }) => y + height;
      const isClear = bottom(popover) <= button.y || popover.y >= bottom(button);
      return isClear && popover.y >= 0 && bottom(popover) <= 667 && bottom(link) <= bottom(popover);
    });
    await decide("Deny");
    await spotlight.waitFor({ state: "detached" });
  }
});
