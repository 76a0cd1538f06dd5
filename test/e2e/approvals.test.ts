import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";
import { WebSocket } from "ws";
import * as z from "zod";
import { createNodeApc } from "../../src/server/node/index.js";
import { memoryStore } from "../../src/stores/memory.js";
import { addAgent, newPerson, openPage, pageOf, SCRIPT } from "../support/browser.js";

const WORKER = `addEventListener("activate", (event) => event.waitUntil(Promise.all([clients.claim(), registration.navigationPreload.enable()])));
addEventListener("fetch", (event) => event.request.url.endsWith("/approvals") && event.respondWith((async () => {
  const answers = [await event.preloadResponse, await fetch(event.request)];
  return new Response(JSON.stringify(answers.map((answer) => answer?.status)));
})()));`;

/** An app with one destructive tool, a person in its page, and a call that waits. */
async function start(t, { options = {}, head = SCRIPT, prepare = (page) => page, ...contextOptions } = {}) {
  const erased = [];
  const erase = {
    name: "erase",
    description: "Erases a <b>customer</b>.",
    risk: "destructive",
    input: z.object({ id: z.string(), why: z.string().optional() }),
    targets: ({ id }) => ({ kind: "customer", id }),
    run: (args) => (erased.push(args), { erased: args.id }),
  };
  const apc = await createNodeApc({
    name: "Ledger",
    owner: "browser",
    store: memoryStore(),
    tools: [erase],
    ...options,
  });
  const server = createServer((incoming, outgoing) =>
    apc.handle(incoming, outgoing, () => {
      const [type, body] =
        incoming.url === "/worker.js" ? ["text/javascript", WORKER] : ["text/html", pageOf("", head)];
      outgoing.writeHead(200, { "content-type": type }).end(body);
    }),
  );
  apc.attach(server);
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => apc.close().then(() => server.close().closeAllConnections()));
  const origin = `http://127.0.0.1:${server.address().port}`;
  const context = await newPerson(t, contextOptions);
  const page = await openPage(context, origin);
  await prepare(page);
  const agent = await addAgent(t, page);
  const ask = (args = { id: "cus_1" }) => agent.call("erase", args).catch((error) => error);
  return { apc, origin, context, page, agent, erased, ask, url: `${origin}/apc/approvals` };
}

const button = (page, name) => page.getByRole("button", { name });

test("the page is live, shows the exact arguments as text, and runs or denies them", async (t) => {
  const { context, url, ask, erased, page, agent } = await start(t);
  const approvals = await openPage(context, url);
  await approvals.getByText("Nothing is waiting").waitFor();
  const args = { id: "cus_1", why: "<img src=x>\u202edup\ufe0f\u3164" };
  const approved = ask(args);
  assert.match(
    await approvals.locator("article").innerText(),
    /Scout wants to run erase[^]*<b>customer<\/b>[^]*customer:cus_1[^]*"<img src=x>\\u202edup\\ufe0f\\u3164"/,
  );
  await button(approvals, "Approve").click();
  assert.deepEqual([await approved, erased], [{ erased: "cus_1" }, [args]]);

  const denied = ask();
  await button(approvals, "Deny").click();
  assert.equal((await denied).error, "denied");

  const revoked = ask();
  await button(approvals, "Deny").waitFor();
  await page.locator("apc-root").evaluate((root, id) => root.revoke(id), agent.grantId);
  assert.equal((await revoked).error, "revoked");
  await approvals.getByText("Withdrawn").waitFor();
  assert.deepEqual(
    [await approvals.locator("output").allInnerTexts(), erased.length, approvals.errors],
    [["Withdrawn: nothing ran", "Denied", "Approved, and done"], 1, []],
  );
});

test("a script in the app's page cannot reach the approvals page by any way", async (t) => {
  const { context, url, ask, erased, page } = await start(t);
  void ask();
  await button(await openPage(context, url), "Deny").waitFor();

  const fetched = await page.evaluate(
    (url) =>
      Promise.all(["default", "force-cache"].map(async (cache) => (await fetch(url, { cache })).status)),
    url,
  );
  assert.deepEqual(fetched, [403, 403]);

  for (const tag of ["iframe", "object"]) {
    const framing = page.waitForResponse(url);
    await page.evaluate(
      ([tag, url]) =>
        void document.body.append(Object.assign(document.createElement(tag), { src: url, data: url })),
      [tag, url],
    );
    assert.equal((await framing).status(), 403);
  }

  const popup = context.waitForEvent("page");
  await page.evaluate((url) => void (window.opened = open(url)), url);
  await button(await popup, "Deny").waitFor();
  await assert.rejects(
    page.evaluate(() => window.opened.document.title),
    /SecurityError/,
  );

  // A sandboxed frame has the approvals page's Origin, but the page's own ticket is not for that.
  const outcome = await page.evaluate(async () => {
    const session = { method: "POST", headers: { "content-type": "application/json" }, body: "{}" };
    const { ticket } = await (await fetch("/apc/session", session)).json();
    const srcdoc = `<script>const socket = new WebSocket("ws://${location.host}/apc/socket", ["apc.v1", "${ticket}"]);
      socket.onopen = socket.onerror = ({ type }) => parent.postMessage(type, "*");</script>`;
    document.body.append(
      Object.assign(document.createElement("iframe"), { sandbox: "allow-scripts", srcdoc }),
    );
    return new Promise((resolve) => addEventListener("message", ({ data }) => resolve(data)));
  });
  assert.equal(outcome, "error");

  await page.evaluate(async () => {
    await navigator.serviceWorker.register("/worker.js");
    if (!navigator.serviceWorker.controller)
      await new Promise((resolve) => (navigator.serviceWorker.oncontrollerchange = resolve));
  });
  assert.equal(await (await openPage(context, url)).locator("body").innerText(), "[403,403]");
  assert.deepEqual(erased, []);
});

test("neither another owner nor the MCP client can approve", async (t) => {
  const { context, origin, url, agent, ask, erased } = await start(t);
  const mine = await context.newPage();
  const listed = new Promise((resolve) =>
    mine.on("websocket", (socket) =>
      socket.on("framereceived", ({ payload }) => resolve(JSON.parse(payload).call)),
    ),
  );
  await mine.goto(url);
  const asked = ask();
  const call = await listed;

  const stranger = await newPerson(t);
  await addAgent(t, await openPage(stranger, origin));
  const theirs = await openPage(stranger, url);
  // Their socket handles messages in order, so once it has dropped the second it has taken the first.
  await theirs.waitForFunction("socket.readyState === WebSocket.OPEN");
  await theirs.evaluate(`socket.send(JSON.stringify({ call: "${call}", approved: true })); socket.send("0")`);
  await theirs.getByRole("alert").waitFor();
  assert.equal(await theirs.locator("article").count(), 0);

  const secret = agent.mcpUrl.split("/").at(-1);
  const { request } = await newPerson(t);
  const headers = {
    "sec-fetch-mode": "navigate",
    "sec-fetch-dest": "document",
    authorization: `Bearer ${secret}`,
  };
  assert.equal((await request.get(url, { headers })).status(), 401);
  const [refusal] = await once(
    new WebSocket(`${origin}/apc/socket`, ["apc.v1", secret], { origin: "null" }),
    "error",
  );
  assert.match(refusal.message, /403/);

  await button(mine, "Deny").click();
  assert.deepEqual([(await asked).error, erased], ["denied", []]);
});

test("a person who signs in by token can approve, in their language, until they sign out", async (t) => {
  const owner = (request) => (request.headers.get("authorization") === "Bearer good" ? "user_1" : null);
  const prepare = (page) =>
    page.route("**/apc/session", (route) =>
      route.continue({ headers: { ...route.request().headers(), authorization: "Bearer good" } }),
    );
  const { apc, context, url, ask, page } = await start(t, { options: { owner }, prepare, locale: "es-MX" });
  const approvals = await openPage(context, url);
  const approved = ask();
  await button(approvals, "Aprobar").click();
  assert.deepEqual(await approved, { erased: "cus_1" });
  await page.close();
  await apc.signOut("user_1");
  await approvals.getByText("inicia sesión").waitFor();
});
