// One page with one agent, over each transport.
import assert from "node:assert/strict";
import { bundle } from "../support/bundle.js";
import { startCommand } from "../support/command.js";
import { dockOwner } from "../support/dock.js";
import { dragDataOf, dropFromDock } from "../support/dock-app.js";
import { pageTools, servePlainFiles } from "../support/dock-page.js";
import { tempFolder } from "../support/files.js";
import { openPage, pageOf } from "../support/pointing.js";
import { until } from "../support/until.js";
import { benchPage } from "./pages.js";
import { bareClient } from "./servers.js";

const POLICY = JSON.stringify({ tools: { archive: "write" } });

/** Gives the origin of a dock in a process of its own. */
export function startDockCommand(run) {
  const flags = ["--port", "0", "--data", tempFolder(), "--calls-per-minute", "1000000"];
  const { output } = startCommand(run, ["dock", ...flags]);
  return until("the dock", () => /http\S+/.exec(output.stdout)?.[0]);
}

async function staticPage(run, browser, body, attributes = "") {
  const script = `<script type="module" src="/apc/apc.js" data-policy='${POLICY}' ${attributes}></script>`;
  const site = await servePlainFiles(run, {
    "/": pageOf(`<h1 data-focus="title:top">Records</h1>${body}`, script),
  });
  const context = await browser.newContext();
  run.after(() => context.close());
  context.setDefaultTimeout(120_000);
  const page = await openPage(context, site);
  await page.waitForFunction(() => document.querySelector("apc-root")?.createAgent);
  return { site, page };
}

const onlyGrant = (page) =>
  until("an agent", () => page.locator("apc-root").evaluate((root) => root.agents[0].grants[0].id), 120_000);

export const callOverWebMcp = (page, name, args = {}) =>
  page.evaluate(
    async ([name, args]) => {
      const tool = (await document.modelContext.getTools()).find((each) => each.name === name);
      const answer = JSON.parse(await document.modelContext.executeTool(tool, args));
      // With an image, it has the shape of MCP's.
      return answer.content ? JSON.parse(answer.content[0].text) : answer;
    },
    [name, args],
  );

const OPENERS = {
  async direct(run, browser, body) {
    const { page, agent } = await benchPage(run, browser, body);
    run.after(() => page.context().close());
    return { page, grantId: agent.grantId, call: bareClient(run, agent.mcpUrl).call };
  },

  async dock(run, browser, body) {
    const dock = await startDockCommand(run);
    const { site, page } = await staticPage(run, browser, body, `data-dock="${dock}"`);
    const owner = dockOwner(dock);
    const { agent, mcpUrl } = await owner.addAgent("Scout");
    await page.getByRole("button", { name: "Add agent" }).waitFor();
    await dropFromDock(page, page.locator("h1"), dragDataOf(await owner.drag(agent)));
    const code = await page.locator("apc-handoff [part~=code-text]").textContent();
    const [{ id: pairing }] = (await owner.agentState(agent)).pairings;
    await owner.must("enter-code", { pairing, code, acceptWarning: true });
    await page.getByRole("button", { name: "Done" }).click();
    const client = bareClient(run, mcpUrl);
    async function call(tool, args) {
      if (tool !== "get_current_view") return pageTools(client, site)(tool, args);
      // The dock answers this itself, and wraps the page's own `next` in a tool of its own.
      const { next_args: inner } = (await client.call(tool)).focus;
      return { focus: { next: inner.tool, next_args: inner.args } };
    }
    return { page, grantId: await onlyGrant(page), call };
  },

  async webmcp(run, browser, body) {
    const { page } = await staticPage(run, browser, body, "data-webmcp");
    const call = (tool, args) => callOverWebMcp(page, tool, args);
    await until("WebMCP", () => call("get_current_view"), 120_000);
    return { page, grantId: await onlyGrant(page), call };
  },

  async memory(run, browser, body) {
    const { page } = await staticPage(run, browser, body);
    const content = bundle(`import { memoryTransport } from "./dist/src/transports/memory.js";
      window.memory = memoryTransport({ app: { name: "Bench", policy: ${POLICY} } });`);
    await page.addScriptTag({ type: "module", content });
    await page.waitForFunction("window.memory");
    const { grantId } = await page
      .locator("apc-root")
      .evaluate((root) => ((root.transport = window.memory), root.createAgent({ name: "Scout" })));
    const call = (...args) =>
      page.evaluate(
        (args) => window.memory.call(...args).then(({ value, failure }) => value ?? failure),
        [grantId, ...args],
      );
    return { page, grantId, call };
  },
};

export const TRANSPORTS = Object.keys(OPENERS);

/** Gives `{ page, grantId, call }`. `call` rejects on a failure, so that none is timed as an answer. */
export async function openOver(transport, run, browser, body) {
  const { call, ...opened } = await OPENERS[transport](run, browser, body);
  async function checked(tool, args = {}) {
    const answer = await call(tool, args);
    assert.equal(answer.error, undefined, answer.message);
    return answer;
  }
  return { ...opened, call: checked };
}
