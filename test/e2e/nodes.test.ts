// Two real `apc serve` processes on one real Redis, with the page on one and the agent on the other.
import assert from "node:assert/strict";
import { once } from "node:events";
import { describe, test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { WAIT_CLAIM_GAP_MS } from "../../src/protocol/constants.js";
import { redisStore } from "../../src/stores/redis.js";
import { runCommand, serveSite } from "../support/command.js";
import { conformanceApp } from "../support/conformance-app.js";
import { serveConformanceApp } from "../support/conformance-server.js";
import { connectAgent, ERAS } from "../support/mcp.js";
import { startRedis } from "../support/redis.js";
import { postSession, socketPage } from "../support/socket-page.js";
import { until } from "../support/until.js";

async function startCluster(t) {
  const redis = await startRedis();
  t.after(() => redis.close());
  const [a, b] = await Promise.all(
    [1, 2].map(() => serveSite(t, {}, ["--redis", redis.url, "--name", "Ledger"])),
  );
  return { redis, a, b };
}

/** A new person with a page on `pageNode`, and their agent on `agentNode`. */
async function cast(t, pageNode, agentNode, era?) {
  const page = await socketPage(t, pageNode.origin);
  const { grantId, mcpUrl } = await page.request("create-agent");
  const urlOn = (node) => node.origin + new URL(mcpUrl).pathname;
  const agentOn = (node) => connectAgent(t, urlOn(node), { era });
  const waitsAre = (...states) => until(`the waits ${states}`, () => `${page.waitStates()}` === `${states}`);
  return { page, grantId, urlOn, agentOn, waitsAre, agent: await agentOn(agentNode) };
}

const statusOf = async (url) => (await fetch(url, { method: "POST" })).status;

describe("several nodes", { concurrency: 2 }, () => {
  test("behave as one", { concurrency: true }, async (t) => {
    const { redis, a, b } = await startCluster(t);
    const cases = {
      async "a pin wakes the wait, and the page answers the read"(t, era) {
        const { page, grantId, agent, waitsAre } = await cast(t, a, b, era);
        const wait = agent.call("wait_for_focus");
        await waitsAre("open");
        await page.pin(grantId, "c1");
        const { focus } = await wait;
        assert.equal((await agent.call(focus.next, focus.next_args)).data, "Content of c1");
        await until("the page to hear", () => page.pinOf(grantId).read && page.presence().at(-1).count === 1);
      },
      async "a wait on one node takes over from a wait on the other"(t, era) {
        const { page, grantId, agent, agentOn, waitsAre } = await cast(t, a, b, era);
        const older = agent.call("wait_for_focus");
        await waitsAre("open");
        await pause(WAIT_CLAIM_GAP_MS);
        const newer = (await agentOn(a)).call("wait_for_focus");
        const { note, ...ended } = await older;
        assert.deepEqual(ended, { focus: null, timed_out: false });
        await page.pin(grantId, "c1");
        assert.equal((await newer).focus.id, "c1");
        await waitsAre("open", "closed", "open", "closed");
      },
      async "a cancellation frees the place, whichever node it reaches"(t, era) {
        const { page, grantId, urlOn, waitsAre } = await cast(t, a, b);
        const route = (url, init) => fetch(/cancelled/.test(init?.body) ? urlOn(a) : url, init);
        const agent = await connectAgent(t, urlOn(b), { era, fetch: route });
        const aborter = new AbortController();
        const wait = assert.rejects(agent.call("wait_for_focus", {}, { signal: aborter.signal }));
        await waitsAre("open");
        aborter.abort();
        await Promise.all([wait, waitsAre("open", "closed")]);
        await page.pin(grantId, "c1");
        assert.equal((await agent.call("wait_for_focus")).focus.id, "c1");
      },
      async "a revoke ends the wait, and holds on both"(t, era) {
        const { page, grantId, agent, urlOn, waitsAre } = await cast(t, a, b, era);
        const wait = agent.call("wait_for_focus");
        await waitsAre("open");
        await page.request("revoke", { grantId });
        assert.deepEqual([await statusOf(urlOn(b)), await statusOf(urlOn(a))], [403, 403]);
        assert.equal((await wait).error, "revoked");
      },
    };
    await Promise.all([
      ...Object.entries(cases).flatMap(([name, run]) =>
        ERAS.map((era) => t.test(`${era}: ${name}`, (t) => run(t, era))),
      ),
      t.test("a revoke from the terminal reaches the page and the wait", async (t) => {
        const { page, grantId, agent, waitsAre } = await cast(t, a, b);
        const wait = agent.call("wait_for_focus", { timeout_s: 50 });
        await waitsAre("open");
        const env = { ...process.env, APC_REDIS_URL: redis.url };
        assert.equal((await runCommand(t, ["agents", "revoke", grantId], { env })).code, 0);
        assert.equal((await wait).error, "revoked");
        await until("the page to hear", () => page.state.agents.length === 0);
      }),
    ]);
  });

  test("killing a node loses no confirmed pin, and a read follows the page to the other", async (t) => {
    const { a, b } = await startCluster(t);
    const { page, grantId, agent } = await cast(t, a, b);
    const drop = await page.pin(grantId, "c1");
    await a.stop();
    const { focus } = await agent.call("wait_for_focus");
    assert.equal(focus.id, "c1");

    const read = agent.call(focus.next, focus.next_args);
    const again = await socketPage(t, b.origin, { headers: page.headers });
    again.report({ holds: [drop] });
    assert.equal((await read).data, "Content of c1");
  });

  test("a node that only stalled keeps its page", async (t) => {
    const { a, b } = await startCluster(t);
    const { page, grantId, agent } = await cast(t, a, b);
    await page.pin(grantId, "c1");
    a.command.child.kill("SIGSTOP");
    const read = () => agent.call("read_target", { kind: "customer", id: "c1" });
    assert.equal((await read()).error, "page_closed");
    a.command.child.kill("SIGCONT");
    await until("the page to answer again", async () => (await read()).data === "Content of c1", 8_000);
  });

  test("a wait that died with its node loses no pin", async (t) => {
    const { a, b } = await startCluster(t);
    const { page, grantId, agent, agentOn, waitsAre } = await cast(t, a, b);
    const lost = assert.rejects(agent.call("wait_for_focus"));
    await waitsAre("open");
    await Promise.all([b.stop(), lost]);
    await page.pin(grantId, "c1");
    const { call } = await agentOn(a);
    assert.equal((await until("the pin", async () => (await call("wait_for_focus")).focus)).id, "c1");
    await waitsAre("open", "closed", "open", "closed");
  });

  test("while Redis is away calls fail closed, and they recover when it returns", async (t) => {
    const { redis, a, b } = await startCluster(t);
    const { page, grantId, agent, urlOn, waitsAre } = await cast(t, a, b);
    const revoked = await cast(t, a, b);
    await revoked.page.request("revoke", { grantId: revoked.grantId });
    const wait = agent.call("wait_for_focus", { timeout_s: 50 });
    await waitsAre("open");

    await redis.kill();
    await assert.rejects(agent.call("get_current_view"), /store_unavailable/);
    await assert.rejects(page.pin(grantId, "c1"), { error: "store_unavailable" });
    assert.deepEqual([await statusOf(urlOn(a)), await statusOf(revoked.urlOn(b))], [503, 503]);
    assert.equal((await postSession(`${a.origin}/apc`)).status, 503);

    await redis.start();
    for (const node of [a, b])
      await until("a node", async () => (await statusOf(revoked.urlOn(node))) === 403);
    const again = await socketPage(t, a.origin, { headers: page.headers });
    await again.pin(grantId, "c2");
    // A wait that woke while Redis was away has failed, as any call does, and has left the pin to the next.
    const ended = await wait;
    if (ended.isError) assert.equal(ended.error, "store_unavailable");
    const { focus } = ended.isError ? await agent.call("get_current_view") : ended;
    assert.equal((await agent.call(focus.next, focus.next_args)).data, "Content of c2");
  });

  test("an app's tool is stopped by a cancellation that reaches another node", async (t) => {
    const redis = await startRedis();
    let signal;
    const tools = [
      { ...conformanceApp.tools.at(-1), run: (_, call) => once((signal = call.signal), "abort") },
    ];
    const serve = async () => serveConformanceApp({ tools, store: await redisStore({ url: redis.url }) });
    const [a, b] = await Promise.all([serve(), serve()]);
    t.after(() => Promise.all([a.close(), b.close()]).then(redis.close));
    const { page, urlOn } = await cast(t, a, b);
    const route = (url, init) => fetch(/cancelled/.test(init?.body) ? urlOn(a) : url, init);
    const aborter = new AbortController();
    const { call } = await connectAgent(t, urlOn(b), { fetch: route });
    call("report", {}, { signal: aborter.signal }).catch(() => {});
    await until("the call to show", () => page.heard.some(({ type }) => type === "calling"));
    aborter.abort();
    await until("the tool to be stopped", () => signal.aborted);
  });

  test("a Redis that cannot be used ends the command with one line", async (t) => {
    const redis = await startRedis();
    await redis.close();
    const url = redis.url.replace("//", "//:hunter2@");
    for (const [flags, cause] of [
      [[], /ECONNREFUSED/],
      [["--data", "here"], /cannot be used with/],
    ]) {
      const { code, stderr } = await runCommand(t, ["serve", "--port", "0", "--redis", url, ...flags]);
      assert.equal(code, 1);
      assert.match(stderr, /^apc: .*\n$/);
      assert.match(stderr, cause);
      assert.doesNotMatch(stderr, /hunter2/);
    }
  });
});
