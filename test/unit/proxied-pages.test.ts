import assert from "node:assert/strict";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { test } from "node:test";
import fc from "fast-check";
import { Addresses } from "../../src/cli/proxy/addresses.js";
import { editPage } from "../../src/cli/proxy/html.js";
import { PagePolicies } from "../../src/cli/proxy/policy.js";

const TAG = '<script type="module" src="/apc/apc.js" data-pointing="any"></script>';
const addresses = new Addresses(new URL("http://127.0.0.1:3000"), new URL("http://127.0.0.1:4747"));
const policies = (pictures = false) => new PagePolicies(addresses, "/apc", pictures);

function edited(chunks, more = {}) {
  const script = { src: "/apc/apc.js", settings: ' data-pointing="any"' };
  return buffer(
    editPage(Readable.from(chunks), { addresses, policies: policies(), script, isPage: true, ...more }),
  );
}

/** Each has `@` where the script belongs. */
const PAGES = [
  "<!doctype html>\r\n<HTML><HEAD><title>A &amp; <b></title>\r\n@</HEAD><body>\0é</body></HTML>",
  "<!-- <head></head> --><!DOCTYPE html><html data-a='>'><meta charset=utf-8>@<p>No head<p>at all",
  '<head><script>document.write("</head><body>")</script><style>a::after{content:"</head>"}</style>@</head>',
  "<head><noscript><img src=x></noscript><template><div></div></template><script type=importmap>{}</script>@<body>",
  "<head><link rel=icon href=a /><script src=a.js></script>@<main><svg><title/></svg></main><a href=",
  "\ufeff<!doctype html><title>Only a title</title>@",
  "@Plain words &lt; a < b",
];

test("the script goes last in the head, and no other byte changes, however the page is cut", async () => {
  const encodings = {
    utf8: (text) => Buffer.from(text),
    utf16le: (text) => Buffer.from(text.replace(/^\ufeff?/, "\ufeff"), "utf16le"),
    utf16be: (text) => encodings.utf16le(text).swap16(),
  };
  const cases = [
    fc.constantFrom(...PAGES.slice(0, -1)),
    fc.constantFrom(...Object.values(encodings)),
    fc.array(fc.nat(400)),
  ];
  await fc.assert(
    fc.asyncProperty(...cases, async (page, encode, cuts) => {
      const bytes = encode(page.replace("@", ""));
      const ends = [0, ...cuts.sort((a, b) => a - b), Infinity];
      const chunks = ends.slice(1).map((end, at) => bytes.subarray(ends[at], end));
      assert.equal(
        (await edited(chunks)).toString("latin1"),
        encode(page.replace("@", TAG)).toString("latin1"),
      );
    }),
    { seed: 16, numRuns: 400 },
  );
  assert.equal(`${await edited([Buffer.from(PAGES.at(-1).slice(1))])}`, PAGES.at(-1).replace("@", TAG));
});

test("a byte-order mark stays first, in a page of bare text too", async () => {
  assert.equal(`${await edited([Buffer.from("\ufeffHello")])}`, `\ufeff${TAG}Hello`);
});

test("a fragment, an empty answer and a page that has the script get none", async () => {
  for (const [page, isPage] of [
    ["<tr><td>1</td></tr>", false],
    ["", true],
    [`<head>${TAG}</head>`, true],
  ])
    assert.equal(`${await edited([Buffer.from(page)], { isPage })}`, page);
});

test("links to the app lead to us, and text, values and scripts stay", async () => {
  const page = (origin, other = origin) =>
    `<body><a href="${origin}/a?b=1&amp;c">http://127.0.0.1:3000/a</a><form ACTION=${other}><input value="http://127.0.0.1:3000">` +
    `<img src="http://127.0.0.1:30001/x"><script>fetch("http://127.0.0.1:3000")</script>`;
  assert.equal(
    `${await edited([Buffer.from(page("http://127.0.0.1:3000", "//localhost:3000"))])}`,
    TAG + page("http://127.0.0.1:4747"),
  );
  assert.match(
    `${await edited([Buffer.from('<base href="https://cdn.example/">')])}`,
    /src="http:\/\/127.0.0.1:4747\/apc\/apc.js"/,
  );
});

test("a policy is widened by what the script needs, and by nothing else", () => {
  const [http, ws] = ["http", "ws"].map((scheme) => `${scheme}://127.0.0.1:4747/apc/`);
  for (const [given, wanted = given] of [
    ["default-src 'self'; frame-ancestors 'none'"],
    ["default-src 'none'", `default-src 'none'; script-src ${http}; connect-src ${http} ${ws}`],
    [
      "script-src 'unsafe-inline', connect-src 'none'",
      `script-src 'unsafe-inline' ${http}, connect-src ${http} ${ws}`,
    ],
    ["script-src 'none'; script-src-elem 'nonce-a'", `script-src 'none'; script-src-elem 'nonce-a' ${http}`],
    ["form-action 127.0.0.1:3000", "form-action 127.0.0.1:3000 http://127.0.0.1:4747"],
    ["trusted-types 'none'", "trusted-types lit-html"],
    ["trusted-types lit-html", "trusted-types lit-html 'allow-duplicates'"],
  ])
    assert.equal(policies().rewrite(given), wanted);
  const [first, second] = [policies(), policies()];
  assert.equal(
    first.rewrite("script-src 'strict-dynamic'"),
    `script-src 'strict-dynamic' 'nonce-${first.nonce}'`,
  );
  assert.notEqual(
    second.rewrite("script-src 'strict-dynamic'"),
    first.rewrite("script-src 'strict-dynamic'"),
  );
  assert.equal(policies(true).rewrite("default-src 'self'"), "default-src 'self'; img-src 'self' data:");
});
