// `apc serve` beside a back end in another language.
import assert from "node:assert/strict";
import { generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import { request } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { SignJWT } from "jose";
import { runCommand, serveSite, startCommand } from "../support/command.js";
import { tempFolder } from "../support/files.js";
import { connectAgent } from "../support/mcp.js";
import { postSession, socketPage } from "../support/socket-page.js";
import { until } from "../support/until.js";

test("serve names owners by a public key, limits calls, logs, and stops cleanly", async (t) => {
  const { publicKey, privateKey } = generateKeyPairSync("ed25519");
  const pem = `\uFEFF${publicKey.export({ type: "spki", format: "pem" }).replaceAll("\n", "\r\n")}`;
  const keyFile = join(tempFolder({ "key.pem": pem }), "key.pem");
  const flags = [
    "--jwt-public-key",
    keyFile,
    "--base-path",
    "/agents",
    "--calls-per-minute",
    "2",
    "--log",
    "info",
  ];
  const server = await serveSite(t, {}, flags);
  const jwt = await new SignJWT({ sub: "u1", aud: "apc" })
    .setProtectedHeader({ alg: "EdDSA" })
    .setExpirationTime("5m")
    .sign(privateKey);
  assert.equal((await postSession(`${server.origin}/agents`)).status, 401);
  const page = await socketPage(t, server.origin, {
    basePath: "/agents",
    headers: { authorization: `Bearer ${jwt}` },
  });
  const addAgent = async () => connectAgent(t, (await page.request("create-agent")).mcpUrl);

  const { call } = await addAgent();
  const errors = [];
  for (let count = 0; count < 3; count++) errors.push((await call("get_current_view")).error);
  assert.deepEqual(errors, [undefined, undefined, "rate_limited"]);
  assert.equal(
    (await runCommand(t, ["agents", "revoke-all", "u1", "--data", server.data])).stdout,
    "Revoked 1 agent.\n",
  );
  const [health] = await once(
    request(`${server.origin}/agents/health`, { headers: { host: "node-1.test" } }).end(),
    "response",
  );
  assert.equal(health.resume().statusCode, 200);

  const wait = (await addAgent()).call("wait_for_focus");
  await until("the wait to open", () => page.waitStates().length > 0);
  const [{ code, stderr }, { error }] = await Promise.all([server.stop("SIGTERM"), wait]);
  assert.deepEqual([code, error, stderr.includes(jwt)], [0, "shutting_down", false]);
  const log = stderr
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  assert.ok(log.some(({ event, error }) => event === "call" && error === "rate_limited"));
});

test("serve never gives out its key file, and names a key that it cannot use", async (t) => {
  const site = tempFolder({
    "key.txt": "k".repeat(40),
    short: "k",
    wide: Buffer.from(`\uFEFF${"k".repeat(40)}`, "utf16le"),
  });
  const serve = (...flags) =>
    startCommand(t, ["serve", site, "--port", "0", "--data", join(tempFolder(), "data"), ...flags]);
  const { output } = serve("--jwt-secret-file", join(site, "key.txt"));
  const [origin] = await until("the server to start", () => /http\S+(?=\n)/.exec(output.stdout));
  assert.deepEqual(
    [(await fetch(`${origin}/key.txt`)).status, (await fetch(`${origin}/short`)).status],
    [404, 200],
  );

  const mistakes = [
    [["--jwt-secret-file", join(site, "short")], /at least 32 bytes/],
    [["--jwt-secret-file", join(site, "wide")], /not UTF-8/],
    [["--jwt-public-key", join(site, "key.txt")], /no public key/],
    [["--jwt-issuer", "ledger"], /need a key/],
  ];
  for (const [flags, cause] of mistakes) assert.match((await serve(...flags).ended).stderr, cause);
});
