import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { test } from "node:test";
import serveStatic from "serve-static";
import {
  addAgent,
  centreOf,
  newPerson,
  openPage,
  PHONE,
  point,
  slowDoubleClick,
} from "../support/browser.js";
import { idsOf, markedIds, readScreen, startDemos } from "../support/demos.js";
import { flip } from "../support/notebook.js";
import { until } from "../support/until.js";
import { awaitTool, browserAgent, personWithWebMcp } from "../support/webmcp.js";
import { largeNotebook } from "../support/workspace.js";

/** The built page in a folder of a plain file server. */
async function serveAsFiles(t) {
  const files = serveStatic("dist/demo");
  const server = createServer((incoming, outgoing) =>
    files(incoming, outgoing, () => outgoing.writeHead(404).end()),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/workspace/`;
}

const row = (page, title) => page.locator(".list li", { hasText: title });

async function openAccess(page) {
  await page.getByRole("button", { name: "Agent access" }).click();
  return page.getByRole("complementary", { name: "Agent access" });
}

test("the workspace", async (t) => {
  const { workspace } = await startDemos(t, "workspace");
  const ways = {
    async webmcp(t) {
      const page = await openPage(await personWithWebMcp(t), await serveAsFiles(t));
      const agent = await browserAgent(page);
      await awaitTool(page, "complete_task");
      return { page, agent, act: agent.call };
    },
    async direct(t) {
      const page = await openPage(await newPerson(t), workspace);
      const agent = await addAgent(t, page);
      return { page, agent, act: (name, args = {}) => agent.call("call_action", { name, args }) };
    },
  };

  for (const [way, start] of Object.entries(ways)) {
    await t.test(`over ${way}, with reading off, a write gives nothing of its item`, async (t) => {
      const { page, act } = await start(t);
      await page.getByRole("button", { name: "Agent access" }).click();
      await flip(page.getByRole("complementary", { name: "Agent access" }), "Reading", false);
      const { status, result } = await act("update_personal_item", { id: "note_launch" });
      assert.deepEqual([status, Object.keys(result)], ["done", ["withheld", "note"]]);
    });

    await t.test(
      `over ${way}, an agent searches, writes, is denied, writes again and is undone`,
      async (t) => {
        const { page, act } = await start(t);
        const { results } = (await act("search_personal_context", { query: "launch" })).result;
        assert.deepEqual(
          results.map(({ id }) => id),
          ["note_launch", "task_photos", "task_prices"],
        );
        const [{ id }] = (
          await act("create_personal_item", { kind: "task", space_id: "studio", title: "Buy boxes" })
        ).result.items;
        await row(page, "Buy boxes").waitFor();

        await page.getByRole("button", { name: "Agent access" }).click();
        const access = page.getByRole("complementary", { name: "Agent access" });
        await flip(access, "Writing", false);
        assert.equal((await act("complete_task", { id })).error, "permission_denied");
        await access.getByText("Denied by your permissions").waitFor();
        await flip(access, "Writing", true);
        if (way === "webmcp") await awaitTool(page, "complete_task");
        assert.equal((await act("complete_task", { id })).result.items[0].done, true);
        await row(page, "Buy boxes").getByRole("checkbox", { checked: true }).waitFor();

        await access.getByRole("button", { name: "Undo complete_task" }).click();
        await row(page, "Buy boxes").getByRole("checkbox", { checked: false }).waitFor();
        assert.deepEqual(page.errors, []);
      },
    );

    await t.test(
      `over ${way}, Undo outlasts a reload, counts a double click once, and is offered only while it can work`,
      async (t) => {
        const { page, act } = await start(t);
        page.on("dialog", (dialog) => dialog.accept());
        for (const id of ["task_seeds", "task_prices", "task_photos"]) await act("complete_task", { id });
        await page.reload();
        const access = await openAccess(page);
        const undos = access.getByRole("button", { name: /^Undo/ });
        const expectUndos = (count) => until(`${count} undos`, async () => (await undos.count()) === count);
        await expectUndos(3);
        assert.deepEqual(await access.locator("apc-activity [part=chip]").allInnerTexts(), [
          "Photograph the six glazes",
          "Set wholesale prices",
          "Order tomato seeds",
        ]);
        await undos.last().scrollIntoViewIfNeeded();
        await slowDoubleClick(page, undos.last(), access.getByText("You undid"));
        await row(page, "Order tomato seeds").getByRole("checkbox", { checked: false }).waitFor();

        await row(page, "Set wholesale prices").getByRole("checkbox").click();
        await undos.last().click();
        await access.getByText("It has changed since").waitFor();
        await expectUndos(2);
        await page.getByRole("button", { name: "Reset to sample" }).click();
        await expectUndos(0);
        assert.deepEqual(page.errors, []);
      },
    );

    await t.test(
      `over ${way}, a pack of a space gives what is in it, and its refusals are listed as denied`,
      async (t) => {
        const { page, act } = await start(t);
        const access = await openAccess(page);
        await access.getByPlaceholder("Name of a new pack").fill("Plot");
        await access.getByRole("button", { name: "Create" }).click();
        await access.getByText("This pack is empty").waitFor();
        await access.getByRole("button", { name: "Add by pointing" }).click();
        await page.mouse.click(...(await centreOf(page.locator("[data-focus='space:garden']"))));
        await access.getByRole("checkbox", { name: "Garden", checked: true }).waitFor();
        await page.mouse.click(...(await centreOf(row(page, "Set wholesale prices"))));
        await access.getByRole("button", { name: "Remove Set wholesale prices" }).waitFor();
        await page.getByRole("button", { name: "Done", exact: true }).click();
        await access.getByRole("combobox", { name: "Context pack" }).selectOption({ label: "Plot" });
        const holds = (count) =>
          until(
            `${count} items`,
            async () =>
              (await act("list_spaces")).result?.spaces.map(({ items }) => items).join() === `${count}`,
          );
        await holds(3);
        await flip(access, "task", true, "checkbox");
        await holds(1);
        const { results } = (await act("search_personal_context", { query: "", space_id: "garden" })).result;
        assert.deepEqual(idsOf(results), ["task_seeds"]);

        assert.equal((await act("complete_task", { id: "task_photos" })).error, "not_found");
        await access.getByRole("combobox", { name: "Show" }).selectOption("denied");
        const denied = access.locator("apc-activity li", { hasText: "complete_task" });
        assert.match(await denied.innerText(), /Denied: outside what it may see$/);

        await page.getByRole("textbox", { name: "New space" }).fill("Kitchen");
        await page.keyboard.press("Enter");
        await access.getByRole("checkbox", { name: "Kitchen" }).waitFor();
        await access.getByRole("button", { name: "Delete" }).dblclick();
        await access.getByRole("button", { name: "Keep it" }).click();
        assert.deepEqual(page.errors, []);
      },
    );
  }

  await t.test("a space among a pack's things, as an agent proposes it, brings its items", async (t) => {
    const { page, agent, act } = await ways.direct(t);
    await agent.call("propose_pack", { name: "Away", targets: [{ kind: "space", id: "trips" }] });
    await (await openAccess(page)).getByRole("combobox", { name: "Context pack" }).selectOption({ index: 1 });
    await until("the pack to hold", async () => (await act("list_spaces")).result?.spaces.length === 1);
    assert.equal((await act("search_personal_context", { query: "" })).result.results.length, 2);
  });

  await t.test("on a phone, the panel makes way for what a pack is filled with", async (t) => {
    const page = await openPage(await newPerson(t, PHONE), workspace);
    await addAgent(t, page);
    const access = await openAccess(page);
    await access.getByPlaceholder("Name of a new pack").fill("Plot");
    await access.getByRole("button", { name: "Create" }).tap();
    await access.getByRole("button", { name: "Add by pointing" }).tap();
    const prices = row(page, "Set wholesale prices");
    await prices.scrollIntoViewIfNeeded();
    await page.touchscreen.tap(...(await centreOf(prices)));
    await page.getByText("Choose things to add to Plot · 1 thing").waitFor();
    await page.getByRole("button", { name: "Done", exact: true }).tap();
    await prices.waitFor({ state: "hidden" });
    await access.getByRole("button", { name: "Remove Set wholesale prices" }).waitFor();
  });

  await t.test("the view's next gives the list and the open item", async (t) => {
    const { page, agent } = await ways.direct(t);
    await page.getByRole("button", { name: /^Studio/ }).click();
    await page.getByRole("combobox", { name: "Kind" }).selectOption("task");
    await row(page, "Set wholesale prices").getByRole("button").click();
    const { context } = await readScreen(agent, ({ selection }) => selection?.id === "task_prices");
    const { listed, open } = context.on_screen.value;
    assert.deepEqual(
      [idsOf(listed), open.id],
      [await markedIds(page.locator(".list"), "task"), "task_prices"],
    );
  });

  await t.test("typing loses neither an agent's edit nor the title", async (t) => {
    const { page, act } = await ways.direct(t);
    const item = async () => (await act("get_personal_item", { id: "note_beds" })).result;
    const holds = (name, value) =>
      until(`${name} to be ${value}`, async () => (await item())[name] === value);
    await row(page, "Bed rotation").getByRole("button").click();
    const [title, body] = ["Title", "Body"].map((name) => page.getByRole("textbox", { name }));
    await body.fill("Beans first");
    await holds("body", "Beans first");
    await act("update_personal_item", { id: "note_beds", body: "Plan: Beans first" });
    await until("the edit to show", async () => (await body.inputValue()) === "Plan: Beans first");
    await page.keyboard.type(", then kale");
    await holds("body", "Plan: Beans first, then kale");

    await title.press("End");
    for (let left = "Bed rotation".length; left > 0; left--) await page.keyboard.press("Backspace");
    await page.getByText("A title cannot be empty").waitFor();
    await holds("title", "Bed rotation");
    await page.keyboard.type("Four beds ");
    await holds("title", "Four beds");
    assert.equal(await title.inputValue(), "Four beds ");
    await title.fill("");
    await title.blur();
    assert.equal(await title.inputValue(), "Bed rotation");

    await page.getByRole("button", { name: "New note" }).dblclick();
    await row(page, "New note").waitFor();
    assert.equal(
      (await act("search_personal_context", { query: "New note" })).result.results.filter(
        ({ match }) => match === "exact title",
      ).length,
      1,
    );
  });

  await t.test("a notebook that the first release stored opens whole", async (t) => {
    const page = await openPage(await newPerson(t), `${workspace}/llms.txt`);
    await page.evaluate(async (contents) => {
      // Dexie's version 1.
      const opening = indexedDB.open("fieldbook", 10);
      opening.onupgradeneeded = () => {
        for (const [name, records] of Object.entries(contents)) {
          const store = opening.result.createObjectStore(name, { keyPath: "id" });
          for (const record of records) store.add(record);
        }
      };
      await new Promise((resolve) => (opening.onsuccess = resolve));
      opening.result.close();
    }, largeNotebook(7));
    await page.goto(workspace);
    const download = page.waitForEvent("download");
    await page.getByRole("button", { name: "Export" }).click();
    const { items } = JSON.parse(readFileSync(await (await download).path(), "utf8"));
    assert.deepEqual(items, largeNotebook(7).items);
  });

  await t.test("a pack that the agent proposes and the person activates hides all else", async (t) => {
    const { page, agent, act } = await ways.direct(t);
    await act("link_personal_items", { id: "note_beds", other_id: "note_launch" });
    await act("create_context_pack", { name: "Allotment", space_ids: ["garden"] });
    assert.equal((await act("list_spaces")).result.spaces.length, 3);
    await page.getByRole("button", { name: "Agent access" }).click();
    const packs = page.getByRole("combobox", { name: "Context pack" });
    await packs.selectOption(await packs.locator("option", { hasText: "Allotment" }).getAttribute("value"));
    await until("the pack to hold", async () => (await act("list_spaces")).result?.spaces.length === 1);

    const focus = await point(page, agent, row(page, "Bed rotation"));
    const told = [
      await agent.call(focus.next, focus.next_args),
      await act("get_active_context"),
      await act("search_personal_context", { query: "planning" }),
      await act("update_personal_item", { id: "note_beds", tags: ["beds"] }),
    ];
    for (const answer of told) assert.match(JSON.stringify(answer), /Bed rotation/);
    assert.doesNotMatch(JSON.stringify([told, await act("list_recent_activity")]), /launch|studio|coast/i);
    const outside = [
      act("get_personal_item", { id: "note_launch" }),
      act("complete_task", { id: "task_photos" }),
      act("create_personal_item", { kind: "note", space_id: "studio", title: "In" }),
      act("update_personal_item", { id: "note_beds", space_id: "studio" }),
    ];
    for (const { error } of await Promise.all(outside)) assert.equal(error, "not_found");
  });

  await t.test("agents.md and llms.txt describe the real tools", async (t) => {
    const { agent } = await ways.direct(t);
    const { actions } = await agent.call("list_actions");
    const [manual, index] = await Promise.all(
      ["agents.md", "llms.txt"].map(async (file) => (await fetch(`${workspace}/${file}`)).text()),
    );
    const described = [...manual.matchAll(/^\| `(\w+)` +\|([^|]+)/gm)].map(([, name, args]) => [
      name,
      args.match(/(?<=`)\w+\??/g)?.sort() ?? [],
    ]);
    const real = actions.map(({ name, input_schema: { properties, required = [] } }) => [
      name,
      Object.keys(properties)
        .map((key) => (required.includes(key) ? key : `${key}?`))
        .sort(),
    ]);
    assert.deepEqual(described, real);
    assert.deepEqual(
      index.match(/\w+_\w+/g),
      real.map(([name]) => name),
    );
  });

  await t.test("a person writes, links, exports, empties and imports, and another tab follows", async (t) => {
    const person = await newPerson(t);
    const [other, page] = [await openPage(person, workspace), await openPage(person, workspace)];
    page.on("dialog", (dialog) => dialog.accept());
    await page.getByText("Sample data, all invented.").waitFor();
    await page.getByRole("button", { name: "New task" }).click();
    await page.getByRole("textbox", { name: "Title" }).fill("Wrap <b>mugs</b>");
    await page.getByRole("textbox", { name: "Link an item" }).fill("ferry");
    await page.getByRole("button", { name: "Link Book the ferry" }).click();
    await page.getByRole("button", { name: "Complete" }).click();
    await row(other, "Wrap <b>mugs</b>").getByRole("checkbox", { checked: true }).waitFor();
    await page.getByRole("button", { name: "Reopen" }).click();
    await page.getByRole("button", { name: "Complete" }).waitFor();

    const download = page.waitForEvent("download");
    await page.getByRole("button", { name: "Export" }).click();
    const backup = readFileSync(await (await download).path(), "utf8");
    const importText = (text) =>
      page
        .getByLabel("Import")
        .setInputFiles({ name: "a.json", mimeType: "application/json", buffer: Buffer.from(text) });
    await importText(backup.replace('"id":"task_ferry"', '"id":"task_boat"'));
    await page.getByText(/Nothing was imported.*links to/).waitFor();
    assert.equal(await page.locator(".list li").count(), 13);

    await page.getByRole("button", { name: "Empty" }).click();
    await page.getByText("The notebook is empty.").waitFor();
    await page.reload();
    await page.getByText("Nothing here yet").waitFor();
    await importText(backup);
    await row(page, "Wrap <b>mugs</b>").getByRole("button").click();
    await page.getByRole("button", { name: "Unlink Book the ferry" }).waitFor();
  });
});
