// The handler and the Durable Object store, in Cloudflare's runtime and without its Node compatibility.
import assert from "node:assert/strict";
import { once } from "node:events";
import { request } from "node:http";
import { after, describe, test } from "node:test";
import { appChecks } from "../../src/conformance/index.js";
import { subjectAt } from "../support/conformance-server.js";
import { tempFolder } from "../support/files.js";
import { bearer, connectAgent, ERAS, postRpc } from "../support/mcp.js";
import { says, startModel } from "../support/model.js";
import { socketPage } from "../support/socket-page.js";
import { until } from "../support/until.js";
import { startWorker } from "../support/worker-host.js";

const { origin, stop } = await startWorker();
after(stop);

test("the store keeps every rule for one node", async () => {
  const results = await (await fetch(`${origin}/store-checks`)).json();
  assert.ok(results.length > 10);
  assert.deepEqual(
    results.filter(({ status }) => status !== "pass"),
    [],
  );
});

describe("the handler conforms", { concurrency: 12 }, () => {
  for (const { name, run } of appChecks(subjectAt(origin))) {
    const expected = /^(page|phone)\./.test(name) ? { skipped: "It needs a browser." } : undefined;
    test(name, async () => assert.deepEqual(await run(), expected));
  }
});

test("agents of both eras are served, and the app can revoke them", async (t) => {
  const { token } = await (await fetch(`${origin}/issueToken/u1`)).json();
  for (const era of ERAS) {
    const { call } = await connectAgent(t, `${origin}/apc/mcp`, { era, ...bearer(token) });
    assert.equal((await call("get_invoice", { id: "i1" })).total, 12);
  }
  assert.equal(await (await fetch(`${origin}/revokeAll/u1`)).json(), 1);
  assert.equal((await postRpc(`${origin}/apc/mcp/${token}`, "ping")).status, 403);
});

test("a wait that lasts gives its pin to clients of both eras", async (t) => {
  const page = await socketPage(t, origin);
  for (const era of ERAS) {
    const { grantId, mcpUrl } = await page.request("create-agent");
    const streamed = [];
    const watched = async (...request) => {
      const response = await fetch(...request);
      if (response.headers.get("content-type") === "text/event-stream") streamed.push(response);
      return response;
    };
    const { call } = await connectAgent(t, mcpUrl, { era, fetch: watched });
    const waiting = call("wait_for_focus", { timeout_s: 50 });
    await until("the answer to begin", () => streamed.length > 0);
    await page.pin(grantId, "c1");
    assert.equal((await waiting).focus.id, "c1");
  }
});

test("an agent and its pin outlive the object", async (t) => {
  const folder = tempFolder();
  let worker = await startWorker(folder);
  t.after(() => worker.stop());
  const page = await socketPage(t, worker.origin);
  const { grantId, mcpUrl } = await page.request("create-agent");
  await page.pin(grantId, "c1");
  await worker.stop();
  worker = await startWorker(folder);
  const { call } = await connectAgent(t, worker.origin + new URL(mcpUrl).pathname);
  assert.equal((await call("get_current_view")).focus.id, "c1");
});

test("a pin that is dropped just after a hang-up stays unread", async (t) => {
  const page = await socketPage(t, origin);
  // Before the answer has begun, and after.
  for (const isStreaming of [false, true]) {
    const { grantId, mcpUrl } = await page.request("create-agent");
    const params = { name: "wait_for_focus", arguments: { timeout_s: 50 } };
    const headers = { "content-type": "application/json", accept: "application/json, text/event-stream" };
    const asking = request(mcpUrl, { method: "POST", headers, agent: false }).on("error", () => {});
    asking.end(JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params }));
    const waitIs = (state) => page.next(({ event }) => event?.state === state && event.grant_id === grantId);
    await (isStreaming ? once(asking, "response") : waitIs("open"));
    const closed = waitIs("closed");
    await new Promise((resolve) => asking.destroy().on("close", resolve));
    await Promise.all([page.pin(grantId, "c1"), closed]);
    const ended = async () =>
      (await page.request("read-activity", { limit: 1 })).entries[0]?.grantId === grantId;
    await until("the wait to end", ended);
    assert.equal(
      (await (await connectAgent(t, mcpUrl)).call("wait_for_focus", { timeout_s: 1 })).focus?.id,
      "c1",
    );
  }
});

test("chat's spending cap and a tool's rate outlive the object", async (t) => {
  const [folder, model] = [tempFolder(), await startModel(t, says("Hello"))];
  const options = {
    chat: { ...model.options, limits: { turnsPerDay: 41 } },
    policy: { rateLimit: { perToolPerMin: 1 } },
  };
  const tools = { list_actions: () => ({ actions: [], context: [] }) };
  const statuses = [];
  let cookie;
  let agentPath;
  let firstCallAt;
  for (const turns of [1, 41]) {
    const worker = await startWorker(folder, options);
    t.after(() => worker.stop().catch(() => {}));
    const page = await socketPage(t, worker.origin, { headers: cookie, tools });
    cookie = page.headers;
    await page.request("resident-agent");
    agentPath ??= new URL((await page.request("create-agent")).mcpUrl).pathname;
    const { error } = await (await connectAgent(t, worker.origin + agentPath)).call("archive");
    if (!firstCallAt) firstCallAt = Date.now();
    // On a very slow machine the minute may be over.
    else if (Date.now() - firstCallAt < 50_000) assert.equal(error, "rate_limited");
    for (let count = 0; count < turns; count++) {
      const body = JSON.stringify({ messages: [{ role: "user", text: "Hi" }] });
      const headers = { "content-type": "application/json", ...cookie };
      const response = await fetch(`${worker.origin}/apc/chat`, { method: "POST", headers, body });
      await response.text();
      statuses.push(response.status);
    }
    await worker.stop();
  }
  assert.deepEqual(statuses, [...Array(41).fill(200), 429]);
});
