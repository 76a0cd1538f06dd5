import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { digestsOf, linkBackTo, viewOfUrl } from "../../src/page/address.js";

const ORIGIN = "https://app.example";
const reported = (path, listed = undefined) => viewOfUrl(ORIGIN + path, listed).app_url.slice(ORIGIN.length);

test("an address loses its query and fragment, but for a hash route's path", () => {
  assert.equal(reported("/a/b?token=x#top"), "/a/b");
  assert.equal(reported("/#/orders/7?token=x"), "/#/orders/7");
  assert.equal(reported("/#access_token=abc"), "/");
});

test("listed parameters stay, and those that are keys become params", () => {
  const view = viewOfUrl(`${ORIGIN}/?tab=open&page=2&token=x`, ["tab", "page"]);
  assert.deepEqual([view.app_url, view.params], [`${ORIGIN}/?tab=open&page=2`, { tab: "open" }]);
});

test("email addresses and secrets are masked", () => {
  for (const segment of [
    "sales@shop.example",
    "sales%40shop.example",
    "9f86d081884c7d659a2feaa0c55ad015",
    "123e4567-e89b-12d3-a456-426614174000",
    "Vx3-kQ9_aZt-Lm2_pRw8Yc",
    "eyJhbGciOiJIUzI1NiJ9.eyJhIjoxfQ.c2ln",
    "cart;jsessionid=1A2B",
  ]) {
    assert.equal(reported(`/u/${segment}/edit`), "/u/*/edit", segment);
    assert.equal(reported(`/#/u/${segment}`), "/#/u/*", segment);
  }
  assert.equal(reported("/reset-password/k7m4p2"), "/reset-password/*");
});

test("what follows the words of a route that takes a secret is masked, whatever it looks like", () => {
  for (const [path, masked] of Object.entries({
    "/password/reset/abcdefgh": "/password/reset/*",
    "/users/confirmation/483920": "/users/confirmation/*",
    "/accounts/reset/MQ/c3x8ab-9f2e1c/": "/accounts/reset/*/*/",
    "/accounts/password/reset/key/1-abc/": "/accounts/password/reset/key/*/",
    "/verifyEmail/banana/done": "/verifyEmail/*/done",
    "/invitations/correct-horse/accept": "/invitations/*/accept",
    "/es/restablecer-contrasena/hola": "/es/restablecer-contrasena/*",
    "/passwort-zuruecksetzen/abc": "/passwort-zuruecksetzen/*",
    "/unsubscribe/ana/weekly": "/unsubscribe/*/*",
    "/confirm-booking/k7m4p2": "/confirm-booking/*",
    "/login/xkqpzlmw": "/login/*",
    "/join/483920": "/join/*",
    "/#/magic-link/open": "/#/magic-link/*",
  })) {
    assert.equal(reported(path), masked);
  }
  const cue = fc.constantFrom("reset", "password/edit", "activate", "email-verification", "2fa", "api-keys");
  fc.assert(
    fc.property(cue, fc.stringMatching(/^[\w-]{2,30}z[a-z\d]$/), (before, secret) => {
      assert.equal(reported(`/${before}/${secret}`), `/${before}/*`);
    }),
    { seed: 2 },
  );
});

test("a link back to an address leaves its secrets out", () => {
  const linkTo = (path) => linkBackTo(ORIGIN + path)?.slice(ORIGIN.length);
  assert.equal(linkTo("/a?tab=open&access_token=abc&code=12#id_token=x"), "/a?tab=open");
  assert.equal(linkTo("/#/a?page=2&x=9f86d081884c7d659a2feaa0c55ad015"), "/#/a?page=2");
  assert.equal(linkTo("/u/123e4567-e89b-12d3-a456-426614174000"), "/u/123e4567-e89b-12d3-a456-426614174000");
  assert.equal(linkTo("/reset/abcdefgh"), undefined);
});

test("screens differ by path, query and route, and not by a fragment that names a place", () => {
  const addressOf = (path) => digestsOf(ORIGIN + path, "/", {}).address;
  assert.equal(addressOf("/a#prices"), addressOf("/a"));
  const others = ["/a", "/b", "/a?id=1", "/a?id=2", "/a#/x", "/a#tab=2", "/a#inbox/7"];
  assert.equal(new Set(others.map(addressOf)).size, others.length);
});

test("ordinary paths stay as they are", () => {
  for (const path of [
    "/customers/cus_0042",
    "/blog/how-we-grew-in-2026-and-beyond",
    "/@team/invites/new",
    "/docs/reset-css/intro",
    "/blog/the-magic-of-css/comments",
    "/settings/password/change",
    "/auth/google/callback",
    "/code/src/main",
    encodeURI("/顧客の一覧ページ"),
  ]) {
    assert.equal(reported(path), path);
  }
});
