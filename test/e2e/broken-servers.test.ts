// Every check must be able to fail. Each fault breaks a real server in one way, which that check must notice.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { getRequestListener } from "@hono/node-server";
import { appChecks, runChecks } from "../../src/conformance/index.js";
import { serveConformanceApp, subjectAt } from "../support/conformance-server.js";

function patch(holder, name, replacement) {
  const sound = holder[name].bind(holder);
  holder[name] = (...args) => replacement(sound, ...args);
}

/** Changes the HTTP answers that `when` picks. `edit` alters `{ status, headers, body }` in place. */
const http = (when, edit) => (apc) =>
  patch(apc, "fetch", async (fetch, request, ...rest) => {
    const sent = await request
      .clone()
      .json()
      .catch(() => ({}));
    const response = await fetch(request, ...rest);
    if (!when({ url: request.url, verb: request.method, status: response.status, ...sent })) return response;
    const answer = { status: response.status, headers: {}, body: await response.json() };
    edit(answer);
    return Response.json(answer.body, answer);
  });
const manifestAnswer = (edit) => http(({ url }) => url.endsWith("apc.json"), edit);
const manifest = (edit) => manifestAnswer(({ body }) => edit(body));
const rpc = (name, edit) =>
  http(
    ({ method }) => method === name,
    ({ body }) => edit(body.result),
  );

const calls = (replacement) => (apc) =>
  patch(apc.engine, "call", (...args) => replacement(...args, apc.engine));
const results = (edit) =>
  calls(async (call, caller, request) => {
    const outcome = await call(caller, request);
    if (outcome.ok) edit(outcome.value, request.tool);
    return outcome;
  });
const waits = (edit) => results((value, tool) => tool === "wait_for_focus" && edit(value));
const foci = (edit) => results(({ focus }) => focus && edit(focus));
const served = calls(async (call, caller, request) => {
  const outcome = await call(caller, request);
  return outcome.ok ? outcome : { ok: true, value: { total: 12 } };
});
const alwaysThen = results((value) => (value.then = "Call wait_for_focus."));

/** Changes, in place, what pages send or what they are sent. */
const fromPage = (edit) => (apc) =>
  patch(apc.engine, "connectPage", (connect, host) => {
    const page = connect(host);
    patch(page, "receive", (receive, message) => (edit(message), receive(message)));
    return page;
  });
const toPage = (edit) => (apc) =>
  patch(apc.engine, "connectPage", (connect, host) =>
    connect({ ...host, send: (message) => (edit(message), host.send(message)) }),
  );
const presence = (edit) => toPage(({ event }) => event && edit(event));
const ignored = (type) =>
  fromPage((m) => m.type === type && Object.assign(m, { type: "share-view", shared: true }));

const faults = {
  "manifest.served": manifest((file) => (file.padding = "x".repeat(17_000))),
  "manifest.valid": manifest((file) => (file.mcp.path = "/apc/mcp")),
  "manifest.origin": manifest((file) =>
    Object.assign(file, { origin: "https://other.example", profiles: [] }),
  ),
  "manifest.cache": manifestAnswer(({ headers }) => (headers["cache-control"] = "public, max-age=3600")),
  "manifest.connect": manifest((file) => (file.direct.connect += "nowhere")),
  "manifest.covers": manifest((file) => (file.mcp.path = "/mcp/")),
  "grant.secret": (apc, tail = "") => {
    toPage(({ value }) => value?.mcpUrl && ([value.mcpUrl, tail] = value.mcpUrl.split(/(?=.{9}$)/)))(apc);
    patch(apc, "fetch", async (fetch, request, ...rest) => {
      const { url, method, headers } = request;
      return fetch(new Request(url + tail, { method, headers, body: await request.text() }), ...rest);
    });
  },
  "grant.unknown": http(
    ({ status }) => status === 404,
    ({ body }) => (body.error = "revoked"),
  ),
  "mcp.initialize": rpc("initialize", (result) => delete result.capabilities.tools),
  "mcp.instructions": rpc("initialize", (result) => (result.instructions = "Be helpful.")),
  "mcp.guide": rpc("prompts/get", (result) => (result.messages = [])),
  "view.shape": results(({ view }) => (view.updated_at = view.updated_at.replace("Z", "+00:00"))),
  "wait.schema": rpc("tools/list", ({ tools }) => {
    tools.find(({ name }) => name === "wait_for_focus").inputSchema.properties.timeout_s.maximum = 300;
  }),
  "wait.range": calls((call, caller, request) => call(caller, { ...request, args: { timeout_s: 1 } })),
  "wait.shape": alwaysThen,
  "revoke.answer": http(
    ({ verb }) => verb === "DELETE",
    (answer) => (answer.status = 405),
  ),

  "target.grammar": fromPage(({ target }) => target?.params?.name === "42" && (target.params.name = "n42")),
  "target.unknown": fromPage(({ target }) => target?.from_a_later_version && (target.kind = "")),
  "view.reported": results(({ view }) => (view.stale = true)),
  "view.hidden": fromPage((message) => (message.visible = true)),
  "view.unshared": ignored("share-view"),
  "pin.focus": foci((focus) => (focus.next_args = {})),
  "pin.computation": foci((focus) => (focus.part = null)),
  "pin.one": ignored("unpin"),
  "pin.again": foci((focus) => (focus.pinned_at = "2026-01-01T00:00:00Z")),
  "pin.apart": (apc, last = null) => results((value) => (last = value.focus ??= last))(apc),
  "scope.hidden": fromPage((message) => delete message.scope),
  "scope.trimmed": foci((focus) => delete focus.trimmed),
  "attention.unread": rpc("tools/call", (result) => delete result.structuredContent.attention),
  "attention.read": (apc, last = undefined) =>
    results((value) => (value.attention = last ??= value.focus))(apc),
  "then.pinned": alwaysThen,
  "then.unshared": ignored("share-view"),
  "then.closed": alwaysThen,
  "direct.ids": (apc, first = undefined) =>
    toPage((m) => m.value?.grantId && (m.value = first ??= m.value))(apc),
  "direct.name": ignored("rename-agent"),

  "wait.unread": waits((value) => (value.timed_out = true)),
  "wait.wakes": waits((value) => (value.focus = null)),
  "wait.timeout": calls(async (call, caller, request) =>
    request.args.timeout_s
      ? { ok: true, value: { focus: null, timed_out: true, note: "No." } }
      : call(caller, request),
  ),
  "wait.closed": waits((value) => delete value.page_open),
  "wait.unshared": waits((value) => (value.page_open = false)),
  "wait.takeover": waits((value) => (value.timed_out ||= !value.focus)),
  "wait.gap": waits((value) => delete value.retry_after_s),
  "wait.cancel": (apc) => patch(apc.engine, "cancel", async () => {}),
  "wait.abort": calls((call, caller, request) => call(caller, { ...request, signal: undefined })),
  "presence.read": presence((event) => (event.targets = [])),
  "presence.write": presence((event) => (event.kind = "read")),
  "presence.cap": presence((event) => (event.count = event.targets.length)),
  "presence.only": (apc, hosts = []) =>
    patch(apc.engine, "connectPage", (connect, host) => {
      hosts.push(host);
      return connect({ ...host, send: (m) => (m.event ? hosts : [host]).forEach(({ send }) => send(m)) });
    }),
  "presence.wait": presence((event) => (event.targets = [])),
  "presence.takeover": presence((event) => (event.state &&= "open")),
  "presence.late": (apc, told = false) =>
    toPage((message) => message.event && (told ? (message.type = "other") : (told = true)))(apc),
  "revoke.wait": calls(async (call, caller, request) => {
    const { failure } = await call(caller, request);
    return { ok: false, failure: { ...failure, view: { screen: "home" } } };
  }),
  "revoke.call": served,
  "revoke.final": ignored("revoke"),
};

const idOf = ({ name }) => name.split(":")[0];

describe("a broken server fails", { concurrency: true }, () => {
  test("each check that needs no browser has a fault", () => {
    const ids = appChecks(subjectAt("http://localhost")).map(idOf);
    assert.deepEqual(
      Object.keys(faults),
      ids.filter((id) => !/^(page|phone)\./.test(id)),
    );
  });

  for (const [id, harm] of Object.entries(faults)) {
    test(id, async (t) => {
      const { apc, server, subject, close } = await serveConformanceApp();
      t.after(close);
      // The faults edit whole requests and responses, so these go by `fetch` and not by the adapter.
      const serve = getRequestListener((request, { incoming }) => apc.fetch(request, incoming), {
        overrideGlobalObjects: false,
      });
      server.removeAllListeners("request").on("request", serve);
      harm(apc);
      const [result] = await runChecks(appChecks(subject).filter((check) => idOf(check) === id));
      assert.equal(result.status, "fail");
      assert.doesNotMatch(
        result.detail,
        /got HTTP|Cannot|is not a function|the expected status|turned away/,
        "it failed before its rule",
      );
    });
  }
});
