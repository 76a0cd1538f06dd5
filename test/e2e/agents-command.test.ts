import assert from "node:assert/strict";
import { test } from "node:test";
import { failsInOneLine, runCommand, serveSite } from "../support/command.js";
import { connectAgent } from "../support/mcp.js";
import { socketPage } from "../support/socket-page.js";
import { until } from "../support/until.js";

test("agents lists and revokes beside a running server, which hears of it at once", async (t) => {
  const { origin, data } = await serveSite(t);
  const page = await socketPage(t, origin);
  const { grantId, mcpUrl } = await page.request("create-agent", { name: "Helper" });
  const waiting = (await connectAgent(t, mcpUrl)).call("wait_for_focus", { timeout_s: 50 });
  assert.match((await runCommand(t, ["agents", "--data", data])).stdout, new RegExp(`${grantId}.*Helper`));
  assert.equal(
    JSON.parse((await runCommand(t, ["agents", "--json", "--data", data])).stdout)[0].grant,
    grantId,
  );

  assert.equal(
    (await runCommand(t, ["agents", "revoke", grantId, "--data", data])).stdout,
    "Revoked Helper.\n",
  );
  assert.equal((await waiting).error, "revoked");
  await until("the page to hear", () => page.state.agents.length === 0);
  await failsInOneLine(t, ["agents", "revoke", grantId, "--data", data], /No agent/);
});
