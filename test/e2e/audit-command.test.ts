import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import Database from "libsql";
import { runCommand, serveSite } from "../support/command.js";
import { tempFolder } from "../support/files.js";
import { connectAgent } from "../support/mcp.js";
import { socketPage } from "../support/socket-page.js";
import { until } from "../support/until.js";

test("the command takes its policy from the folder, and verifies the audit log", async (t) => {
  const server = await serveSite(t, { "apc.policy.json": '{ "tools": { "add_task": "write" }, }' });
  const tools = {
    prepare_action: ({ args }) => ({ description: "", risk: null, args, targets: [] }),
    run_action: () => ({ touched: [] }),
  };
  const page = await socketPage(t, server.origin, { tools });
  const agent = await connectAgent(t, (await page.request("create-agent")).mcpUrl);
  assert.equal(
    (await agent.call("call_action", { name: "add_task", args: { text: "milk" } })).status,
    "done",
  );
  const audit = (...args) => runCommand(t, ["audit", ...args, "--data", server.data]);
  await until("three entries", async () => /intact. Its head is 3:/.test((await audit("verify")).stdout));
  const { stdout } = await audit("show");
  assert.deepEqual([stdout.includes('"tool":"add_task"'), stdout.includes("milk")], [true, false]);

  await server.stop("SIGTERM");
  const database = new Database(join(server.data, "apc.sqlite"));
  database.exec("UPDATE logs SET entry = replace(entry, 'allowed', 'denied')");
  database.close();
  assert.deepEqual(await audit("verify"), {
    code: 1,
    stdout: "",
    stderr: "apc: The audit log is not intact. Entry 1 was edited.\n",
  });

  const policy = join(tempFolder({ "policy.json": '{\n"tools": { "add_task": "safe" } }' }), "policy.json");
  const { code, stderr } = await runCommand(t, [
    "serve",
    server.site,
    "--port",
    "0",
    "--data",
    server.data,
    "--policy",
    policy,
  ]);
  assert.deepEqual([code, /^apc: .*policy.json, line 2: .*"safe".*\n$/.test(stderr)], [1, true]);
});
