import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { startApp } from "../support/app-server.js";
import { COMMAND, startCommand } from "../support/command.js";
import { ERAS } from "../support/mcp.js";
import { socketPage } from "../support/socket-page.js";
import { until } from "../support/until.js";

for (const era of ERAS) {
  test(`stdio carries a ${era} client's calls, cancellations and revoke`, async (t) => {
    const { apc, origin } = await startApp(t, { owner: () => "u1" });
    const { grantId, token } = await apc.issueToken("u1");
    const page = await socketPage(t, origin);
    const isModern = era === "2026";
    const client = new Client(
      { name: "local", version: "1.0.0" },
      { versionNegotiation: { mode: isModern ? { pin: "2026-07-28" } : "legacy" } },
    );
    const [url, env] = isModern
      ? [`${origin}/apc/mcp`, { APC_TOKEN: token }]
      : [`${origin}/apc/mcp/${token}`, {}];
    await client.connect(
      new StdioClientTransport({
        command: process.execPath,
        args: [COMMAND, "stdio", url],
        env,
        stderr: "ignore",
      }),
    );
    t.after(() => client.close());
    assert.match(client.getInstructions(), /get_current_view/);

    const cancel = new AbortController();
    client.callTool({ name: "wait_for_focus" }, { signal: cancel.signal }).catch(() => {});
    await until("the wait to open", () => page.waitStates().length === 1);
    cancel.abort();
    await until("the wait to close", () => page.waitStates().length === 2);
    await page.pin(grantId, "c1");
    assert.equal((await client.callTool({ name: "wait_for_focus" })).structuredContent.focus.id, "c1");
    assert.equal(page.state.agents[0].name, "local");

    await page.request("revoke", { grantId });
    await assert.rejects(
      client.callTool({ name: "get_current_view" }),
      ({ data }) => data.error === "revoked",
    );
  });
}

test("stdio answers while the server is away, prints no secret, and ends with its input", async (t) => {
  const { origin, server } = await startApp(t);
  await once(server.close(), "close");
  const secret = "S".repeat(22);
  const { child, output, ended } = startCommand(t, ["stdio", `${origin}/apc/mcp/${secret}`]);
  child.stdin.write('{"no":"message"}\n{"jsonrpc":"2.0","id":1,"method":"ping"}\r\n');
  await until("an answer", () => output.stdout.includes("\n"));
  child.stdin.end();
  const { code, stdout, stderr } = await ended;
  assert.match(JSON.parse(stdout).error.message, /Cannot reach/);
  assert.deepEqual([code, (stdout + stderr).includes(secret)], [0, false]);
});
