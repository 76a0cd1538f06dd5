import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { addAgent, openPage, pageOf, point } from "../support/pointing.js";
import { atMost } from "./measure.js";
import { newBrowser, table } from "./pages.js";
import { bundle, requirePeer } from "./peers.js";
import { startServer } from "./servers.js";

const kilobytes = (content) => gzipSync(content, { level: 9 }).length / 1000;

export async function weight(run) {
  const peers = [];
  for (const name of ["agent-ui-annotation", "@mcp-b/global", "react-grab"]) {
    peers.push({ name, size: kilobytes(await bundle(`export * from "${name}";`)) });
  }
  const { origin } = await startServer(run, "apc", { page: pageOf(table(5)) });
  const context = await (await newBrowser(run)).newContext();
  const sizes = [];
  context.on(
    "response",
    (response) =>
      response.request().resourceType() === "script" && sizes.push(response.body().then(kilobytes)),
  );
  const loaded = async () => (await Promise.all(sizes)).reduce((sum, size) => sum + size);

  const page = await openPage(context, origin);
  await page.waitForLoadState("networkidle");
  const onLoad = await loaded();
  const agent = await addAgent(run, page);
  const focus = await point(page, agent, page.locator("tbody tr").first());
  await agent.call(focus.next, focus.next_args);

  const [lightest, ...heavier] = peers.sort((a, b) => a.size - b.size);
  run.report("Page weight on load", "kB gzipped", [onLoad, lightest.size], lightest.name, atMost(0.5));
  for (const { name, size } of heavier) run.report("Page weight on load", "kB gzipped", [onLoad, size], name);
  run.report(
    "Page weight once a pin has been read",
    "kB gzipped",
    [await loaded(), lightest.size],
    lightest.name,
  );
  for (const file of readdirSync("dist/cdn").filter((name) => /-[\w-]{8}\.js$/.test(name))) {
    const size = kilobytes(readFileSync(`dist/cdn/${file}`));
    run.report(`The file ${file.slice(0, -12)}`, "kB gzipped", [size, lightest.size], lightest.name);
  }
}

export async function tokens(run) {
  const { countTokens } = requirePeer("gpt-tokenizer");
  const { origin } = await startServer(run, "apc", { page: pageOf(table(200, 8)) });
  const page = await openPage(await newBrowser(run), origin);
  const snapshot = await page.locator("body").ariaSnapshot({ mode: "ai" });
  const agent = await addAgent(run, page);
  await page
    .locator("apc-root")
    .evaluate((root, grantId) => root.pin(grantId, { kind: "record", id: "rec_137" }), agent.grantId);
  const view = await agent.call("get_current_view");
  const reading = await agent.call(view.focus.next, view.focus.next_args);
  const ours = countTokens(JSON.stringify(view)) + countTokens(JSON.stringify(reading));
  const goal = { text: "50× fewer", holds: (ours, baseline) => ours * 50 <= baseline };
  run.report(
    "To learn a row of a 200 × 8 table",
    "tokens",
    [ours, countTokens(snapshot)],
    "a Playwright accessibility snapshot",
    goal,
  );
}
