import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { addAgent, centreOf, hostSite, openPage } from "../support/browser.js";
import { flip, notebook, openSection, POLICY, WEBMCP } from "../support/notebook.js";
import { until } from "../support/until.js";
import { awaitTool, browserAgent, personWithWebMcp } from "../support/webmcp.js";

const NOTE = { kind: "note", id: "work_1" };

async function start(t, over) {
  const { origin } = await hostSite(t, {
    "index.html": notebook(over === "webmcp" ? WEBMCP : ""),
    "apc.policy.json": JSON.stringify(POLICY),
  });
  const context = await personWithWebMcp(t);
  const page = await openPage(context, origin);
  const agent = await (over === "webmcp" ? browserAgent(page) : addAgent(t, page));
  if (over === "webmcp") await awaitTool(page, "rename");
  const name = over === "webmcp" ? "Browser agent" : "Scout";
  return {
    page,
    agent,
    newTab: () => openPage(context, origin),
    act: (tool, args = {}) =>
      over === "webmcp" ? agent.call(tool, args) : agent.call("call_action", { name: tool, args }),
    open: (section, tab = page) => openSection(tab, name, section),
    pin: (target) =>
      page.locator("apc-root").evaluate((root, args) => root.pin(...args), [agent.grantId, target]),
    title: () => page.evaluate(() => items[0].title),
  };
}

for (const over of ["webmcp", "direct"]) {
  describe(`over ${over}`, () => {
    test("the person switches writing off and on, and undoes from another tab", async (t) => {
      const { page, act, open, newTab, title } = await start(t, over);
      const rename = (to) => act("rename", { id: "work_1", title: to });
      assert.deepEqual((await act("search")).result, ["work_1", "work_2", "home_1"]);
      const permissions = await open("Permissions");
      const running = act("slow");
      await page.waitForFunction(() => window.began);
      await flip(permissions, "Writing", false);
      assert.equal((await running).error, "permission_denied");
      assert.deepEqual([(await rename("No")).error, await title()], ["permission_denied", "Launch plan"]);
      await flip(permissions, "Writing", true);
      for (const to of ["Second", "Third"]) assert.equal((await rename(to)).status, "done");

      const activity = await open("Activity", await newTab());
      const undos = activity.getByRole("button", { name: "Undo rename" });
      await until("both writes", async () => (await undos.count()) === 2);
      assert.equal(await activity.getByText("Denied by your permissions").count(), 2);
      await undos.last().click();
      await activity.getByText("It has changed since").waitFor();
      await undos.first().click();
      await activity.getByText("You undid rename").waitFor();
      assert.deepEqual([await title(), await undos.count()], ["Second", 1]);
      assert.equal(await activity.locator("[part=chip]").first().innerText(), "Launch plan");
      await page.reload();
      // An engine in a page has no time to say that the page has left.
      if (over === "webmcp") await activity.page().evaluate(() => dispatchEvent(new Event("focus")));
      await undos.waitFor({ state: "detached" });

      const download = activity.page().waitForEvent("download");
      await activity.getByRole("button", { name: "Export" }).click();
      assert.match(readFileSync(await (await download).path(), "utf8"), /"rename","undo","ok","note:work_1"/);
      assert.deepEqual(page.errors, []);
    });

    test("a kind that is off is left out of readings, and a pack holds only what was put in it", async (t) => {
      const { page, agent, act, open, pin } = await start(t, over);
      const read = async () => JSON.stringify(await agent.call("read_target", NOTE));
      await pin(NOTE);
      assert.match(await read(), /venue/);
      const permissions = await open("Permissions");
      await flip(permissions, "task", false);
      assert.match(await read(), /"Launch plan"/);
      assert.doesNotMatch(await read(), /venue/);
      const show = (shown) =>
        page.evaluate((shown) => (document.querySelector("#work").hidden = !shown), shown);
      await show(false);
      assert.doesNotMatch(await read(), /venue|Launch/, "what was held from before the switch was served");
      await show(true);
      await pin(NOTE);
      await show(false);
      assert.match(await read(), /"data":"Launch plan".*"held":true/);
      await show(true);
      await flip(permissions, "task", true);

      await page
        .locator("#home")
        .evaluate((note) => note.insertAdjacentHTML("afterbegin", '<b style="display: block">AB</b>'));
      await permissions.getByPlaceholder("Name of a new pack").fill("Errands");
      await permissions.getByRole("button", { name: "Create" }).click();
      const fill = permissions.getByRole("button", { name: "Add by pointing" });
      await fill.dblclick();
      await page.mouse.click(...(await centreOf(page.locator("#home"))));
      await page.getByText("Choose things to add to Errands · 1 thing").waitFor();
      await page.getByRole("button", { name: "Done" }).click();
      await permissions.getByRole("combobox", { name: "Context pack" }).selectOption({ label: "Errands" });
      const finds = (ids) =>
        until(`the search to give ${ids}`, async () => `${(await act("search")).result}` === ids);
      await finds("home_1");
      await permissions.getByRole("button", { name: "Remove Boiler code" }).waitFor();
      await permissions.getByText("cannot read their pins: note").first().waitFor();
      assert.equal((await agent.call("get_current_view")).focus, null);
      assert.equal((await act("rename", { id: "work_1", title: "No" })).error, "not_found");
      const { actions, context } = await agent.call("list_actions");
      assert.deepEqual(actions.map(({ name }) => name).sort(), ["rename", "search", "slow", "suggest"]);
      assert.deepEqual(
        Object.entries(context).map(([name, { value }]) => [name, value]),
        [["open_items", ["home_1"]]],
      );

      await flip(permissions, "Work", true, "checkbox");
      await flip(permissions, "note", true, "checkbox");
      await finds("work_1,home_1");
      await pin(NOTE);
      assert.match(await read(), /permission_denied/);
      await page
        .locator("apc-root")
        .evaluate((root) =>
          root.addResolver("note", async (_, { sees }) => [await sees(items[0]), await sees(items[1])]),
        );
      assert.match(await read(), /"data":\[true,false\]/);
      const [, [latest]] = (await act("suggest")).result;
      assert.equal(latest.tool, "read_target");
      await permissions.locator("summary", { hasText: "Launch (proposed)" }).waitFor();
      await finds("work_1,home_1");
      assert.deepEqual(page.errors, []);
    });
  });
}
