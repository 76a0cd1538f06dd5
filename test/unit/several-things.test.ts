import assert from "node:assert/strict";
import { test } from "node:test";
import { McpServer } from "@modelcontextprotocol/server";
import fc from "fast-check";
import * as z from "zod";
import { ApcError } from "../../src/protocol/errors.js";
import { thingsOf } from "../../src/protocol/pins.js";
import { parseTarget } from "../../src/protocol/target.js";
import { startApp } from "../support/app-server.js";
import { startWithAgent } from "../support/engine.js";
import { connectAgent } from "../support/mcp.js";
import { socketPage } from "../support/socket-page.js";

const IMAGE = { type: "image", data: "AAAA", mimeType: "image/png" };
let drops = 0;

/** `keys` are written `kind:id`. */
function pin(page, grantId, keys, more = {}) {
  const [first, ...others] = keys.map((key) => {
    const [kind, id] = key.split(":");
    return { target: parseTarget({ kind, id }), drop: `drop${String(++drops).padStart(8, "0")}` };
  });
  return page.request("pin", { grantId, ...first, others, view: page.lastReport.view, ...more });
}

async function follow({ call }) {
  const { focus } = await call("get_current_view");
  return call(focus.next, focus.next_args);
}

const kinds = { customer: { read: ({ id }) => ({ tool: "get_customer", args: { id } }) } };
const ledger = {
  kinds,
  tools: [
    {
      name: "get_customer",
      description: "A customer.",
      risk: "read",
      input: z.object({ id: z.string() }),
      targets: ({ id }) => ({ kind: "customer", id }),
      run({ id }) {
        if (id.endsWith("gone")) throw new ApcError("not_found", "No such customer.");
        return { name: id };
      },
    },
  ],
  scopes: { options: [{ id: "north", label: "North" }], sees: ({ id }) => id.startsWith("north") },
};
const outcomes = ({ items }) => items.map(({ data, error }) => error ?? data);

test("each thing is read by the app's tool or by the page, and one that fails costs only itself", async () => {
  const { page, agent } = await startWithAgent(ledger);
  await pin(page, agent.grantId, ["customer:north_1", "note:n1", "customer:north_gone"]);
  assert.deepEqual(outcomes(await follow(agent)), [{ name: "north_1" }, "Content of n1", "not_found"]);
});

test("the person is shown that a read failed, by whichever tool, until one succeeds", async () => {
  const { page, agent } = await startWithAgent(ledger);
  async function failed(...keys) {
    if (keys.length > 0) await pin(page, agent.grantId, keys);
    await follow(agent);
    await page.settled();
    return !!page.pinOf(agent.grantId).failed;
  }
  assert.equal(await failed("customer:north_gone"), true);
  await agent.call("get_customer", { id: "north_1" });
  await page.settled();
  assert.equal(page.pinOf(agent.grantId).failed, true, "another customer is not the pin");
  assert.equal(await failed("customer:north_1", "customer:north_gone"), true);
  assert.equal(await failed("customer:north_1"), false);
  await agent.call("get_customer", { id: "north_gone" });
  await page.settled();
  assert.equal(page.pinOf(agent.grantId).failed, undefined);

  const { read_target } = page.tools;
  page.tools.read_target = () => ({ failure: { error: "target_gone", message: "Gone." } });
  assert.equal(await failed("note:n1"), true);
  page.tools.read_target = read_target;
  assert.equal(await failed(), false);
});

test("a scope refuses a drop with any thing outside it, and keeps the page's own text back", async () => {
  const { page, agent } = await startWithAgent(ledger, { scope: "north" });
  await assert.rejects(pin(page, agent.grantId, ["customer:north_1", "customer:south_1"]), {
    error: "out_of_scope",
  });
  await pin(page, agent.grantId, ["customer:north_1", "note:north_note"]);
  assert.deepEqual(outcomes(await follow(agent)), [{ name: "north_1" }, "permission_denied"]);
});

test("a pack that is chosen later leaves out what lies outside it, down to the key", async () => {
  const { page, agent } = await startWithAgent(ledger);
  const { grantId } = agent;
  await pin(page, grantId, ["customer:a1", "customer:b2", "customer:c3"]);
  const add = ["a1", "c3"].map((id) => ({ kind: "customer", id }));
  await page.request("save-pack", { packId: "pack_0001", change: { name: "Two", add } });
  await page.request("set-permissions", { grantId, change: { pack: "pack_0001" } });
  const answer = await follow(agent);
  assert.deepEqual([outcomes(answer), answer.trimmed], [[{ name: "a1" }, { name: "c3" }], true]);
  assert.doesNotMatch(JSON.stringify([answer, await agent.call("get_current_view")]), /b2/);
});

test("a kind that the app's own McpServer reads comes with the page's words, picture and note", async (t) => {
  function mcpServer() {
    const server = new McpServer({ name: "ledger", version: "1.0.0" });
    const about = { annotations: { readOnlyHint: true }, inputSchema: z.object({ id: z.string() }) };
    server.registerTool("get_customer", about, ({ id }) => ({
      content: [{ type: "text", text: JSON.stringify({ name: id }) }],
    }));
    return server;
  }
  const { origin } = await startApp(t, { owner: "browser", kinds, mcpServer });
  const tools = {
    read_target: () => ({ data: null, source: "element", selection: "late", picture: IMAGE }),
    read_note: () => ({ text: "Why?" }),
  };
  const page = await socketPage(t, origin, { tools });
  const { grantId, mcpUrl } = await page.request("create-agent");
  const { call, client } = await connectAgent(t, mcpUrl);
  await pin(page, grantId, ["customer:c1", "customer:c2"], { extras: true, note: "note_0001" });

  const { focus } = await call("get_current_view");
  const { content } = await client.callTool({ name: focus.next, arguments: focus.next_args });
  const { items, note } = JSON.parse(content[0].text);
  assert.deepEqual(
    items.map(({ data, selection, picture }) => [data, selection, picture]),
    [
      [{ name: "c1" }, "late", { image: 1 }],
      [{ name: "c2" }, undefined, undefined],
    ],
  );
  assert.deepEqual([note, content.slice(1)], ["Why?", [IMAGE]]);
});

test("after any drops and removals, the agent reads just the things that are left, in the order of pointing", async () => {
  const ids = fc.uniqueArray(fc.nat(29), { minLength: 1, maxLength: 12 });
  const step = fc.oneof(fc.record({ ids, add: fc.boolean() }), fc.record({ remove: fc.nat() }));
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 1, maxLength: 8, size: "max" }), async (steps) => {
      const { page, agent } = await startWithAgent();
      const { grantId } = agent;
      let expected = [];
      for (const { ids, add, remove } of steps) {
        if (ids) {
          const joined = [...new Set([...(add ? expected : []), ...ids.map((id) => `n${id}`)])];
          const pinning = pin(
            page,
            grantId,
            ids.map((id) => `note:n${id}`),
            { add },
          );
          if (joined.length > 20) await assert.rejects(pinning, { error: "too_many_things" });
          else expected = await pinning.then(() => joined);
        } else if (expected.length > 0) {
          const at = remove % expected.length;
          await page.request("unpin", { grantId, drop: thingsOf(page.pinOf(grantId))[at].drop });
          expected.splice(at, 1);
        }
        const answer = expected.length > 0 ? await follow(agent) : { items: [] };
        assert.deepEqual(
          (answer.items ?? [answer]).map(({ data }) => data),
          expected.map((id) => `Content of ${id}`),
        );
        assert.equal("items" in answer, expected.length !== 1);
      }
    }),
    { seed: 2027, numRuns: 60 },
  );
});
