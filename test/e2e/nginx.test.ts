// The set-up that the docs give, in a real nginx.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { addAgent, newPerson, openPage, pageOf, TABLE } from "../support/browser.js";
import { endingWithUs } from "../support/clean-up.js";
import { runCommand, serveSite } from "../support/command.js";
import { tempFolder } from "../support/files.js";
import { postRpc } from "../support/mcp.js";
import { freePort } from "../support/ports.mjs";
import { until } from "../support/until.js";

const [, DOCUMENTED] = /```nginx\n([^]*?)```/.exec(
  readFileSync(new URL("../../docs/deploying.md", import.meta.url), "utf8"),
);

async function behindNginx(t, edit = (location) => location) {
  const port = await freePort();
  const origin = `http://127.0.0.1:${port}`;
  const server = await serveSite(t, {}, ["--origin", origin]);
  const folder = tempFolder({
    "nginx.conf": `daemon off; master_process off; pid nginx.pid; error_log error.log info; events {}
      http {
        access_log access.log; types { text/html html; }
        ${["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((use) => `${use}_temp_path temp;`).join(" ")}
        server {
          listen 127.0.0.1:${port}; root site; error_page 502 /down.html;
          ${edit(DOCUMENTED).replaceAll("4747", server.port)}
        }
      }`,
    "site/index.html": pageOf(TABLE),
    "site/down.html": "Down",
  });
  const flags = ["-p", folder, "-c", "nginx.conf", "-e", "error.log"];
  // Debian puts it where only root's PATH looks.
  const env = { ...process.env, PATH: `${process.env.PATH}:/usr/sbin` };
  const nginx = endingWithUs(spawn(process.env.NGINX_PATH ?? "nginx", flags, { env }));
  t.after(() => nginx.kill());
  await until("nginx", () => fetch(origin));
  const logs = () =>
    ["access.log", "error.log"].map((name) => readFileSync(join(folder, name), "utf8")).join();
  const check = async () => (await runCommand(t, ["check", origin])).stdout;
  return { origin, server, logs, check };
}

test("no agent's URL is logged while the server is down, and the approvals tab outlasts that", async (t) => {
  const { origin, server, logs, check } = await behindNginx(t);
  assert.match(await check(), /PASS {2}proxy\.socket[^]* 0 failed/);
  const person = await newPerson(t);
  const { mcpUrl } = await addAgent(t, await openPage(person, origin));
  const approvals = await openPage(person, `${origin}/apc/approvals`);
  await approvals.waitForFunction("socket.readyState === WebSocket.OPEN");
  const looked = Promise.race(
    ["requestfailed", "requestfinished"].map((event) => approvals.waitForEvent(event)),
  );
  await server.stop();
  assert.equal((await postRpc(mcpUrl, "ping")).status, 502);
  await looked;
  await server.start();
  await approvals.getByText("Nothing is waiting").waitFor();
  assert.ok(logs().includes("GET / ") && !logs().includes(mcpUrl.slice(-20)), logs());
});

test("a proxy that passes no WebSocket is named by the page, the log and apc check", async (t) => {
  const { origin, server, check } = await behindNginx(t, (location) => location.replace(/.*Upgrade.*/, ""));
  const page = await openPage(await newPerson(t), origin);
  await assert.rejects(addAgent(t, page), /its WebSocket does not open/);
  assert.match(await check(), /FAIL {2}proxy\.socket.*\n.*Upgrade/);
  assert.equal(server.command.output.stderr.match(/proxy_misconfigured.*upgrade_required/g).length, 1);
});

test("so is one that strips the base path, by the log and apc check", async (t) => {
  const strip = (location) =>
    `location /apc/ { proxy_pass http://127.0.0.1:4747/; } ${location.replace("apc/|", "")}`;
  const { server, check } = await behindNginx(t, strip);
  assert.match(await check(), /FAIL {2}grant\.unknown.*\n.*without \/apc[^]*FAIL {2}proxy\.socket/);
  assert.match(server.command.output.stderr, /proxy_misconfigured.*base_path_stripped/);
});
