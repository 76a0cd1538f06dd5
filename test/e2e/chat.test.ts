import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import {
  addAgent,
  carry,
  centreOf,
  newPerson,
  openPage,
  pageOf,
  SCRIPT,
  slowDoubleClick,
  startSite,
  TABLE,
  revokeInMenu,
} from "../support/browser.js";
import { serveSite } from "../support/command.js";
import { calls, KEY, says, startModel } from "../support/model.js";
import { openSection } from "../support/notebook.js";
import { until } from "../support/until.js";

const CSP = `<meta http-equiv="Content-Security-Policy" content="default-src 'self'; require-trusted-types-for 'script'">`;
const page = (body) => pageOf(`${body}<apc-chat></apc-chat>`, CSP + SCRIPT).replace(/ style="[^"]*"/, "");
const FILES = {
  "index.html": page(`${TABLE}<a href="/next.html">Next</a>`),
  "next.html": page("<h1>Next</h1>"),
};

/** `apc serve` with a scripted model, and a person on its front page. `traffic` is all that the page fetched. */
async function start(t, script, files = FILES, options = {}) {
  const model = script && (await startModel(t, ...script));
  const env = {
    LLM_BASE_URL: model?.options.baseUrl ?? "",
    LLM_MODEL: model ? "scripted" : "",
    LLM_KEY: KEY,
  };
  const server = await serveSite(t, files, [], { env: { ...process.env, ...env } });
  const context = await newPerson(t, options);
  const traffic = [];
  context.on("request", (request) => traffic.push(request.url()));
  const page = await openPage(context, server.origin);
  page.on(
    "console",
    (message) => /Content Security|Trusted/.test(message.text()) && page.errors.push(message.text()),
  );
  const part = (name) => page.locator(`apc-chat [part~=${name}]`);
  async function say(text) {
    await page.getByRole("button", { name: "Send" }).waitFor();
    await part("field").fill(text);
    await part("field").press("Enter");
  }
  const kept = () => page.evaluate(() => sessionStorage.getItem("apc:chat"));
  return { model, server, context, page, part, say, traffic, kept };
}

test("the bubble and its panel weigh at most 5.5 kB", () => {
  const sizes = readdirSync("dist/cdn")
    .map((name) => readFileSync(`dist/cdn/${name}`))
    .filter((code) => code.includes("--apc-chat-"))
    .map((code) => gzipSync(code, { level: 9 }).length);
  assert.ok(sizes.length === 2 && sizes[0] + sizes[1] <= 5_500, sizes.join(" + "));
});

test("with no model, the bubble says how to connect one", async (t) => {
  const { part } = await start(t, undefined);
  await part("bubble").click();
  await part("hint").getByText("LLM_BASE_URL").waitFor();
  assert.equal(await part("field").count(), 0);
  assert.equal(await part("log").evaluate((log) => getComputedStyle(log).borderBottomWidth), "0px");
});

test("on a phone, a floating bar that wraps leaves the bubble in reach", async (t) => {
  const { page } = await startSite(t, "<apc-chat></apc-chat>", {
    viewport: { width: 375, height: 700 },
    hasTouch: true,
  });
  for (let count = 1; count < 5; count++) await addAgent(t, page);
  const [bar, bubble] = ["[part=bar]", "[part=bubble]"].map((part) => page.locator(part));
  assert.ok((await bar.boundingBox()).height > 72);
  await until("the bubble to clear the bar", async () => {
    const { y, height } = await bubble.boundingBox();
    return y + height <= (await bar.boundingBox()).y;
  });
  await bubble.tap();
  await page.locator("apc-chat [part=panel]").waitFor();
});

test("a person asks, points, follows a link and signs out", async (t) => {
  const reads = calls("read_target", { kind: "customer", id: "cus_1" });
  const { model, server, context, page, part, say, traffic, kept } = await start(t, [
    says("Point at **a row**."),
    reads,
    says("They have 25 seats."),
    says("Still here."),
  ]);
  await part("bubble").waitFor();
  const before = traffic.length;
  await part("bubble").press("Enter");
  await part("field").and(page.locator(":focus")).waitFor();
  assert.ok(traffic.length > before, "the chat loads when it is opened");
  assert.deepEqual(await context.cookies(), [], "looking makes no owner");

  await say("Hello");
  await part("agent-message").locator("strong").getByText("a row").waitFor();
  await page.locator("apc-agents [part=agent-name]").getByText("Assistant").waitFor();
  await carry(page, part("mark"), page.locator("#a"));
  await page.mouse.up();
  await part("hint").getByText("customer cus_1").waitFor();
  await say("What is this?");
  await part("agent-message").getByText("25 seats").waitFor();
  assert.match(await part("tool-call").innerText(), /read_target\s+Done/);
  assert.match(model.requests[2].messages.at(-1).content, /Harbour Freightways/);
  await until("the turn to be kept", async () => (await kept()).includes("25 seats"));

  await page.getByRole("link", { name: "Next" }).click();
  await page.getByRole("heading", { name: "Next" }).waitFor();
  await say("And now?");
  await part("agent-message").getByText("Still here.").waitFor();
  assert.equal(await part("user-message").count(), 3);
  const { messages } = model.requests[3];
  assert.deepEqual(
    messages.slice(1, -1).map(({ content }) => content),
    ["Hello", "Point at **a row**.", "What is this?", "They have 25 seats."],
  );
  assert.match(messages.at(-1).content, /next\.html/);

  await part("field").press("Escape");
  await part("panel").waitFor({ state: "hidden" });
  await part("bubble").and(page.locator(":focus")).waitFor();
  // On a page that has not loaded the chat.
  await page.reload();
  await part("bubble").waitFor();
  assert.ok(await kept());
  await page.locator("apc-root").evaluate((root) => root.signOut());
  assert.equal(await kept(), null);
  assert.deepEqual([page.errors, traffic.filter((url) => !url.startsWith(server.origin))], [[], []]);
});

test("the mark points before the first message, and a revoke ends the conversation", async (t) => {
  const { model, page, part, say, kept } = await start(t, [says("Hi")]);
  await part("bubble").click();
  await part("mark").click();
  await page.locator("apc-chat [data-apc-mark][aria-pressed=true]").waitFor();
  await page.locator("#b").click();
  await part("hint").getByText("customer cus_2").waitFor();
  await say("First");
  await until("the turn to be kept", kept);

  await page.locator("[part=agent-button]").click();
  await revokeInMenu(page);
  await part("user-message").waitFor({ state: "detached" });
  assert.equal(await kept(), null);
  await say("Second");
  await part("agent-message").waitFor();
  assert.doesNotMatch(JSON.stringify(model.requests[1].messages), /First|cus_2/);
});

test("the first press on the mark can be a drag, or a slow click", async (t) => {
  const { page, part } = await start(t, [says("Hi")]);
  const pressUntilReal = async () => {
    await part("mark").and(page.locator(":not([data-apc-mark])")).hover();
    await page.mouse.down();
    await part("mark").and(page.locator(":focus[data-apc-mark]")).waitFor();
  };
  await part("bubble").click();
  await pressUntilReal();
  await page.mouse.move(...(await centreOf(page.locator("#a"))), { steps: 4 });
  await page.mouse.up();
  await part("hint").getByText("customer cus_1").waitFor();

  await page.locator("apc-root").evaluate((root) => root.revoke(root.agents[0].grants[0].id));
  await pressUntilReal();
  await page.mouse.up();
  await page.locator("#b").click();
  await part("hint").getByText("customer cus_2").waitFor();
});

test("hostile text stays text, a slow answer can be stopped, and a failure says so", async (t) => {
  const hostile = `<img src=/leak onerror=alert(1)> ![x](http://127.0.0.1:1/leak) [go](javascript:alert(1))`;
  const { model, server, page, part, say, traffic } = await start(t, [
    (reply) => reply.text(hostile),
    ({ outgoing }) => outgoing.writeHead(401).end(KEY),
    (reply) => reply.text("Half"),
  ]);
  await part("bubble").click();
  await say("Go");
  await part("agent-message").getByText("<img src=/leak").waitFor();
  const drawn = await part("agent-message")
    .locator("*")
    .evaluateAll((all) => all.map((each) => each.href ?? each.localName));
  assert.deepEqual(drawn, ["p", "http://127.0.0.1:1/leak"]);
  await page.getByRole("button", { name: "Stop" }).click();
  await part("error").getByText("Stopped").waitFor();
  await until("the model to be hung up on", () => model.requests[0].hungUp);

  await say("x".repeat(4001));
  assert.match(
    await part("field").evaluate((field) => field.validationMessage + field.value.length),
    /4000.*4001/,
  );
  await say("Again");
  await part("error").getByText("settings are wrong").waitFor();
  await say("Once more");
  await part("agent-message").getByText("Half").waitFor();
  const { stdout, stderr } = await server.stop();
  await part("error").getByText("connection was lost").waitFor();
  assert.ok(!(stdout + stderr).includes(KEY) && !(stdout + stderr).includes(model.options.baseUrl));
  assert.deepEqual([page.errors, traffic.filter((url) => url.includes("leak"))], [[], []]);
});

test("the model uses the page's actions, and a destructive one waits for a yes or a Stop", async (t) => {
  const files = {
    "index.html": page(`<script src="/log.js" defer></script><output></output>
      <apc-action name="add_task" description="Adds a task."><form><label>Text <input name="text" required></label><button>Add</button></form></apc-action>
      <apc-action name="purge" description="Deletes every task."><button id="purge">Purge</button></apc-action>`),
    "log.js": `const log = (text) => document.querySelector("output").append(text + ";");
      document.forms[0].onsubmit = (event) => (event.preventDefault(), log(event.target.text.value));
      purge.onclick = () => log("purged");`,
    "apc.policy.json": '{ "tools": { "add_task": "write" } }',
  };
  const script = [
    calls("add_task", {}),
    calls("add_task", { text: "milk" }),
    calls("purge"),
    calls("purge"),
    says("Gone."),
  ];
  const { model, context, page: board, part, say } = await start(t, script, files);
  const review = part("tool-call").getByRole("link", { name: "Review" });
  await part("bubble").click();
  await say("Add milk, then purge");
  await review.waitFor();
  assert.deepEqual(model.requests[0].tools[2].function.parameters.required, ["text"]);
  assert.match(model.requests[1].messages.at(-1).content, /invalid_arguments.*text/);
  const [approvals] = await Promise.all([context.waitForEvent("page"), review.click()]);
  await approvals.getByRole("button", { name: "Approve" }).waitFor();
  await board.getByRole("button", { name: "Stop" }).click();
  await approvals.getByText("Withdrawn").waitFor();
  await review.waitFor({ state: "detached" });
  assert.equal(await board.locator("output").innerText(), "milk;");

  await say("Purge after all");
  await approvals.getByRole("button", { name: "Approve" }).click();
  await part("agent-message").getByText("Gone.").waitFor();
  assert.equal(await board.locator("output").innerText(), "milk;purged;");
  assert.deepEqual(await part("tool-call").locator("span").allInnerTexts(), [
    "Failed",
    "Done",
    "Stopped",
    "Done",
  ]);
  assert.deepEqual(board.errors, []);
});

test("what the model and the person are told of a turn that ended early", async (t) => {
  const files = {
    "index.html": page(`<script src="/add.js" type="module"></script><output></output>`),
    "add.js": `await customElements.whenDefined("apc-root");
      document.querySelector("apc-root").addAction({
        name: "add_task",
        schema: { properties: { text: { type: "string" } } },
        async handler({ text }) {
          document.querySelector("output").append(text + ";");
          if (text.startsWith("slow")) await new Promise((resolve) => (window.finish = resolve));
        },
      });`,
    "apc.policy.json": '{ "tools": { "add_task": "write" } }',
  };
  const { model, server, context, page: tab, part, say } = await start(t, [], files);
  const [stalls, fails] = [() => {}, ({ outgoing }) => outgoing.writeHead(400).end()];
  const adds = (text) => calls("add_task", { text });
  const button = (name) => tab.getByRole("button", { name });
  const answered = (text) => part("agent-message").getByText(text, { exact: true }).waitFor();
  const told = () =>
    model.requests
      .at(-1)
      .messages.slice(1)
      .map(({ content }) => content.split("\n\nThe person's screen")[0]);
  async function begin(...script) {
    if (await button("New conversation").isVisible()) await button("New conversation").click();
    await tab.locator("output").evaluate((output) => output.replaceChildren());
    model.script = script;
    model.requests.length = 0;
  }
  await part("bubble").dblclick();

  await t.test("a double click sends and does not stop, and a stopped order is not sent again", async () => {
    await begin(stalls, says("Hello."));
    await part("field").fill("Delete everything");
    await slowDoubleClick(tab, button("Send"), button("Stop"));
    await until("the model to be asked", () => model.requests.length === 1);
    await part("field").fill("Hi");
    await slowDoubleClick(tab, button("Stop"), button("Send"));
    assert.equal(await part("user-message").count(), 1);
    await say("Hi");
    await answered("Hello.");
    assert.deepEqual(told(), ["Hi"]);
  });

  await t.test("Retry sends a failed message again, and goes on after the calls that ran", async () => {
    await begin(fails, adds("milk"), fails, says("Added."));
    await say("Add milk");
    await button("Retry").click();
    await part("tool-status").getByText("Done").waitFor();
    await button("Retry").waitFor();
    await tab.reload();
    await button("Retry").press("Enter");
    await answered("Added.");
    assert.equal(model.requests[1].messages.length, 2);
    assert.deepEqual(told(), [
      "Add milk",
      '[call add_task {"text":"milk"}: done]\n[ended: model_failed]',
      "Go on.",
    ]);
    assert.deepEqual([await part("user-message").count(), await part("error").count()], [1, 0]);
  });

  await t.test("Stop says how a running call ended, or that it may have run", async () => {
    const both = (reply) => (reply.call("add_task", { text: "slow 1" }), adds("never")(reply));
    await begin(both, adds("slow 2"), says("Yes."));
    await say("Add two");
    await tab.getByText("slow 1;").waitFor();
    await Promise.all([tab.waitForResponse("**/chat/stop"), button("Stop").click()]);
    await tab.evaluate(() => finish());
    await say("Add another");
    await tab.getByText("slow 2;").waitFor();
    await button("Stop").click();
    await say("Are you there?");
    await answered("Yes.");
    assert.deepEqual(await part("tool-status").allInnerTexts(), ["Done", "May have run"]);
    assert.equal(await tab.locator("output").innerText(), "slow 1;slow 2;");
    assert.deepEqual(told().slice(1, 4), [
      '[call add_task {"text":"slow 1"}: done]\n[ended: stopped]',
      "Add another",
      '[call add_task {"text":"slow 2"}: outcome_unknown]\n[ended: stopped]',
    ]);
    const activity = await openSection(tab, "Assistant", "Activity");
    await activity.getByText("may have taken effect").waitFor();
    assert.equal(await activity.getByText("Cancelled").count(), 1);
    await tab.keyboard.press("Escape");
  });

  await t.test("the assistant sees and acts on its own tab, and not the one in front", async () => {
    let other;
    async function addsOnceAnotherTabIsInFront(reply) {
      other = await openPage(context, `${server.origin}/index.html`);
      await other.locator("[part=agent-status]").waitFor();
      const agent = await addAgent(t, other);
      assert.match((await agent.call("get_current_view")).view.app_url, /index.html/);
      adds("eggs")(reply);
    }
    await begin(addsOnceAnotherTabIsInFront, says("Added."));
    await say("Add eggs");
    await answered("Added.");
    assert.deepEqual(
      [await tab.locator("output").innerText(), await other.locator("output").innerText()],
      ["eggs;", ""],
    );
    assert.doesNotMatch(model.requests[1].messages.at(-1).content, /index.html/);
  });
});
