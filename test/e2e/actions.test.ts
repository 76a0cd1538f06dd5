import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { bundlingFor } from "../../demo/shared/bundling.js";
import { addAgent, centreOf, newPerson, openPage, pageOf, SCRIPT } from "../support/browser.js";
import { serveSite } from "../support/command.js";
import { tempFolder } from "../support/files.js";
import { until } from "../support/until.js";

const STRICT = `<meta http-equiv="content-security-policy" content="script-src 'self'; require-trusted-types-for 'script'">`;
const ROW = `<p data-focus="task:t_1"><apc-action name="erase" description="Erases a task"><button>Erase</button></apc-action></p>`;

/** `act` runs at once, and any other action waits. The page notes clicks and submits in `log`, and keeps its sockets. */
async function start(t, body, { files = {}, head = SCRIPT } = {}) {
  const policy = join(tempFolder({ "policy.json": '{ "tools": { "act": "write" } }' }), "policy.json");
  const server = await serveSite(t, { "index.html": pageOf(`<main>${body}</main>`, head), ...files }, [
    "--policy",
    policy,
  ]);
  const person = await newPerson(t);
  await person.addInitScript(() => {
    Object.assign(window, { log: [], sockets: [] });
    window.WebSocket = new Proxy(WebSocket, {
      construct(Socket, args) {
        return (sockets[sockets.length] = new Socket(...args));
      },
    });
    addEventListener(
      "click",
      ({ target }) => target.closest("p") && log.push(target.closest("p").dataset.focus),
    );
  });
  const page = await openPage(person, server.origin);
  const agent = await addAgent(t, page);
  const spotlight = page.locator("[part=spotlight]");
  let approvals;
  return {
    server,
    page,
    agent,
    spotlight,
    log: () => page.evaluate(() => log),
    async ask(name, args) {
      const held = await agent.call("call_action", { name, args, wait_s: 0 });
      assert.equal(held.status, "awaiting_approval", JSON.stringify(held));
      await spotlight.waitFor();
      return () => agent.call("get_call_result", { call_id: held.call_id, wait_s: 20 });
    },
    async decide(verdict) {
      approvals ??= await openPage(
        person,
        await page.locator("apc-root").evaluate((root) => root.approvalsUrl),
      );
      await approvals.getByRole("button", { name: new RegExp(`^${verdict}`) }).click();
    },
  };
}

for (const framework of ["react", "vue", "angular"]) {
  test(`a form bound by ${framework} holds what an agent filled in`, async (t) => {
    const folder = fileURLToPath(new URL("../forms", import.meta.url));
    const { outputFiles } = await build({
      absWorkingDir: folder,
      entryPoints: [`./${framework}`],
      bundle: true,
      minify: true,
      write: false,
      format: "esm",
      ...(framework !== "vue" && (await bundlingFor(framework, folder))),
    });
    const head = `${SCRIPT}<script type="module" src="/app.js"></script>`;
    const { page, agent } = await start(t, "", { head, files: { "app.js": outputFiles[0].text } });
    await page.locator("form").waitFor();
    for (const args of [
      { title: "Trip", seats: 3, notes: "a\nb", gift: true, plan: "b", size: "l", tags: ["x", "y"] },
      { title: "Trip", seats: 0, notes: "", gift: false, plan: "a", size: "s", tags: ["y"] },
    ]) {
      assert.deepEqual((await agent.call("call_action", { name: "act", args })).result, { submitted: true });
      assert.deepEqual(await page.evaluate(() => saved), args);
    }
    assert.deepEqual(page.errors, []);
  });
}

test("a call that is sent again after a reconnect runs once, under a strict CSP", async (t) => {
  const { page, agent, log } = await start(t, "", { head: STRICT + SCRIPT });
  await page.locator("apc-root").evaluate((root) => {
    const schema = { type: "object", properties: { n: { anyOf: [{ type: "integer" }] } } };
    root.addAction({
      name: "act",
      schema,
      handler({ n }) {
        window.log.push(n);
        // The answer is lost with the socket.
        sockets.at(-1).close();
        return n + 1;
      },
    });
  });
  assert.deepEqual(await agent.call("call_action", { name: "act", args: { n: 1 } }), {
    status: "done",
    result: 2,
  });
  assert.deepEqual([await log(), await page.evaluate(() => sockets.length), page.errors], [[1], 2, []]);
});

test("the page checks arguments against any JSON Schema before anything runs, and names the field", async (t) => {
  const { page, agent } = await start(t, '<apc-action name="act"></apc-action>');
  async function callWith(property, x) {
    await page.locator("apc-action").evaluate((action, x) => {
      window.runs = 0;
      Object.assign(action, { schema: { properties: { x } }, handler: () => window.runs++ });
    }, property);
    const { error, message } = await agent.call("call_action", { name: "act", args: { x } });
    return { error, message, runs: await page.evaluate(() => window.runs) };
  }
  const days = { type: "array", items: { type: "string", format: "date" } };
  for (const [property, valid, invalid, cause] of [
    [{ maxLength: 3 }, "LIS", "LISBON", /^x: /],
    [{ pattern: "^[A-Z]{3}$" }, "LIS", "LISBON", /^x: /],
    [days, ["2026-02-28"], ["2026-02-28", "2026-02-30"], /^x\.1: /],
    [days, [], "today", /^x: Its type "string" is invalid/],
  ]) {
    assert.equal((await callWith(property, valid)).runs, 1);
    const { error, message, runs } = await callWith(property, invalid);
    assert.deepEqual([error, runs], ["invalid_arguments", 0]);
    assert.match(message, cause);
  }
  const malformed = await callWith({ enum: "a" }, "a");
  assert.deepEqual([malformed.error, malformed.runs], ["page_error", 0]);
});

test("a submit that navigates is answered, and a page that vanishes mid-call leaves the outcome unknown", async (t) => {
  const files = { "next.html": pageOf("Next") };
  const { page, agent } = await start(t, `<form toolname="act" action="/next.html"><input name="q"></form>`, {
    files,
  });
  assert.equal((await agent.call("call_action", { name: "act", args: { q: "tea" } })).status, "done");
  await page.waitForURL("**/next.html?q=tea");
  await page.locator("apc-root").evaluate((root) =>
    root.addAction({
      name: "act",
      handler() {
        return new Promise(() => location.reload());
      },
    }),
  );
  await until("the action", async () => (await agent.call("list_actions")).actions?.length === 1);
  assert.equal((await agent.call("call_action", { name: "act" })).error, "outcome_unknown");
});

test("a waiting form is locked and shown, and then exactly what was shown is sent", async (t) => {
  const { page, ask, decide, log, spotlight } = await start(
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
  const { page, ask, decide, log, spotlight } = await start(t, ROW);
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
  const { server, page, ask, decide, log, spotlight } = await start(t, ROW);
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

test("1,000 rows mount with no message, and a handler hears that its agent was revoked", async (t) => {
  const { page, agent, log } = await start(t, "");
  await agent.call("list_actions");
  const sent = await page.evaluate(async (row) => {
    const sent = [];
    const socket = sockets.at(-1);
    socket.send = sent.push.bind(sent);
    document.querySelector("main").innerHTML = Array.from({ length: 1000 }, (_, n) =>
      row.replace("t_1", `t_${n}`),
    ).join("");
    await document.querySelector("p:last-child apc-action").updateComplete;
    await new Promise(requestAnimationFrame);
    delete socket.send;
    return sent;
  }, ROW);
  assert.deepEqual(sent, []);

  await page.locator("apc-root").evaluate((root) =>
    root.addAction({
      name: "act",
      handler(_args, { grantId, signal }) {
        void root.revoke(grantId);
        return new Promise((resolve) =>
          signal.addEventListener("abort", () => resolve(window.log.push("aborted"))),
        );
      },
    }),
  );
  assert.equal((await agent.call("call_action", { name: "act" })).error, "revoked");
  await until("the abort", async () => (await log()).includes("aborted"));
});
