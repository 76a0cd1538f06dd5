import assert from "node:assert/strict";
import { createHash, randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { after, test } from "node:test";
import { brotliCompressSync, createGzip, deflateSync, gzipSync } from "node:zlib";
import { WebSocket, WebSocketServer } from "ws";
import { listenFor } from "../support/app-server.js";
import { addAgent, newPerson, openPage, pageOf, point, TABLE } from "../support/browser.js";
import { failsInOneLine, standInFront } from "../support/command.js";
import { tempFolder } from "../support/files.js";
import { freePort } from "../support/ports.mjs";
import { until } from "../support/until.js";

const TAG = '<script type="module" src="/apc/apc.js" data-pointing="any"></script>';
const HTML = { "content-type": "text/html; charset=utf-8" };
const PAGE = pageOf(TABLE, "");
const NAVIGATION = { "sec-fetch-dest": "document", "sec-fetch-mode": "navigate" };

const stops = [];
after(() => Promise.all(stops.map((stop) => stop())));
const file = { after: (stop) => stops.push(stop) };

/** Each test says how the app answers. As dev servers do, it refuses other hosts and origins. */
let answer;
const seen = [];
const isOwn = ({ host, origin = app }) => `http://${host}` === app && origin === app;
const server = createServer((incoming, outgoing) => {
  seen.push(incoming);
  if (isOwn(incoming.headers)) answer(incoming, outgoing);
  else outgoing.writeHead(403).end("The app refuses.");
});
new WebSocketServer({ server, verifyClient: ({ req }) => (seen.push(req), isOwn(req.headers)) }).on(
  "connection",
  (socket) => socket.on("message", (data) => socket.send(data)),
);
const app = await listenFor(file, server);
const front = await standInFront(file, app);

const answerWith = (headers, body, status = 200) =>
  (answer = (_, outgoing) => outgoing.writeHead(status, headers).end(body));

async function open(path, headers = NAVIGATION, { origin = front, body = undefined, ...options } = {}) {
  return (await once(request(origin, { path, headers, ...options }).end(body), "response"))[0];
}

async function get(...asked) {
  const response = await open(...asked);
  const bytes = await buffer(response);
  return { status: response.statusCode, headers: response.headers, bytes, text: bytes.toString() };
}

test("a page gets the script however it is compressed, and keeps its character set", async () => {
  const body = Buffer.from("<!doctype html><head><meta charset=shift_jis></head>\x93\x8c\x8b\x9e", "latin1");
  const packers = {
    identity: (bytes) => bytes,
    gzip: gzipSync,
    deflate: deflateSync,
    br: brotliCompressSync,
  };
  for (const [encoding, pack] of Object.entries(packers)) {
    answerWith(
      { "content-type": "text/html", "content-encoding": encoding, "content-length": pack(body).length },
      pack(body),
      404,
    );
    const { status, bytes, headers } = await get("/", { ...NAVIGATION, "accept-encoding": "gzip, br, zstd" });
    assert.equal(bytes.toString("latin1"), body.toString("latin1").replace("</head>", `${TAG}</head>`));
    assert.deepEqual(
      [status, headers["content-type"], seen.at(-1).headers["accept-encoding"]],
      [404, "text/html", "gzip, br"],
    );
  }
});

test("what is no page passes untouched", async () => {
  const packed = gzipSync(PAGE);
  for (const [dest, headers, status] of [
    ["empty", HTML],
    ["iframe", HTML],
    ["document", { "content-type": "application/json" }],
    ["document", { ...HTML, "content-disposition": "attachment" }],
    ["document", HTML, 206],
  ]) {
    answerWith({ ...headers, "content-encoding": "gzip" }, packed, status);
    assert.deepEqual((await get("/", { "sec-fetch-dest": dest })).bytes, packed);
  }
});

test("a streamed page and server-sent events arrive as they are written, and a hang-up reaches the app", async () => {
  for (const isPage of [true, false]) {
    let stream, closed;
    answer = (_, outgoing) => {
      closed = once(outgoing, "close");
      outgoing.writeHead(
        200,
        isPage ? { ...HTML, "content-encoding": "gzip" } : { "content-type": "text/event-stream" },
      );
      stream = isPage ? createGzip({ flush: 2 }) : outgoing;
      if (isPage) stream.pipe(outgoing);
      outgoing.flushHeaders();
    };
    const response = await open("/");
    let text = "";
    response.on("data", (chunk) => (text += chunk));
    for (const piece of isPage
      ? ["<html><head><title>A</title>", "<pre>first", "second"]
      : ["data: 1\n\n", "data: 2\n\n"]) {
      stream.write(piece);
      await until(piece, () => text.endsWith(piece));
    }
    assert.equal(text.includes(TAG), isPage);
    response.destroy();
    await closed;
  }
});

test("an answer that breaks off is not passed on as whole", async () => {
  answer = (_, outgoing) => outgoing.writeHead(200, HTML).write("<p>Half", () => outgoing.destroy());
  await assert.rejects(get("/"));
});

test("redirects and cookies are for our origin, and none of our cookies goes to the app", async () => {
  const ours = "apc_0123456789ab=secret";
  const elsewhere = `https://login.example/?back=${app}/`;
  for (const [given, wanted = given] of [[`${app}/next?a=1`, `${front}/next?a=1`], ["/next"], [elsewhere]]) {
    answerWith({ location: given, "set-cookie": ["sid=1; Domain=app.test; HttpOnly", "b=2", ours] }, "", 303);
    const { headers } = await get("/", { cookie: `${ours}; sid=0; __Host-${ours}; apc_theme=dark` });
    assert.deepEqual([headers.location, headers["set-cookie"]], [wanted, ["sid=1; HttpOnly", "b=2"]]);
    assert.equal(seen.at(-1).headers.cookie, "sid=0; apc_theme=dark");
  }
});

test("an upload arrives whole and passes the app's checks, unless it comes from another site", async () => {
  answer = async (incoming, outgoing) => outgoing.end(await buffer(incoming));
  const options = { method: "POST", body: randomBytes(3_000_000) };
  const { bytes } = await get(
    "/up",
    { origin: front, referer: `${front}/form`, "x-forwarded-host": "a" },
    options,
  );
  assert.ok(bytes.equals(options.body));
  assert.deepEqual(
    [seen.at(-1).headers.referer, seen.at(-1).headers["x-forwarded-host"]],
    [`${app}/form`, undefined],
  );
  assert.equal(
    (await get("/up", { origin: "http://other.example" }, { method: "POST" })).text,
    "The app refuses.",
  );
});

test("validators give 304 only to a copy that has this very script tag", async (t) => {
  const withPictures = await standInFront(t, app.replace("http://", ""), ["--pictures", "--marked-only"]);
  const date = new Date(0).toUTCString();
  for (const validator of [{ etag: '"v1"' }, { etag: 'W/"v1"' }, { "last-modified": date }]) {
    answer = ({ headers }, outgoing) => {
      const isFresh =
        "if-none-match" in headers
          ? headers["if-none-match"] === validator.etag
          : !!headers["if-modified-since"];
      outgoing.writeHead(isFresh ? 304 : 200, { ...validator, ...(!isFresh && HTML) }).end(PAGE);
    };
    const again = (etag, options?) =>
      get("/", { ...NAVIGATION, "if-none-match": etag, "if-modified-since": date }, options);
    const { etag } = (await get("/")).headers;
    const fresh = await again(etag);
    assert.deepEqual([fresh.status, fresh.headers.etag], [304, etag]);
    assert.equal((await again('"v1"')).status, 200);
    assert.match(
      (await again(etag, { origin: withPictures })).text,
      /src="\/apc\/apc.js" data-pictures><\/script>/,
    );
    const conditions = validator.etag ? { "if-none-match": validator.etag } : { "if-modified-since": date };
    assert.equal((await get("/a.css", { "sec-fetch-dest": "style", ...conditions })).status, 304);
  }
});

test("the app's WebSockets work, and nothing goes to another server or for another host", async (t) => {
  const socket = new WebSocket(`${front}/hot`, "hmr", {
    origin: front,
    headers: { cookie: "apc_0123456789ab=1" },
  });
  t.after(() => socket.terminate());
  await once(socket, "open");
  socket.send("ping");
  assert.deepEqual(
    [`${(await once(socket, "message"))[0]}`, socket.protocol, seen.at(-1).headers.cookie],
    ["ping", "hmr", undefined],
  );

  let visits = 0;
  const other = await listenFor(
    t,
    createServer((_, outgoing) => outgoing.end(`${++visits}`)),
  );
  answerWith({}, "The app");
  assert.equal((await get(`${other.slice("http:".length)}/`)).text, "The app");
  const before = seen.length;
  const refused = [
    await get(`${other}/`),
    await get("/apc/mcpp/secret"),
    await get("/", { host: "rebound.example" }),
  ];
  assert.deepEqual(
    refused.map(({ status }) => status),
    [404, 404, 403],
  );
  const [error] = await once(
    new WebSocket(`${front}/hot`, { headers: { host: "rebound.example" } }),
    "error",
  );
  assert.match(error.message, /403/);
  assert.deepEqual([visits, seen.length], [0, before]);
});

test("under a strict policy the page's own scripts run, no others do, and a pin is read", async (t) => {
  const code = "window.ran = true";
  const hash = `'sha256-${createHash("sha256").update(code).digest("base64")}'`;
  const types = "require-trusted-types-for 'script'; trusted-types app";
  const person = await newPerson(t);
  await person.addInitScript(
    `window.blocked = []; addEventListener("securitypolicyviolation", (event) => blocked.push(event.blockedURI))`,
  );
  let agent;
  for (const [at, [sources, isMeta]] of [
    ["'nonce-abc'"],
    [`${hash} 'strict-dynamic'`],
    [hash, true],
    ["'nonce-abc' 'strict-dynamic'", true],
  ].entries()) {
    const policy = `default-src 'none'; style-src 'nonce-abc'; script-src ${sources}; ${types}`;
    const meta = isMeta ? `<meta http-equiv="content-security-policy" content="${policy}">` : "";
    const body = `<!doctype html><head>${meta}<script nonce="abc">${code}</script></head>${TABLE}<script>window.ran = false</script>`;
    const headers = {
      ...HTML,
      etag: '"v1"',
      "cache-control": "no-cache",
      ...(!isMeta && { "content-security-policy": policy }),
    };
    answer = (incoming, outgoing) =>
      outgoing.writeHead(incoming.headers["if-none-match"] ? 304 : 200, headers).end(body);
    const page = await openPage(person, `${front}/${at}`);
    await page.reload();
    agent ??= await addAgent(t, page);
    const focus = await point(page, agent, page.locator("#b"));
    assert.equal((await agent.call(focus.next, focus.next_args)).data.Customer, "Juniper Dental");
    assert.deepEqual([await page.evaluate("[ran, blocked]"), page.errors], [[true, ["inline"]], []], policy);
    await page.close();
  }
  assert.ok(seen.every(({ headers }) => !/apc_[0-9a-f]{12}/.test(headers.cookie)));
});

test("an app that is down gives a page that says so, and that leaves once it is up", async (t) => {
  const port = await freePort();
  const page = await openPage(await newPerson(t), await standInFront(t, `http://127.0.0.1:${port}/`));
  await page.getByText(`127.0.0.1:${port}, and cannot reach it (ECONNREFUSED)`).waitFor();
  const late = createServer((_, outgoing) => outgoing.writeHead(200, HTML).end(PAGE)).listen(
    port,
    "127.0.0.1",
  );
  t.after(() => late.close().closeAllConnections());
  await page.getByText("Juniper Dental").waitFor();
});

test("an address or a flag that cannot work is refused in one line", async (t) => {
  const data = ["--data", join(tempFolder(), "data")];
  await Promise.all([
    failsInOneLine(t, ["serve", "http://localhost:4747", ...data], /itself/),
    failsInOneLine(t, ["serve", "http://ana:secret@localhost:3000", ...data], /no password/),
    failsInOneLine(t, ["serve", tempFolder(), "--pictures", ...data], /data-pictures/),
  ]);
});
