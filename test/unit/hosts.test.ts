// The same app in each framework, under a base path, directly and behind a proxy.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { connect } from "node:net";
import { describe, test } from "node:test";
import { getRequestListener } from "@hono/node-server";
import express from "express";
import { Hono } from "hono";
import * as z from "zod";
import { createHonoApc } from "../../src/server/node/hono.js";
import { createNodeApc } from "../../src/server/node/index.js";
import { memoryStore } from "../../src/stores/memory.js";
import { listenFor, startApp } from "../support/app-server.js";
import { connectAgent, ERAS, postRpc } from "../support/mcp.js";
import { postSession, socketPage } from "../support/socket-page.js";
import { until } from "../support/until.js";

const basePath = "/tools/agents";
const whoami = {
  name: "whoami",
  description: "Who.",
  risk: "read",
  input: z.object({}),
  run: (_, call) => ({ owner: call.ownerId }),
};
const base = () => ({ name: "Ledger", basePath, store: memoryStore(), tools: [whoami] });
const userIn = (cookie = "") => /user=(\w+)/.exec(cookie)?.[1];
const headers = { cookie: "user=u1" };

function inExpress(mount) {
  return async (options) => {
    const apc = await createNodeApc({ ...base(), owner: (_, req) => req.user, ...options });
    const app = express().use((req, _, next) => ((req.user = userIn(req.headers.cookie)), next()));
    mount(app, apc);
    return { apc, listener: app.use((_, res) => res.send("The app")) };
  };
}

function inHono(readsBody) {
  return async (options) => {
    const apc = await createHonoApc({ ...base(), owner: (_, c) => c.get("user"), ...options });
    const app = new Hono().use(async (c, next) => {
      if (readsBody && c.req.method === "POST") await c.req.json();
      c.set("user", userIn(c.req.header("cookie")));
      await next();
    });
    app.use(apc.middleware).all("*", (c) => c.text("The app"));
    return { apc, listener: getRequestListener(app.fetch) };
  };
}

const HOSTS = {
  async "node:http"(options) {
    const apc = await createNodeApc({
      ...base(),
      owner: (request) => userIn(request.headers.get("cookie") ?? ""),
      ...options,
    });
    return { apc, listener: (req, res) => apc.handle(req, res, () => res.end("The app")) };
  },
  Express: inExpress((app, apc) => app.use(apc.handle)),
  "Express, mounted, after a JSON parser": inExpress((app, apc) =>
    app.use(express.json()).use([basePath, "/.well-known"], apc.handle),
  ),
  "Express, in a router, after a raw parser": inExpress((app, apc) =>
    app
      .use(express.raw({ type: "*/*" }))
      .use("/tools", express.Router().use(apc.handle))
      .use("/.well-known", apc.handle),
  ),
  Hono: inHono(false),
  "Hono, after the body was read": inHono(true),
};

async function start(t, host, options = {}) {
  const { apc, listener } = await HOSTS[host](options);
  const server = createServer(listener);
  apc.attach(server);
  t.after(() => apc.close());
  return listenFor(t, server);
}

/** Forwards to `target()` under that server's inner name, as proxies do by default. */
function proxyTo(target) {
  const inner = (incoming) => ({ ...incoming.headers, host: "inner.test" });
  return createServer((incoming, outgoing) => {
    const options = { method: incoming.method, headers: inner(incoming) };
    incoming.pipe(
      request(target() + incoming.url, options, (answer) =>
        answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers)),
      ),
    );
  }).on("upgrade", (incoming, socket) => {
    const upstream = connect(new URL(target()).port, "127.0.0.1");
    const lines = Object.entries(inner(incoming)).map(([name, value]) => `${name}: ${value}\r\n`);
    upstream.write(`GET ${incoming.url} HTTP/1.1\r\n${lines.join("")}\r\n`);
    for (const [from, to] of [
      [socket, upstream],
      [upstream, socket],
    ])
      from.on("error", () => to.destroy()).pipe(to);
  });
}

async function pointAndRead(t, origin, era) {
  const page = await socketPage(t, origin, { basePath, headers });
  const { grantId, mcpUrl } = await page.request("create-agent");
  assert.ok(mcpUrl.startsWith(`${origin}${basePath}/mcp/`));
  const { call } = await connectAgent(t, mcpUrl, { era });
  await page.pin(grantId, "c1");
  const { focus } = await call("wait_for_focus");
  assert.equal((await call(focus.next, focus.next_args)).data, "Content of c1");
  assert.equal((await call("whoami")).owner, "u1");
  const manifest = await (await fetch(`${origin}/.well-known/apc.json`)).json();
  assert.deepEqual([manifest.origin, manifest.mcp.path], [origin, `${basePath}/mcp/`]);
  return { page, call };
}

for (const host of Object.keys(HOSTS)) {
  describe(host, () => {
    test("serves pages and agents by the app's login, and leaves the rest to the app", async (t) => {
      const origin = await start(t, host);
      for (const era of ERAS) await pointAndRead(t, origin, era);
      assert.equal((await postSession(origin + basePath)).status, 401);
      const script = await fetch(`${origin}${basePath}/apc.js`);
      assert.match(script.headers.get("content-type"), /javascript/);
      assert.match(await script.text(), /import|export/);
      for (const path of ["/", "/apc/session", `${basePath}/other`, `${basePath}/other.js`]) {
        assert.equal(await (await fetch(origin + path)).text(), "The app");
      }
    });

    test("frees a wait whose client hangs up", async (t) => {
      const { page, call } = await pointAndRead(t, await start(t, host), "2026");
      const hangUp = new AbortController();
      const wait = call("wait_for_focus", { timeout_s: 50 }, { signal: hangUp.signal }).catch(() => {});
      await until("the wait to open", () => page.waitStates().length === 3);
      hangUp.abort();
      await wait;
      await until("the wait to close", () => page.waitStates().length === 4);
    });

    test("works behind a proxy, and gives out the public origin", async (t) => {
      const origin = await listenFor(
        t,
        proxyTo(() => inner),
      );
      const inner = await start(t, host, { origin, hosts: ["inner.test"] });
      await pointAndRead(t, origin, "2025");
      assert.equal((await postSession(origin + basePath, { ...headers, origin: inner })).status, 403);
    });
  });
}

describe("a client that hangs up while the app's middleware holds its request takes no pin", () => {
  const withMiddleware = {
    async Express(options, hold) {
      const apc = await createNodeApc(options);
      const holding = (req, res, next) => hold(req.body, res).then(() => next());
      return { apc, listener: express().use(express.json(), holding, apc.handle) };
    },
    async Hono(options, hold) {
      const apc = await createHonoApc(options);
      const holding = async (c, next) => hold(await c.req.json(), c.env.outgoing).then(next);
      return { apc, listener: getRequestListener(new Hono().use(holding, apc.middleware).fetch) };
    },
  };
  for (const [name, create] of Object.entries(withMiddleware)) {
    test(name, async (t) => {
      const logged = [];
      const hangUp = new AbortController();
      const { apc, listener } = await create(
        { name: "Ledger", store: memoryStore(), log: (entry) => logged.push(entry) },
        async ({ method }, outgoing) => method && (hangUp.abort(), once(outgoing, "close")),
      );
      const server = createServer(listener);
      apc.attach(server);
      t.after(() => apc.close());
      const page = await socketPage(t, await listenFor(t, server));
      const { grantId, mcpUrl } = await page.request("create-agent");
      await page.pin(grantId, "c1");
      await assert.rejects(postRpc(mcpUrl, "tools/call", { name: "wait_for_focus" }, {}, hangUp.signal));
      const { error } = await until("the call to end", () => logged.find(({ event }) => event === "call"));
      await page.settled();
      assert.deepEqual([error, page.pinOf(grantId).read], ["cancelled", false]);
    });
  }
});

test("other routes, such as a chat's, learn of that hang-up too", async (t) => {
  const hangUp = new AbortController();
  let signal;
  const apc = await createNodeApc({ ...base(), owner: (request) => void ({ signal } = request) });
  t.after(() => apc.close());
  const holding = (_, res, next) => (res.once("close", () => next()), hangUp.abort());
  const origin = await listenFor(t, createServer(express().use(express.json(), holding, apc.handle)));
  await assert.rejects(postRpc(`${origin}${basePath}/session`, "", {}, {}, hangUp.signal));
  assert.equal((await until("the route to be served", () => signal)).aborted, true);
});

test("a mount outside the base path is logged", async (t) => {
  const logged = [];
  const { apc, listener } = await inExpress((app, apc) => app.use("/elsewhere", apc.handle))({
    log: (entry) => logged.push(entry),
  });
  t.after(() => apc.close());
  await postSession(`${await listenFor(t, createServer(listener))}/elsewhere`);
  assert.match(logged[0].message, /outside its basePath/);
});

describe("a page on another origin", () => {
  const pageOrigin = "https://app.example";

  test("may connect if it is listed, and reports its own addresses", async (t) => {
    const { origin } = await startApp(t, { pageOrigins: [`${pageOrigin}/`] });
    const preflight = await fetch(`${origin}/apc/session`, {
      method: "OPTIONS",
      headers: { origin: pageOrigin },
    });
    assert.equal(preflight.headers.get("access-control-allow-origin"), pageOrigin);
    assert.equal(preflight.headers.get("access-control-allow-credentials"), "true");
    const page = await socketPage(t, origin, { pageOrigin, headers: { "sec-fetch-site": "same-site" } });
    const { mcpUrl } = await page.request("create-agent");
    const { view } = await (await connectAgent(t, mcpUrl)).call("get_current_view");
    assert.equal(view.app_url, `${pageOrigin}/customers`);
    assert.equal((await fetch(mcpUrl, { method: "POST", headers: { origin: pageOrigin } })).status, 403);
  });

  test("can read a refusal, a wrong method and a fault of the app's hook", async (t) => {
    const owner = ({ headers }) => (headers.has("x-fail") ? Promise.reject("not even an Error") : null);
    const { origin } = await startApp(t, { pageOrigins: [pageOrigin], owner });
    const answers = await Promise.all([
      postSession(`${origin}/apc`, { origin: pageOrigin }),
      fetch(`${origin}/apc/session`, { headers: { origin: pageOrigin } }),
      postSession(`${origin}/apc`, { origin: pageOrigin, "x-fail": "1" }),
    ]);
    assert.deepEqual(
      answers.map(({ status, headers }) => [status, headers.get("access-control-allow-origin")]),
      [401, 405, 500].map((status) => [status, pageOrigin]),
    );
  });

  test("is refused if it is not listed, or if its cookie could never come back", async (t) => {
    const { origin } = await startApp(t, { pageOrigins: [pageOrigin] });
    const unlisted = await postSession(`${origin}/apc`, { origin: "https://app.example.test" });
    assert.deepEqual([unlisted.status, unlisted.headers.get("access-control-allow-origin")], [403, null]);
    const crossSite = await postSession(`${origin}/apc`, {
      origin: pageOrigin,
      "sec-fetch-site": "cross-site",
    });
    assert.equal((await crossSite.json()).error, "cross_site");
  });
});
