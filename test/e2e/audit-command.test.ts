import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import Database from "libsql";
import { runCommand, serveSite } from "../support/command.js";
import { tempFolder } from "../support/files.js";
import { connectAgent } from "../support/mcp.js";
import { startRedis } from "../support/redis.js";
import { startRole } from "../support/roles.js";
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

  for (const args of [[], ["--before", "1"], ["--before", "2027-02-31"], ["--keep-days", "0"]])
    assert.equal((await audit("prune", ...args)).code, 1);
  assert.match((await audit("prune", "--keep-days", "1")).stdout, /^Deleted 0 entries/);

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

for (const kind of ["SQLite", "Redis"]) {
  test(`on ${kind}, the log is pruned beside its server, and goes on verifying`, async (t) => {
    const redis = kind === "Redis" && (await startRedis());
    if (redis) t.after(redis.close);
    const store = redis ? ["--redis", redis.url] : ["--data", tempFolder()];
    const node = await startRole(t, "dock", store);
    const agent = await (await node.person()).addAgent();
    const audit = async (...args) =>
      (await runCommand(t, ["audit", ...args, ...store, ...(redis ? ["--dock"] : [])])).stdout;
    // Asking for health writes what is waiting.
    const call = () => node.statusOf(agent).then(node.health);
    await call().then(call);
    assert.match(await audit("prune", "--before", "2999-01-01"), /^Deleted 2 entries/);
    await call();
    assert.match(await audit("verify"), /intact. Its head is 4:\w+\nEntries 1 to 2 were pruned/);
    assert.deepEqual((await audit("show")).match(/"event":"\w+"/g), ['"event":"pruned"', '"event":"call"']);
  });
}
