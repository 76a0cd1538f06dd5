import assert from "node:assert/strict";
import { test } from "node:test";
import { serveSite, startCommand } from "../support/command.js";
import { socketPage } from "../support/socket-page.js";
import { until } from "../support/until.js";

test("watch prints each pin and what it reads, as plain text, until it is revoked", async (t) => {
  const { origin } = await serveSite(t);
  const read_target = () => ({ data: "Harbour \u001b[2J\u009b2J", source: "element" });
  const page = await socketPage(t, origin, { tools: { read_target } });
  const { grantId, mcpUrl } = await page.request("create-agent");
  const { output, ended } = startCommand(t, ["watch", mcpUrl]);
  await until("its wait", () => page.waitStates().includes("open"));
  await page.pin(grantId, "cus_1");
  await until("the reading", () => output.stdout.includes("Harbour \\u001b[2J\\u009b2J"));
  assert.equal(page.state.agents[0].name, "apc watch");
  await page.request("revoke", { grantId });
  const { code, stderr } = await ended;
  assert.deepEqual([code, /revoked/.test(stderr), stderr.includes(mcpUrl)], [1, true, false]);
});
