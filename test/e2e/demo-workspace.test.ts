import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { test } from "node:test";
import serveStatic from "serve-static";
import { addAgent, newPerson, openPage, point } from "../support/browser.js";
import { startDemos } from "../support/demos.js";
import { flip } from "../support/notebook.js";
import { until } from "../support/until.js";
import { awaitTool, browserAgent, personWithWebMcp } from "../support/webmcp.js";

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
  }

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
