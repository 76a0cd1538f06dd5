import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { describe, test } from "node:test";
import { runCommand, serveSite } from "../support/command.js";
import { socketPage } from "../support/socket-page.js";

const SECRET = "s3cr3tS3cr3tS3cr3tS3cr3t";

async function serveBy(t, handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  t.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

async function check(t, args, options?) {
  const { code, stdout } = await runCommand(t, ["check", ...args, "--json"], options);
  const report = JSON.parse(stdout);
  return { code, stdout, ...report, of: (id) => report.checks.find(({ name }) => name.startsWith(id)) };
}

describe("apc check", { concurrency: 3 }, () => {
  test("passes our server, skipping what needs a grant until it has one", async (t) => {
    const { origin } = await serveSite(t, { "index.html": "Home" });
    const bare = await runCommand(t, ["check", origin.replace("http://", "")]);
    assert.equal(bare.code, 0);
    assert.match(
      bare.stdout,
      /^PASS {2}manifest\.served[^]*^SKIP {2}view\.shape[^]*^7 passed, 0 failed, 10 skipped/m,
    );

    const page = await socketPage(t, origin);
    const [live, revoked] = [await page.request("create-agent"), await page.request("create-agent")];
    await page.request("revoke", { grantId: revoked.grantId });
    const full = await check(t, [`${origin}/`, "--grant", live.mcpUrl, "--revoked", revoked.mcpUrl]);
    assert.deepEqual([full.code, full.passed, full.failed, full.skipped], [0, 17, 0, 0]);
  });

  test("follows no redirect, and no link to another origin", async (t) => {
    let visits = 0;
    const elsewhere = await serveBy(t, (_, outgoing) => outgoing.end(String(visits++)));
    const redirecting = await serveBy(t, (_, outgoing) =>
      outgoing.writeHead(307, { location: elsewhere }).end(),
    );
    const redirected = await check(t, [redirecting, "--grant", `${redirecting}/mcp/${SECRET}`]);
    assert.equal(redirected.code, 1);
    assert.match(redirected.of("manifest.served").detail, /got 307/);

    const file = {
      name: "A",
      standard: "1.4.0",
      origin: elsewhere,
      profiles: ["direct"],
      mcp: { path: "/" },
    };
    const body = JSON.stringify({ ...file, direct: { connect: elsewhere } });
    const linked = await check(t, [await serveBy(t, (_, outgoing) => outgoing.end(body))]);
    assert.equal(linked.of("manifest.origin").status, "fail");
    assert.equal(visits, 0);
  });

  test("gives up on an endless answer, and on a silent server", async (t) => {
    const flood = (outgoing) => outgoing.write(" ".repeat(65_536), (error) => error || flood(outgoing));
    const [endless, silent] = await Promise.all(
      [(_, outgoing) => flood(outgoing), () => {}].map(async (handler) =>
        check(t, [await serveBy(t, handler)]),
      ),
    );
    assert.match(endless.of("manifest.served").detail, /larger than 1 MiB/);
    assert.match(silent.of("manifest.served").detail, /No full answer in 10 s/);
  });

  test("prints no secret and no control character that a server echoes", async (t) => {
    let padding = 230;
    const origin = await serveBy(t, ({ url, headers }, outgoing) =>
      outgoing
        .writeHead(500)
        .end(JSON.stringify(`\x9b${"x".repeat((padding += 4))}${headers.authorization ?? url}`)),
    );
    for (const [url, APC_GRANT_TOKEN] of [
      [`${origin}/mcp/${SECRET}`, ""],
      [`${origin}/mcp`, SECRET],
    ]) {
      padding = 230;
      const { stdout } = await check(t, [origin, "--grant", url], {
        env: { ...process.env, APC_GRANT_TOKEN },
      });
      assert.match(stdout, /\[secret\]/);
      assert.doesNotMatch(stdout, /s3c|\x9b/);
    }
  });

  test("refuses, in one line, what it may not contact", async (t) => {
    const origin = await serveBy(t, () => assert.fail("it made a request"));
    for (const [args, cause] of [
      [["http://app.invalid"], /Only an HTTPS origin/],
      [[`${origin}/mcp/${SECRET}`], /with no path/],
      [[origin, "--grant", `https://app.invalid/mcp/${SECRET}`], /--grant must be an MCP URL on/],
    ]) {
      const { code, stdout, stderr } = await runCommand(t, ["check", ...args]);
      assert.deepEqual([code, stdout, stderr.split("\n").length, stderr.includes(SECRET)], [1, "", 2, false]);
      assert.match(stderr, cause);
    }
  });
});
