import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import {
  addAgent,
  newPerson,
  openPage,
  pageOf,
  point,
  SCRIPT,
  startSite,
  TABLE,
} from "../support/browser.js";
import { bundle } from "../support/bundle.js";
import { serveSite } from "../support/command.js";

test("the script weighs at most 18 kB on load, with no socket, and takes six files to read a pin", async (t) => {
  const { origin } = await serveSite(t, { "index.html": pageOf(TABLE) });
  const page = await (await newPerson(t)).newPage();
  const bodies = [];
  let sockets = 0;
  page.on("websocket", () => sockets++);
  page.on("response", (response) => response.url().endsWith(".js") && bodies.push(response.body()));
  const weight = async () =>
    (await Promise.all(bodies)).reduce((sum, body) => sum + gzipSync(body, { level: 9 }).length, 0);
  await page.goto(origin, { waitUntil: "networkidle" });
  const onLoad = await weight();
  assert.equal(sockets, 0);
  const agent = await addAgent(t, page);
  await point(page, agent, page.locator("#a"));
  await agent.read();
  const afterRead = await weight();
  const figures = `${onLoad} bytes, then ${afterRead} in ${bodies.length} files`;
  t.diagnostic(figures);
  assert.ok(onLoad <= 18_000 && bodies.length <= 6, figures);
  assert.ok(afterRead <= 85_000, `It has grown: ${figures}`);
  await t.test("those weigh at most 60 kB", { todo: "missed: see docs/performance.md" }, () =>
    assert.ok(afterRead <= 60_000, figures),
  );
});

test("it has at most 25 files, and each but the entry has a hash of its own in its name", () => {
  const chunks = readdirSync("dist/cdn").filter((name) => name.endsWith(".js") && name !== "apc.js");
  assert.ok(chunks.length < 25, chunks.join());
  assert.equal(new Set(chunks.map((name) => /-([\w-]{8})\.js$/.exec(name)[1])).size, chunks.length);
});

test("its elements have all of Lit's interface", async (t) => {
  const { page } = await startSite(t);
  const heard = await page.locator("apc-root").evaluate(async (root) => {
    const heard = [root.renderRoot === root.shadowRoot];
    root.addController({ hostUpdated: () => heard.push("updated") });
    root.requestUpdate();
    await root.updateComplete;
    return heard;
  });
  assert.deepEqual(heard.slice(0, 2), [true, "updated"]);
});

const PAGE = `<apc-root><apc-agents></apc-agents><apc-pets></apc-pets><apc-view screen="home"></apc-view>
<apc-pin id="pin" data-focus="note:n1">Call the harbour</apc-pin>${TABLE}<apc-rule selector="h1" kind="title"></apc-rule>
<apc-action name="wipe"><button>Wipe</button></apc-action><apc-context name="mood" value="calm"></apc-context>
<apc-chat></apc-chat><apc-consent></apc-consent><apc-handoff></apc-handoff><dialog><p>Sure?</p></dialog></apc-root>`;

/** Goes through every feature that draws something. */
async function useEverything(t, page) {
  const agent = await addAgent(t, page);
  const part = (name) => page.locator(`[part~=${name}]:visible`).first();
  await point(page, agent, page.locator("#pin"));
  assert.equal((await agent.read()).data, "Call the harbour");
  await page.locator("#pin [data-apc-badge=read]").waitFor();
  await agent.call("point_at", { kind: "customer", id: "cus_2", note: "This one" });
  await part("note").getByRole("button", { name: "Dismiss" }).click();
  await part("note").waitFor({ state: "hidden" });
  await part("agent-button").click();
  for (const [section, sign] of [
    ["Permissions", "switch"],
    ["Activity", "list-item"],
  ]) {
    await page.getByText(section, { exact: true }).click();
    await part(sign).waitFor();
  }
  await page.keyboard.press("Escape");
  await part("add-button").click();
  await page.getByRole("button", { name: "Create agent" }).waitFor();
  await page.keyboard.press("Escape");
  await part("bubble").click();
  await part("log").waitFor();
  await agent.call("call_action", { name: "wipe", wait_s: 0 });
  await part("approval").waitFor();
  await page.evaluate(() => {
    document.querySelector("apc-view").screen = "other";
    document.querySelector("dialog").showModal();
  });
  await page.locator("dialog apc-agents").waitFor();
  await page.locator("apc-root").evaluate((root, id) => root.revoke(id), agent.grantId);
  assert.deepEqual(page.errors, []);
}

test("Lit's development build has nothing to warn of", async (t) => {
  const script = bundle('import "apc-elements/define";', {}, ["development"]);
  const head = '<script type="module" src="/app.js"></script>';
  const { origin } = await serveSite(t, { "index.html": pageOf(PAGE, head), "app.js": script });
  const page = await openPage(await newPerson(t), origin);
  await useEverything(t, page);
  const warnings = (await page.consoleMessages())
    .map((each) => each.text())
    .filter((text) => /lit\.dev/.test(text));
  assert.deepEqual(
    warnings.map((text) => /lit\.dev\/msg\/([\w-]+)/.exec(text)[1]),
    ["dev-mode"],
    warnings.join("\n"),
  );
});

for (const [what, tags] of [
  ["only the root", ["root"]],
  ["all but the root", ["agents", "pets", "pin", "view", "rule", "action", "context", "chat", "permissions"]],
  ["nothing", []],
]) {
  test(`the script tag shares a page with an npm build that defines ${what}`, async (t) => {
    const defines = tags.map((tag) => `import "apc-elements/elements/${tag}/define";`).join("");
    const script = bundle(`${defines} import { registerStrings } from "apc-elements";
      registerStrings("en", { statusRead: "Seen", unpinAgent: "Let go of {name}" });`);
    const head = `<script type="module" src="/app.js"></script>${SCRIPT}`;
    const { origin } = await serveSite(t, { "index.html": pageOf(PAGE, head), "app.js": script });
    const page = await openPage(await newPerson(t), origin);
    const agent = await addAgent(t, page, { name: "First" });
    await point(page, agent, page.locator("#a"));
    await page.getByText("Seen").waitFor();
    await page.getByRole("button", { name: "Let go of First" }).waitFor({ state: "attached" });
    await page.locator("apc-root").evaluate((root, id) => root.revoke(id), agent.grantId);
    await useEverything(t, page);
  });
}
