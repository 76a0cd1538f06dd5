// Unmarked things, a picture and a note, on each way that an agent can come.
import assert from "node:assert/strict";
import { test } from "node:test";
import { addAgent, hostSite, markOf, newPerson, openPage, pageOf } from "../support/browser.js";
import { serveSite } from "../support/command.js";
import { startDemos } from "../support/demos.js";
import { startDock } from "../support/dock.js";
import { dragPet, servePlainFiles, typePageCode } from "../support/dock-page.js";
import { connectAgent } from "../support/mcp.js";
import { calls, KEY, says, startModel } from "../support/model.js";
import { drag, dropOn, picturesOf, scriptWith } from "../support/things.js";
import { browserAgent, personWithWebMcp } from "../support/webmcp.js";

const BODY = `<p>Sales fell in May.</p><canvas width="300" height="120"></canvas>
  <script>document.querySelector("canvas").getContext("2d").fillRect(0, 0, 300, 120)</script>`;
const pageWith = (settings, more = "") =>
  pageOf(BODY + more, scriptWith(`data-pointing="any" data-pictures ${settings}`));

/** Adds the canvas to a pin of the paragraph, and writes a note. */
async function addChartAndNote(page, agent) {
  await drag(page, agent, page.locator("canvas"), { add: true });
  await markOf(page, agent).click();
  await page.getByRole("button", { name: "Edit pin" }).first().click();
  await page.getByLabel(/^Note for/).fill("Why?");
  await page.getByRole("button", { name: "Send note" }).click();
  await page.getByLabel(/^Note for/).waitFor({ state: "hidden" });
}

function assertWhole({ items, note }) {
  assert.deepEqual([items[0].data, items[1].picture, note], ["Sales fell in May.", { image: 1 }, "Why?"]);
}

test("through a dock", async (t) => {
  const dock = await startDock(t);
  const context = await newPerson(t);
  const dockPage = await openPage(context, dock.origin);
  await dockPage.getByRole("button", { name: "Add an agent" }).click();
  const line = await dockPage.locator("[part~=code-text]").first().textContent();
  const { call, client } = await connectAgent(t, /http:[^\s'"]+/.exec(line)[0], { name: "Scout" });
  const page = await openPage(
    context,
    await servePlainFiles(t, { "/": pageWith(`data-dock="${dock.origin}"`) }),
  );
  await page.getByRole("button", { name: "Add agent" }).waitFor();

  await dragPet(dockPage, page, page.locator("body > p"));
  await typePageCode(dockPage, page);
  await page.locator("[data-apc-badge]").waitFor();
  await addChartAndNote(page, { grantId: await page.locator("[data-apc-badge]").getAttribute("data-grant") });
  const { focus } = await call("get_current_view");
  const { content } = await client.callTool({ name: focus.next, arguments: focus.next_args });
  assertWhole(JSON.parse(content[0].text).result);
  assert.deepEqual(
    content.map(({ type }) => type),
    ["text", "image"],
  );
});

test("through WebMCP", async (t) => {
  const { origin } = await hostSite(t, { "index.html": pageWith("data-webmcp") });
  const page = await openPage(await personWithWebMcp(t), origin);
  const agent = await browserAgent(page);
  await drag(page, agent, page.locator("body > p"));
  await addChartAndNote(page, agent);
  const { focus } = await agent.call("get_current_view");
  const { content } = await agent.call(focus.next, focus.next_args);
  assertWhole(JSON.parse(content[0].text));
  assert.equal(content[1].mimeType, "image/png");
});

test("in chat, where the model is shown the picture", async (t) => {
  const framed = ({ messages }, key) =>
    JSON.parse(new RegExp(`{.*"${key}":.*}`).exec(messages.at(-1).content)[0]);
  const follows = (reply) => {
    const { focus } = framed(reply.request, "focus");
    calls(focus.next, focus.next_args)(reply);
  };
  const model = await startModel(t, says("Hello."), follows, says("It rained."));
  const env = { ...process.env, LLM_BASE_URL: model.options.baseUrl, LLM_MODEL: "scripted", LLM_KEY: KEY };
  const { origin } = await serveSite(t, { "index.html": pageWith("", "<apc-chat></apc-chat>") }, [], { env });
  const page = await openPage(await newPerson(t), origin);
  async function say(text, answer) {
    await page.locator("apc-chat [part~=field]").fill(text);
    await page.getByRole("button", { name: "Send", exact: true }).click();
    await page.locator("apc-chat [part~=log]").getByText(answer).waitFor();
  }
  await page.locator("apc-chat [part~=bubble]").click();
  await say("Hello", "Hello.");

  const agent = { grantId: await page.locator("[data-apc-mark]").first().getAttribute("data-grant") };
  await drag(page, agent, page.locator("body > p"));
  await addChartAndNote(page, agent);
  await say("And these?", "It rained.");
  const { messages } = model.requests.at(-1);
  assertWhole(framed({ messages }, "items"));
  assert.match(
    messages.findLast(({ role }) => role === "user").content.at(-1).image_url.url,
    /^data:image\/png/,
  );
});

test("on the demo that has no marks", async (t) => {
  const page = await openPage(
    await newPerson(t, { viewport: { width: 1000, height: 1200 } }),
    (await startDemos(t, "report")).report,
  );
  assert.equal(await page.locator("[data-focus]").count(), 0);
  const agent = await addAgent(t, page);
  assert.equal(
    (await dropOn(page, agent, page.getByText("91%"))).data,
    "Sailings on time\n91%\n2 points fewer",
  );
  await dropOn(page, agent, page.locator("figure svg"));
  assert.equal((await picturesOf(page, agent)).images.length, 1);

  for (const at of [0, 2]) await page.getByRole("checkbox").nth(at).check();
  const { items } = await dropOn(page, agent, page.getByRole("cell", { name: "Old Lighthouse" }));
  assert.deepEqual(
    items.map(({ data }) => data.Route),
    ["Heron Point", "Old Lighthouse"],
  );
});
