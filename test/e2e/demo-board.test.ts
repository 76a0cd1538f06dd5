import assert from "node:assert/strict";
import { after, test } from "node:test";
import { addAgent, newPerson, openPage, point } from "../support/browser.js";
import { idsOf, markedIds, readScreen, startDemos } from "../support/demos.js";
import { until } from "../support/until.js";

const demos = await startDemos({ after }, "board");

test("an agent works the board, and purges the archive only once the person approves", async (t) => {
  const person = await newPerson(t);
  const page = await openPage(person, demos.board);
  const agent = await addAgent(t, page);
  const act = (name, args = {}, wait_s = 20) => agent.call("call_action", { name, args, wait_s });
  const outcome = ({ call_id }) => agent.call("get_call_result", { call_id, wait_s: 20 });
  const card = (column, id) =>
    page.getByRole("region", { name: column }).locator(`[data-focus="task:${id}"]`);

  /** Both the agent's list and the one that the page shows. */
  async function expectOffered(...names) {
    const listed = async () => (await agent.call("list_actions")).actions.map(({ name }) => name);
    const shown = () => page.locator(".offered code").allTextContents();
    await until(names.join(), async () => `${await listed()};${await shown()}` === `${names};${names}`);
  }

  await expectOffered("open_screen", "add_task", "move_task", "archive_task");
  assert.match((await act("add_task", { team: "Design" })).message, /^title: It is required/);
  const fields = { title: "Test <b>gift cards</b>", team: "Support", due: "2031-05-06", urgent: true };
  assert.equal((await act("add_task", fields)).status, "done");
  await card("To do", "SL-114").getByRole("heading", { name: fields.title }).waitFor();
  assert.deepEqual((await agent.call("list_actions")).context.tasks.value[0], {
    ...fields,
    id: "SL-114",
    place: "todo",
  });

  await page.getByRole("textbox", { name: "Title" }).fill("Call the");
  await page.getByRole("combobox", { name: "Team" }).selectOption("Support");
  const overDraft = await act("add_task", { title: "Order labels" }, 0);
  await page.getByText("Replaces what you entered: Call the").waitFor();
  await page.getByText("You entered this and have not sent it").waitFor();
  const approvals = await openPage(
    person,
    await page.locator("apc-root").evaluate((root) => root.approvalsUrl),
  );
  await approvals.getByRole("button", { name: "Deny" }).click();
  assert.equal((await outcome(overDraft)).error, "denied");
  await approvals.close();
  assert.equal(await page.getByRole("textbox", { name: "Title" }).inputValue(), "Call the");

  const { kind, id } = await point(page, agent, card("To do", "SL-114"));
  const key = `${kind}:${id}`;
  assert.equal((await act("archive_task", { key })).error, "invalid_arguments", "it is not done yet");
  await act("move_task", { key, column: "done" });
  await card("Done", id).waitFor();
  await act("archive_task", { key });

  await act("open_screen", { screen: "archive" });
  await expectOffered("open_screen", "purge_archive", "restore_task");
  assert.equal((await act("add_task", fields)).error, "unknown_action");
  const rows = page.locator(".archive [data-focus]");

  const stale = await act("purge_archive", {}, 0);
  await page.getByRole("group", { name: "Scout wants to run purge_archive" }).getByText("SL-114").waitFor();
  await rows.last().getByRole("button", { name: "Restore" }).press("Enter");
  assert.equal((await outcome(stale)).error, "left_screen", "the archive is no longer what was shown");

  const held = await act("purge_archive", {}, 0);
  assert.deepEqual([held.status, await rows.count()], ["awaiting_approval", 4]);
  const opening = person.waitForEvent("page");
  await page.getByRole("link", { name: "Approve or deny" }).click();
  await (await opening).getByRole("button", { name: /^Approve/ }).click();
  assert.deepEqual((await outcome(held)).result, { deleted: 4 });
  await page.bringToFront();
  await page.getByText("The archive is empty").waitFor();
  await expectOffered("open_screen");
  await page.locator("apc-chat").getByRole("button").first().click();
  await page.locator("apc-chat").getByText("LLM_BASE_URL").waitFor();
  assert.deepEqual(page.errors, []);
});

test("each screen's next gives the tasks that it shows", async (t) => {
  const page = await openPage(await newPerson(t), demos.board);
  const agent = await addAgent(t, page);
  for (const [screen, link, name] of [
    ["board", /^Board/, "tasks"],
    ["archive", /^Archive/, "archived_tasks"],
  ]) {
    await page.getByRole("link", { name: link }).click();
    const { context } = await readScreen(agent, (view) => view.screen === screen);
    assert.deepEqual(idsOf(context[name].value).sort(), (await markedIds(page, "task")).sort());
  }
});

test("a double click moves one card, and Start over asks first", async (t) => {
  const page = await openPage(await newPerson(t), demos.board);
  const count = (column) => page.getByRole("region", { name: column }).locator(".task").count();
  await page.locator(".task").first().waitFor();
  const [todo, done] = [await count("To do"), await count("Done")];
  await page.getByRole("button", { name: "Move to In progress" }).first().dblclick({ delay: 60 });
  await page.getByRole("button", { name: "Archive" }).first().dblclick({ delay: 60 });
  await page.getByRole("button", { name: "Start over" }).dblclick({ delay: 60 });
  await page.getByRole("button", { name: "Keep my board" }).click();
  assert.deepEqual([await count("To do"), await count("Done")], [todo - 1, done - 1]);

  await page.getByRole("button", { name: "Start over" }).press("Enter");
  await page.getByRole("dialog").getByRole("button", { name: "Start over" }).click();
  await until("the sample to be back", async () => (await count("To do")) === todo);
});

test("by keyboard, the focus follows a card that moves", async (t) => {
  const page = await openPage(await newPerson(t), demos.board);
  const first = page.locator(".task").first();
  const moved = await first.getAttribute("data-focus");
  const doing = page.getByRole("region", { name: "In progress" });
  await first.getByRole("button").press("Enter");
  await doing.locator(`[data-focus="${moved}"]:focus`).waitFor();
  await page.getByRole("button", { name: "Archive" }).first().press("Enter");
  await page.locator("[data-focus='column:done']:focus").waitFor();
  await page.getByRole("link", { name: /^Archive/ }).press("Enter");
  await page.getByRole("button", { name: "Restore" }).first().press("Enter");
  await page.locator(".archive:focus").waitFor();
});
