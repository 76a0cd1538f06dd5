// The browser's own agent, played through Chromium's WebMCP.
import { markOf, sharedBrowser } from "./browser.js";
import { PATIENCE_MS, until } from "./until.js";

/** A person whose browser has WebMCP. Each tool's last `execute` stays in `window.registered`, as a stale caller's would. */
export async function personWithWebMcp(t, options = {}) {
  const browser = await sharedBrowser({ args: ["--enable-features=WebMCP"] });
  const context = await browser.newContext(options);
  context.setDefaultTimeout(PATIENCE_MS);
  t.after(() => context.close());
  await context.addInitScript(`if (document.modelContext) {
    const context = document.modelContext, register = context.registerTool.bind(context);
    window.registered = {};
    context.registerTool = (tool, options) => ((registered[tool.name] = tool), register(tool, options));
  }`);
  return context;
}

export const toolNames = (page) =>
  page.evaluate(async () => (await document.modelContext.getTools()).map(({ name }) => name).sort());

export const awaitTool = (page, name, isListed = true) =>
  until(
    `${name} to ${isListed ? "come" : "go"}`,
    async () => (await toolNames(page)).includes(name) === isListed,
  );

export async function browserAgent(page) {
  await awaitTool(page, "get_current_view");
  const grantId = await page
    .locator("apc-root")
    .evaluate(
      (root) => root.agents.flatMap(({ grants }) => grants).find(({ path }) => path === "browser").id,
    );
  await markOf(page, { grantId }).waitFor();
  const call = (name, args = {}) =>
    page.evaluate(
      async ([name, args]) => {
        const tool = (await document.modelContext.getTools()).find((each) => each.name === name);
        return tool
          ? JSON.parse(await document.modelContext.executeTool(tool, args))
          : registered[name].execute(args);
      },
      [name, args],
    );
  return { grantId, call };
}
