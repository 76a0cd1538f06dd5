// What people and agents keep doing while faults strike. Any step may fail; none may break a promise.
import assert from "node:assert/strict";
import { once } from "node:events";
import { get } from "node:http";
import { text } from "node:stream/consumers";
import { WebSocket } from "ws";
import { Link } from "../../src/page/link.js";
import { directTransport } from "../../src/transports/direct.js";
import { bareClient } from "../bench/servers.js";
import { viewAt } from "../support/scripted-page.js";

/** The page's own link and transport, so that reconnecting and sending again are the real thing. */
export function connectPerson(run, origin, user) {
  const report = {
    type: "report",
    pageId: `page-of-${user}`,
    visible: true,
    view: viewAt(origin),
    holds: [],
    shows: [],
    reads: "pin",
  };
  const transport = directTransport({
    server: `${origin}/apc`,
    WebSocket,
    fetch: (url, init) => fetch(url, { ...init, headers: { ...init.headers, "x-user": user } }),
  });
  const link = new Link(transport, { prepare() {}, status: () => link.send(report), message() {} });
  link.open();
  run.after(() => link.close());
  return link;
}

/** Each pin has a higher number than the last. `check` fails if the agent sees one below the last confirmed. */
export function pinner(link, grantId, client) {
  let made = 0;
  let confirmed = 0;
  async function check() {
    const floor = confirmed;
    const { focus, note } = await client.call("get_current_view");
    if (/cannot answer/.test(note)) throw new Error(note);
    assert.ok(Number(focus?.id ?? 0) >= floor, `pin ${floor} was confirmed, but the agent got ${focus?.id}`);
  }
  async function step() {
    const target = { kind: "record", id: String(++made) };
    await link.request("pin", { grantId, target, drop: `drop-of-${made}`, view: null });
    confirmed = made;
    await check();
  }
  return { step, check, rolledBack: () => (confirmed = 0) };
}

export function revoker(link, ownOrigin, agentOrigin) {
  const revoked = [];
  let checked = 0;
  async function requireRevoked(path, origin = agentOrigin) {
    const response = await fetch(origin + path);
    const { error } = await response.json();
    if (response.status >= 500) throw new Error(error);
    assert.equal(error, "revoked", "a confirmed revoke was lost");
  }
  return {
    async step() {
      const { grantId, mcpUrl } = await link.request("create-agent", {});
      const failure = await link.request("revoke", { grantId }).catch((error) => error);
      if (failure && failure.code !== "revoke_unsaved") throw failure;
      revoked.push(new URL(mcpUrl).pathname);
      // One that is not stored yet holds where it was heard, and everywhere once the nodes are healthy.
      await requireRevoked(revoked.at(-1), failure ? ownOrigin : agentOrigin);
    },
    async check() {
      // Those up to the last fault were checked after it, but the newest had not yet met one.
      const count = revoked.length;
      for (const path of revoked.slice(Math.max(0, checked - 20), count)) await requireRevoked(path);
      checked = count;
    },
  };
}

/** Opens the approvals page as a browser would, and answers twice whatever it lists: yes to `yes_` ids, else no. */
async function openApprovals(origin, user) {
  const headers = { "x-user": user, "sec-fetch-mode": "navigate", "sec-fetch-dest": "document" };
  const [response] = await once(get(`${origin}/apc/approvals`, { headers, agent: false }), "response");
  const [, ticket] = /data-ticket="(\w+)"/.exec(await text(response));
  const socket = new WebSocket(`${origin}/apc/socket`, ["apc.v1", ticket], { origin: "null" }).on(
    "error",
    () => {},
  );
  return socket.on("message", (data) => {
    const { call, card } = JSON.parse(data.toString());
    for (let times = card ? 2 : 0; times > 0; times--)
      socket.send(JSON.stringify({ call, approved: card.includes("yes_") }));
  });
}

function requireRanOnce(runs, done) {
  const ran = new Set(runs);
  assert.equal(ran.size, runs.length, "something ran twice");
  assert.deepEqual(
    done.filter((id) => !ran.has(id)),
    [],
    "something that was reported done never ran",
  );
}

export function approver(run, origin, user, client, readRuns) {
  const done = [];
  let count = 0;
  let socket;
  run.after(() => socket?.terminate());
  return {
    async step() {
      if (!socket || socket.readyState > WebSocket.OPEN) socket = await openApprovals(origin, user);
      const id = `${count % 4 ? "yes" : "no"}_${user}_${count++}`;
      await client.call("erase", { id });
      done.push(id);
    },
    check() {
      const runs = readRuns();
      requireRanOnce(runs, done);
      assert.ok(!runs.some((id) => id.startsWith("no_")), "a denied call ran");
    },
  };
}

export const ACTION_PAGE = `<apc-action name="add" description="Adds a task"><form><input name="text" aria-label="Text"></form></apc-action>
<script>const runs = []; document.forms[0].onsubmit = (event) => { event.preventDefault(); runs.push(event.target.text.value); };</script>`;

/** Calls an action in a real page. */
export function actor(run, page, mcpUrl) {
  const client = bareClient(run, mcpUrl);
  const done = [];
  let count = 0;
  return {
    async step() {
      const task = `task_${count++}`;
      if ((await client.call("call_action", { name: "add", args: { text: task } })).status === "done")
        done.push(task);
    },
    async check() {
      // Calls go on while the page's list is on its way, and those are not in it.
      const doneBefore = [...done];
      requireRanOnce(await page.evaluate("runs"), doneBefore);
    },
  };
}
