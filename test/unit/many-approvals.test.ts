import assert from "node:assert/strict";
import { once } from "node:events";
import { get } from "node:http";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { WebSocket } from "ws";
import { startApp } from "../support/app-server.js";
import { startWithAgent } from "../support/engine.js";
import { connectAgent } from "../support/mcp.js";
import { socketPage } from "../support/socket-page.js";
import { until } from "../support/until.js";

const ACTION = {
  prepare_action: ({ args }) => ({ description: "Erases", risk: null, args, targets: [] }),
  hold_action: () => new Promise(() => {}),
};
const LARGE = { text: "x".repeat(250_000) };

const erase = (agent, args = {}) => agent.call("call_action", { name: "erase", args, wait_s: 0 });
const times = (count, task) => Promise.all(Array.from({ length: count }, task));
const approvalsOf = (page) => page.heard.filter(({ type }) => type === "approval");

/** The approvals page's socket, as a browser would get it. Gives the cards that it is sent. */
async function openApprovals(t, origin) {
  const headers = { "sec-fetch-mode": "navigate", "sec-fetch-dest": "document" };
  const [answer] = await once(get(`${origin}/apc/approvals`, { headers }), "response");
  const [, ticket] = /data-ticket="(.+?)"/.exec(await text(answer));
  const socket = new WebSocket(`${origin}/apc/socket`, ["apc.v1", ticket], { origin: "null" });
  t.after(() => socket.terminate());
  const cards = [];
  socket.on("message", (data) => cards.push(JSON.parse(data.toString())));
  return cards;
}

test("each page hears of each waiting call once, however many wait and however many pages open", async () => {
  const { agent, page, openPage, clock } = await startWithAgent();
  Object.assign(page.tools, ACTION);
  const asking = times(32, () => erase(agent));
  await clock.advance(0);
  await asking;
  await clock.advance(5_000);
  const later = [await openPage({ visible: false }), await openPage({ visible: false })];
  await clock.advance(5_000);
  assert.deepEqual(
    [page, ...later].map((each) => approvalsOf(each).length),
    [32, 32, 32],
  );
});

test("a full load of the largest calls cuts off no page, not even a slow or a late one", async (t) => {
  const { apc, origin } = await startApp(t, { owner: () => "u1" });
  const page = await socketPage(t, origin, { tools: ACTION });
  const slow = await socketPage(t, origin);
  page.report();
  const agents = await times(2, async () => connectAgent(t, (await page.request("create-agent")).mcpUrl));
  slow.socket.pause();
  const held = (await Promise.all(agents.map((agent) => times(32, () => erase(agent, LARGE))))).flat();
  assert.deepEqual([...new Set(held.map(({ status }) => status))], ["awaiting_approval"]);
  slow.socket.resume();

  const late = await socketPage(t, origin);
  const cards = await openApprovals(t, origin);
  const counts = () => [...[page, slow, late].map(approvalsOf), cards].map(({ length }) => length);
  await until("all to have heard", () => counts().every((count) => count >= 64));
  assert.deepEqual(counts(), [64, 64, 64, 64]);
  const { status } = await agents[0].call("get_call_result", { call_id: held[0].call_id });
  assert.equal(status, "awaiting_approval");

  page.report();
  const third = await connectAgent(t, (await page.request("create-agent")).mcpUrl);
  const more = await times(8, () => erase(third, LARGE));
  assert.match(more.find(({ error }) => error === "too_many_open_calls").message, /16 MiB/);
  await apc.close();
});

test("arguments that grow when they are laid out still reach the approvals page", async (t) => {
  const { origin } = await startApp(t, { owner: () => "u1" });
  const page = await socketPage(t, origin, { tools: ACTION });
  const agent = await connectAgent(t, (await page.request("create-agent")).mcpUrl);
  const deep = JSON.parse(`${"[".repeat(55)}${"1,".repeat(100_000)}1${"]".repeat(55)}`);
  await erase(agent, { deep });
  await erase(agent, { text: "\u007f".repeat(250_000) });
  await erase(agent);
  const cards = await openApprovals(t, origin);
  await until("every card", () => cards.length === 3);
  assert.ok(cards.every(({ card }) => card.length < 2_000_000));
});
