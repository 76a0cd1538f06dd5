// What must hold from one start of a server to the next, and between two on one Redis.
import assert from "node:assert/strict";
import { once } from "node:events";
import { get } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { describe, test } from "node:test";
import { failsInOneLine, runCommand } from "../support/command.js";
import { tempFolder } from "../support/files.js";
import { startRedis } from "../support/redis.js";
import { ROLES, startRole, tokenFor } from "../support/roles.js";
import { postSession, socketPage } from "../support/socket-page.js";
import { until } from "../support/until.js";

const SECRETS = ["a".repeat(32), "b".repeat(32)];
const withKey = (secret) => ({ env: { ...process.env, APC_JWT_SECRET: secret } });
const signedIn = async (secret) => ({ authorization: `Bearer ${await tokenFor("1", secret)}` });

describe("servers", { concurrency: 2 }, () => {
  test("two apps share a Redis only under prefixes of their own", async (t) => {
    const redis = await startRedis("--requirepass", "hunter2");
    t.after(redis.close);
    const store = ["--redis", redis.url.replace("//", "//:hunter2@")];
    const policy = join(tempFolder({ "policy.json": "{}" }), "policy.json");
    const shop = await startRole(t, "serve", [...store, "--name", "Shop"], withKey(SECRETS[0]));
    const blogFlags = [...store, "--name", "Blog", "--policy", policy];
    await assert.rejects(startRole(t, "serve", blogFlags, withKey(SECRETS[1])), /app "Shop".*--redis-prefix/);
    const blog = await startRole(t, "serve", [...blogFlags, "--redis-prefix", "blog:"], withKey(SECRETS[1]));

    const page = await socketPage(t, blog.origin, { headers: await signedIn(SECRETS[1]) });
    const agent = { path: new URL((await page.request("create-agent")).mcpUrl).pathname };
    assert.deepEqual([await blog.statusOf(agent), await shop.statusOf(agent)], [200, 404]);
    assert.match((await runCommand(t, ["agents", ...store, "--redis-prefix", "blog:"])).stdout, /gr_/);
    await failsInOneLine(t, ["agents", ...store, "--redis-prefix", "blgo:"], /no store in Redis.*blgo:/);

    const { stdout } = blog.command.output;
    assert.ok(
      stdout.includes(`Store: Redis at 127.0.0.1:${redis.port}, under the prefix blog: (new`),
      stdout,
    );
    assert.ok(stdout.includes(`Policy: ${policy}\n`) && !stdout.includes("hunter2"), stdout);
  });

  test("a sign-out outlives a crash", async (t) => {
    const node = await startRole(t, "serve", ["--data", tempFolder()], withKey(SECRETS[0]));
    const headers = await signedIn(SECRETS[0]);
    const newCookie = async () =>
      (await postSession(`${node.origin}/apc`, headers)).headers.get("set-cookie").split(";")[0];
    async function getsTicket(cookie) {
      const navigation = { cookie, "sec-fetch-mode": "navigate", "sec-fetch-dest": "document" };
      const asking = get(`${node.origin}/apc/approvals`, { headers: navigation, agent: false });
      return /data-ticket="\w+"/.test(await text((await once(asking, "response"))[0]));
    }
    const voided = await newCookie();
    assert.equal(await getsTicket(voided), true);
    const post = { method: "POST", headers: { ...headers, "content-type": "application/json" }, body: "{}" };
    await fetch(`${node.origin}/apc/sign-out`, post);
    const later = await newCookie();
    await node.stop();
    await node.start();
    assert.deepEqual([await getsTicket(voided), await getsTicket(later)], [false, true]);
  });

  for (const role of ROLES) {
    test(`${role}: agents made with no login stop once there is one`, async (t) => {
      const data = tempFolder();
      const node = await startRole(t, role, ["--data", data]);
      const agent = await (await node.person()).addAgent();
      await node.stop();
      await node.start(undefined, withKey(SECRETS[0]));
      assert.equal(await node.statusOf(agent), 404);
      await until("the lines", () =>
        node.command.output.stdout.includes(`Store: SQLite in ${data}\nPolicy: none`),
      );
    });
  }
});
