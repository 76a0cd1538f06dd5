import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { bundlingFor } from "../../demo/shared/bundling.js";
import { ROW, startActions } from "../support/actions.js";
import { pageOf, SCRIPT } from "../support/browser.js";
import { until } from "../support/until.js";

const STRICT = `<meta http-equiv="content-security-policy" content="script-src 'self'; require-trusted-types-for 'script'">`;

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
    const { page, agent } = await startActions(t, "", { head, files: { "app.js": outputFiles[0].text } });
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
  const { page, agent, log } = await startActions(t, "", { head: STRICT + SCRIPT });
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
  const { page, agent } = await startActions(t, '<apc-action name="act"></apc-action>');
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
  const { page, agent } = await startActions(
    t,
    `<form toolname="act" toolautosubmit action="/next.html"><input name="q"></form>`,
    {
      files,
    },
  );
  const { result } = await agent.call("call_action", { name: "act", args: { q: "tea" } });
  assert.deepEqual(result, { submitted: true, page_moved_on: true });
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

test("1,000 rows mount with no message, and a handler hears that its agent was revoked", async (t) => {
  const { page, agent, log } = await startActions(t, "");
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

test("a resolver's and a handler's own refusals arrive, whatever they hold", async (t) => {
  const { page, agent } = await startActions(t, ROW);
  await page.locator("apc-root").evaluate(async (root, grantId) => {
    const { ApcError } = await import(`${location.origin}/apc/apc.js`);
    const refuse = () => {
      if (window.code) throw new ApcError(window.code, "No. ".repeat(100_000), { root, cents: 1n });
    };
    root.addResolver("task", refuse);
    root.addAction({ name: "act", description: "Refuses.", handler: refuse });
    await root.pin(grantId, { kind: "task", id: "t_1" });
  }, agent.grantId);
  for (const [code, expected] of [
    ["http_404", "http_404"],
    ["cancelled", "app_cancelled"],
    [503, "503"],
  ]) {
    await page.evaluate((code) => (window.code = code), code);
    const answers = [
      await agent.call("read_target", { kind: "task", id: "t_1" }),
      await agent.call("call_action", { name: "act" }),
    ];
    for (const { error, message } of answers)
      assert.deepEqual([error, message], [expected, "No. ".repeat(250)]);
  }
});
