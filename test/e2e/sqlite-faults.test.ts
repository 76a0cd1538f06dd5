// A data folder that is damaged, lost or full, and a log that cannot be written, under real servers.
import assert from "node:assert/strict";
import { once } from "node:events";
import * as fs from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { spawn } from "node:child_process";
import { COMMAND, runCommand } from "../support/command.js";
import { tempFolder } from "../support/files.js";
import { connectAgent } from "../support/mcp.js";
import { freePort } from "../support/ports.mjs";
import { fillDiskFor, NEEDS_PRLIMIT, ROLES, startRole } from "../support/roles.js";
import { until } from "../support/until.js";

describe("a server", { concurrency: 2 }, () => {
  for (const role of ROLES) {
    test(
      `${role}: on a full disk a revoke holds, and is stored once there is room`,
      NEEDS_PRLIMIT,
      async (t) => {
        const node = await startRole(t, role, ["--data", tempFolder()]);
        const person = await node.person();
        const [kept, agent] = [await person.addAgent("Kept"), await person.addAgent("Going")];
        const waiting = person.page?.next(({ event }) => event?.state === "open");
        const wait = waiting && (await connectAgent(t, node.origin + agent.path)).call("wait_for_focus");
        await waiting;

        const makeRoom = fillDiskFor(node.command.child);
        assert.equal(await node.health(), 503);
        await node.logs(/store_unavailable","cause/);
        await assert.rejects(person.revoke(agent), { error: "revoke_unsaved" });
        if (wait) assert.equal((await wait).error, "revoked");
        assert.equal(await node.statusOf(agent), 403);
        assert.deepEqual(await person.names(), ["Kept", "Going"]);

        makeRoom();
        await until("the list to follow", async () => `${await person.names()}` === "Kept");
        assert.equal(await node.health(), 200);
        await node.stop();
        await node.start();
        assert.deepEqual([await node.statusOf(kept), await node.statusOf(agent)], [200, 403]);
      },
    );

    test(`${role}: with its folder deleted, it confirms no write and says so`, async (t) => {
      const data = tempFolder();
      const node = await startRole(t, role, ["--data", data]);
      const person = await node.person();
      const agent = await person.addAgent();
      fs.rmSync(data, { recursive: true });
      await assert.rejects(person.addAgent());
      assert.deepEqual([await node.health(), await node.statusOf(agent)], [503, 503]);
      await node.logs(/store_unavailable","cause.*deleted/);
    });

    for (const output of ["a closed pipe", "a full disk"]) {
      test(`${role}: it outlives ${output} for its log`, NEEDS_PRLIMIT, async (t) => {
        const port = String(await freePort());
        const sink = output === "a full disk" ? fs.openSync("/dev/full", "w") : "pipe";
        const args = [COMMAND, role, "--port", port, "--data", tempFolder(), "--log", "info"];
        const child = spawn(process.execPath, args, { stdio: ["ignore", sink, sink] });
        t.after(() => child.kill("SIGKILL"));
        for (const stream of [child.stdout, child.stderr]) stream?.destroy();
        const statusOf = async (path) => (await fetch(`http://127.0.0.1:${port}/apc/${path}`)).status;
        await until("the server", async () => child.exitCode !== null || (await statusOf("health")) === 200);
        for (let count = 0; count < 5; count++) assert.equal(await statusOf("mcp/unknown"), 404);
        child.kill("SIGTERM");
        assert.deepEqual(await once(child, "exit"), [0, null]);
      });
    }
  }

  test("where libsql has no build, the failure says so and names a way out", async (t) => {
    const pretend = `Object.defineProperties(process, { platform: { value: "win32" }, arch: { value: "arm64" } });`;
    const folder = tempFolder({ "pretend.mjs": pretend });
    const env = { ...process.env, NODE_OPTIONS: `--import=${pathToFileURL(join(folder, "pretend.mjs"))}` };
    const { stderr } = await runCommand(t, ["serve", "--port", "0", "--data", join(folder, "data")], { env });
    assert.match(stderr, /^apc: .*no build for Windows on ARM.*x64.*Redis.*\n$/);
    assert.deepEqual(fs.readdirSync(folder), ["pretend.mjs"]);
  });
});
