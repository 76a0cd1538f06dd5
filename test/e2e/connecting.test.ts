// The connect panel: what it says of a new agent, and how that agent gets its address.
import assert from "node:assert/strict";
import { test } from "node:test";
import { addAgent, hostSite, newPerson, openPage, pageOf, SCRIPT, TABLE } from "../support/browser.js";
import { bearer, connectAgent, postRpc } from "../support/mcp.js";
import { flip, notebook, POLICY } from "../support/notebook.js";
import { until } from "../support/until.js";

const button = (scope, name) => scope.getByRole("button", { name, exact: true });
const lineIn = (page) => page.locator("[part~=code-text]").first().textContent();
const urlIn = (line) => /http\S+/.exec(line)[0];

async function openPanel(t, files = { "index.html": pageOf(TABLE) }) {
  const page = await openPage(await newPerson(t), (await hostSite(t, files)).origin);
  await button(page, "Add agent").click();
  return page;
}

test("the form says what the agent will be able to do, and narrows that before there is an address", async (t) => {
  const files = {
    "index.html": notebook('data-read="marked" data-pointing="any"'),
    "apc.policy.json": JSON.stringify(POLICY),
  };
  const page = await openPanel(t, files);
  const abilities = () => page.locator("[part~=ability]").allTextContents();
  await until("the server's answer", async () => /legacy$/.test((await abilities())[2]));
  assert.deepEqual(await abilities(), [
    "Anything on the page that you point it at",
    "Every item that can be pointed at, even if you do not point at it",
    "At any time, with no pin: search, legacy",
    "Without asking you: rename, slow, suggest",
    "Only once you approve: wipe, any other action that the app’s pages offer",
    "And what the page tells of itself: open items, banner",
  ]);

  await flip(page, "Change things", false);
  assert.equal((await abilities())[3], "Nothing");
  await page.getByText("Limit what it can reach").click();
  await flip(page, "Work", true, "checkbox");
  await flip(page, "task", false);
  await button(page, "Create agent").dblclick({ delay: 100 });
  const { call } = await connectAgent(t, urlIn(await lineIn(page)));
  assert.deepEqual((await call("call_action", { name: "search" })).result, ["work_1"]);
  const renamed = await call("call_action", { name: "rename", args: { id: "work_1", title: "New" } });
  assert.equal(renamed.error, "permission_denied");
  assert.deepEqual([await page.locator("[part=agent]").count(), page.errors], [1, []]);
});

test("a plain page claims no more than it offers", async (t) => {
  const page = await openPanel(t, { "index.html": pageOf(TABLE, SCRIPT) });
  const expected = "What you point it at|Only once you approve: any action that the app’s pages offer";
  await until(
    "the abilities",
    async () => (await page.locator("[part~=ability]").allTextContents()).join("|") === expected,
  );
});

test("each address has a server name of its own, a bearer token works, and namesakes are told apart", async (t) => {
  const page = await openPanel(t);
  await button(page, "Create agent").click();
  const first = await lineIn(page);
  await connectAgent(t, urlIn(first), { name: "claude-code" });
  await page.keyboard.press("Escape");

  await button(page, "Add agent").click();
  await page.getByLabel("Name", { exact: true }).fill("\u200b\u2800");
  await button(page, "Create agent").click();
  await page.getByRole("alert").getByText("can be seen").waitFor();
  await page.getByLabel("Name", { exact: true }).clear();
  await button(page, "Create agent").click();
  await flip(page, "Send the secret as a bearer token", true);
  const [, name, url, token] = /http (\S+) (\S+) --header "Authorization: Bearer (\w+)"$/.exec(
    await lineIn(page),
  );
  assert.ok(!first.includes(name) && url.endsWith("/apc/mcp"));
  await connectAgent(t, url, { name: "claude-code", ...bearer(token) });
  await page.getByText("claude-code (2) is connected.").waitFor();
  assert.deepEqual(await page.locator("[part=agent-name]").allTextContents(), [
    "claude-code",
    "claude-code (2)",
  ]);
  const initials = await page
    .locator("[data-apc-mark]")
    .evaluateAll((marks) => marks.map(({ dataset }) => dataset.initial));
  assert.deepEqual(initials, ["C", "2"]);
});

test("an agent that never connected keeps its address until a reload, and then gets a new one", async (t) => {
  const page = await openPanel(t);
  await button(page, "Create agent").click();
  const first = urlIn(await lineIn(page));
  await page.mouse.click(5, 5);
  await button(page, "Add agent").click();
  await button(page, "Create agent").waitFor();
  await button(page, "Show its address").click();
  assert.equal(urlIn(await lineIn(page)), first);

  await page.reload();
  await page.locator("[part=agent-button]").click();
  await button(page, "Get a new address").click();
  await connectAgent(t, urlIn(await lineIn(page)), { name: "Scout" });
  await page.getByText("Scout is connected.").waitFor();
  assert.deepEqual([(await postRpc(first, "ping")).status, page.errors], [403, []]);
});

test("a tab stops showing an address that another has replaced", async (t) => {
  const page = await openPanel(t);
  await button(page, "Create agent").click();
  await lineIn(page);
  for (const [shows, renews] of [
    [page, await openPage(page.context(), page.url())],
    [page.context().pages()[1], page],
  ]) {
    await renews.bringToFront();
    await renews.locator("[part=agent-button]").click();
    await button(renews.locator("[part=menu]"), "Get a new address").click();
    await lineIn(renews);
    await button(shows, "Create agent").waitFor();
    await shows.keyboard.press("Escape");
  }
});

test("Revoke asks first, in the menu and in the panel, and a double click does not answer", async (t) => {
  const page = await openPanel(t);
  await page.keyboard.press("Escape");
  for (const opener of ["agent-button", "add-button"]) {
    const agent = await addAgent(t, page);
    const question = page.locator("[part~=question]");
    const open = () => page.locator(`[part=${opener}]`).click();
    await open();
    await button(page, "Revoke").dblclick({ delay: 100 });
    await question.getByText("Revoke Scout?").waitFor();
    await page.keyboard.press("Escape");
    await open();
    await button(page, "Revoke").click();
    await button(question, "Cancel").click();
    assert.equal((await agent.call("get_current_view")).isError, undefined);
    await page.locator("button:focus", { hasText: "Revoke" }).click();
    await button(question, "Revoke").click();
    await page.locator("[part=agent]").waitFor({ state: "detached" });
    assert.equal((await postRpc(agent.mcpUrl, "ping")).status, 403);
  }
});
