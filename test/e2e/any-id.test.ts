import assert from "node:assert/strict";
import { test } from "node:test";
import { badgeOf, carry, markOf, startSite } from "../support/browser.js";
import { dropOn, part } from "../support/things.js";
import { until } from "../support/until.js";

const IDS = ["ana.ruiz+work@example.com", "src/main/Ünï code.ts", "顧客 42", 'a"b\\c]', "x".repeat(200)];
const escaped = (text) => text.replaceAll('"', "&quot;");

test("any id travels as an opaque key, which holds after a reload, and the page's code gets the original", async (t) => {
  const rows = IDS.map(
    (id, at) =>
      `<p id="p${at}" data-focus="user:${escaped(id)}">Row ${at} <apc-action name="greet"></apc-action></p>`,
  );
  const script = `<script type="module">await customElements.whenDefined("apc-action");
    document.querySelector("apc-root").addResolver("user", ({ id }) => ({ id }));
    for (const action of document.querySelectorAll("apc-action")) action.handler = (_, { target, key }) => [target.id, key];</script>`;
  const files = { "apc.policy.json": '{ "tools": { "greet": "read" } }' };
  const { page, agent } = await startSite(t, `<apc-root bar>${rows.join("")}</apc-root>${script}`, { files });
  const keys = new Set();
  for (const [at, id] of IDS.entries()) {
    const { target, data } = await dropOn(page, agent, page.locator(`#p${at}`));
    assert.match(target.id, /^opaque-[a-z\d]+$/);
    assert.deepEqual(data, { id });
    const { result } = await agent.call("call_action", { name: "greet", args: { key: `user:${target.id}` } });
    assert.deepEqual(result, [id, `user:${id}`]);
    keys.add(target.id);
  }
  assert.equal(keys.size, IDS.length);
  await page.reload();
  await badgeOf(page, agent).waitFor();
  const { data, held } = await agent.read();
  assert.deepEqual([data, held], [{ id: IDS.at(-1) }, undefined]);

  await page
    .locator("apc-root")
    .evaluate((root, [grant, id]) => root.pin(grant, { kind: "user", id }), [agent.grantId, IDS[0]]);
  assert.equal((await agent.read()).target.id, [...keys][0]);
  assert.doesNotMatch(
    JSON.stringify([await agent.call("get_current_view"), await agent.call("list_actions")]),
    /ruiz/,
  );
});

test("a rule needs no id, and one whose attribute is missing says so", async (t) => {
  const body = `<apc-rule selector="li" kind="task"></apc-rule><apc-rule selector="h1" kind="title" id-from="data-id"></apc-rule>
    <ul><li>Buy rope</li><li>Mend sail</li></ul><h1>Tasks</h1><p>Plain</p>`;
  const { page, agent } = await startSite(t, body);
  const { target, data } = await dropOn(page, agent, page.getByText("Mend sail"));
  assert.deepEqual([target.kind, data], ["task", "Mend sail"]);
  for (const text of ["Tasks", "Plain"]) {
    await carry(page, markOf(page, agent), page.getByText(text));
    await page.mouse.up();
    await part(page, "missed").waitFor();
  }
  await until("a warning", async () =>
    (await page.consoleMessages()).some((each) => /rule "h1", but has no data-id/.test(each.text())),
  );
});

test("one param of a view that is no key costs only itself", async (t) => {
  const { agent } = await startSite(
    t,
    `<apc-view screen="list" params='{"plan":"team","page":2}' selection="user:a@b.example"></apc-view>`,
  );
  const { params, selection } = (await agent.call("get_current_view")).view;
  assert.deepEqual(params, { plan: "team" });
  assert.match(selection.id, /^opaque-/);
});
