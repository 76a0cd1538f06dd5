// After a stall of this process its timers fire before the answers that arrived meanwhile are read.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as z from "zod";
import { askAll } from "../../src/dock/tools/ask-all.js";
import { readPages } from "../../src/engine/pages/open-pages.js";
import { startWithAgent } from "../support/engine.js";
import { drain, manualClock } from "../support/manual-clock.js";

const never = () => new Promise(() => {});

/** Keeps back the events of one type until the function that it gives is called. */
function leaveUnread(t, { channels }, type) {
  const publish = channels.publish.bind(channels);
  const unread = [];
  t.mock.method(channels, "publish", async (channel, message) =>
    JSON.parse(message).type === type ? unread.push([channel, message]) : publish(channel, message),
  );
  return () => (t.mock.restoreAll(), Promise.all(unread.map((sent) => publish(...sent))));
}

test("a stall does not make an open call unknown", async (t) => {
  const { agent, page, clock, store } = await startWithAgent();
  page.tools.prepare_action = ({ args }) => ({ description: "", risk: null, args, targets: [] });
  page.tools.hold_action = never;
  const calling = agent.call("call_action", { name: "purge", wait_s: 0 });
  await clock.advance(0);
  const { call_id } = await calling;
  const read = leaveUnread(t, store, "progress");
  const fetching = agent.call("get_call_result", { call_id });
  await clock.stall(4_000);
  await read();
  assert.equal((await fetching).status, "awaiting_approval");
});

test("a stall does not call an undo expired that goes on to run", async (t) => {
  let undone = 0;
  const run = (_, call) => call.undoable({ undo: () => void undone++, state: () => 1 });
  const tools = [{ name: "edit", description: "Edits.", risk: "write", input: z.object({}), run }];
  const { agent, page, clock, store } = await startWithAgent({ tools });
  await agent.call("edit");
  const read = leaveUnread(t, store, "undo");
  const undoing = Promise.allSettled([page.request("undo", { seq: 0 })]);
  await clock.stall(4_000);
  await read();
  assert.deepEqual([(await undoing)[0].status, undone], ["fulfilled", 1]);
});

test("a stall does not count a page's connection as lost", async (t) => {
  const { engine, agent, page, clock, store } = await startWithAgent();
  page.tools.list_actions = never;
  const read = leaveUnread(t, store, "held");
  void agent.call("list_actions");
  await clock.advance(1_000);
  await clock.stall(4_000);
  await read();
  await clock.advance(6_000);
  assert.equal((await readPages(engine.core, "owner")).open.length, 1);
});

test("a stall of the dock does not make an app late", async () => {
  const clock = manualClock();
  const lagging = new Set();
  const replies = [];
  const answers = askAll(
    { core: { clock }, apps: { lagging } },
    [{ id: "a" }, { id: "b" }],
    () => new Promise((reply) => replies.push(reply)),
  );
  replies[0]();
  await clock.stall(10_000);
  replies[1]();
  await drain();
  assert.deepEqual([[...(await answers).keys()], lagging.size], [["a", "b"], 0]);
});
