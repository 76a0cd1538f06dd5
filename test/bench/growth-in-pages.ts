// How features grow that run in a page.
import assert from "node:assert/strict";
import { join } from "node:path";
import { exportText } from "../../demo/workspace/page/notebook/backup.js";
import { startDemos } from "../support/demos.js";
import { tempFolder } from "../support/files.js";
import { openSection } from "../support/notebook.js";
import { addAgent, openPage } from "../support/pointing.js";
import { until } from "../support/until.js";
import { largeNotebook } from "../support/workspace.js";
import { compare, FLAT, LINEAR, timed } from "./compare.js";
import { inParallel, timeMs } from "./measure.js";
import { benchPage, newBrowser, nextFrame, photo, pin, rowsWithAction, scatterPlot, table } from "./pages.js";
import { plainCall } from "./server-cost.js";
import { bareClient } from "./servers.js";
import { callOverWebMcp, openOver, TRANSPORTS } from "./transports.js";

const WITH_WEBMCP = { args: ["--enable-features=WebMCP"] };

async function withRows(open, count) {
  const agent = await open(`<div data-focus="table:all">${table(count, 8)}</div>`);
  const reading = (target) => async (round) => {
    if (round === 0) await pin(agent.page, agent, target);
    await nextFrame(agent.page);
    return timeMs(() => agent.call("read_target", target));
  };
  return {
    "Reading the last row": reading({ kind: "record", id: `rec_${count - 1}` }),
    "Reading the whole table": reading({ kind: "table", id: "all" }),
  };
}

async function withThings(open, count) {
  const agent = await open(table(200, 8));
  await pin(
    agent.page,
    agent,
    Array.from({ length: count }, (_, at) => ({ kind: "record", id: `rec_${at * 3}` })),
  );
  const { focus } = await agent.call("get_current_view");
  return {
    "Reading several things": timed(async () =>
      assert.equal((await agent.call(focus.next, focus.next_args)).items.length, count),
    ),
  };
}

async function withPicture(open, picture) {
  const agent = await open(`<figure data-focus="chart:it">${picture}</figure>`);
  const target = { kind: "chart", id: "it" };
  await agent.page.locator("apc-root").evaluate((root) => root.setAttribute("pictures", ""));
  await pin(agent.page, agent, target);
  return timed(async () => assert.ok((await agent.call("read_target", target)).picture));
}

const withPictures = async (open, scale) => ({
  "A picture of a canvas": await withPicture(
    open,
    photo(Math.round(1_000 * scale ** 0.5), Math.round(1_000 * scale ** 0.5)),
  ),
});
const withShapes = async (open, count) => ({
  "A picture of an SVG": await withPicture(open, scatterPlot(count)),
});

async function withActions(open, count) {
  const { call } = await open(rowsWithAction(count));
  await until("the actions", async () => (await call("list_actions")).actions.length > 0);
  return {
    list_actions: timed(() => call("list_actions")),
    call_action: timed((round) =>
      call("call_action", { name: "archive", args: { key: `record:rec_${round}` } }),
    ),
  };
}

async function withActivity(scope, browser, count) {
  const { page, agent } = await benchPage(scope, browser, "");
  const client = bareClient(scope, agent.mcpUrl);
  await page.goto("about:blank");
  await inParallel(count, 16, (index) => plainCall(client, index));
  async function open() {
    await page.goto(new URL(agent.mcpUrl).origin);
    await page.locator("[part=agent-button]").waitFor();
    return timeMs(async () =>
      (await openSection(page, "Scout", "Activity")).getByText("get_record").first().waitFor(),
    );
  }
  return { "Opening the activity list": open };
}

export async function inThePage(run) {
  const browser = await newBrowser(run, WITH_WEBMCP);
  for (const transport of TRANSPORTS) {
    const over = (sizes, prepare) =>
      compare(run, { where: `over ${transport}`, rounds: 11, ...sizes }, (scope, count) =>
        prepare((body) => openOver(transport, scope, browser, body), count),
      );
    const reads = { "Reading the last row": LINEAR, "Reading the whole table": LINEAR };
    await over({ usual: 200, unit: "rows", goals: reads }, withRows);
    await over({ usual: 2, unit: "things", goals: { "Reading several things": LINEAR } }, withThings);
    const [canvas, svg] = [{ "A picture of a canvas": LINEAR }, { "A picture of an SVG": LINEAR }];
    await over({ usual: 1, unit: "megapixels", rounds: 5, goals: canvas }, withPictures);
    await over({ usual: 500, unit: "shapes", rounds: 5, goals: svg }, withShapes);
    const actions = { list_actions: LINEAR, call_action: LINEAR };
    await over({ usual: 100, unit: "rows with an action", goals: actions }, withActions);
  }
  const sizes = { usual: 1_000, unit: "entries", rounds: 3, goals: { "Opening the activity list": FLAT } };
  await compare(run, sizes, (scope, count) => withActivity(scope, browser, count));
}

export async function inTheWorkspace(run) {
  const { workspace } = await startDemos(run, "workspace");
  const browser = await newBrowser(run, WITH_WEBMCP);
  const SEARCH = "search_personal_context";
  const QUERIES = ["kiln", "cafe bowl", "garden", "no such words", "499"];

  async function withItems(scope, count) {
    const page = await openPage(browser, workspace);
    page.setDefaultTimeout(120_000);
    page.on("dialog", (dialog) => dialog.accept());
    const file = join(tempFolder({ "notebook.json": exportText(largeNotebook(count)) }), "notebook.json");
    const agent = await addAgent(scope, page);
    await until("WebMCP", () => callOverWebMcp(page, SEARCH, { query: "" }));
    async function importFile() {
      const ms = await timeMs(async () => {
        await page.getByLabel("Import").setInputFiles(file);
        await page.getByText(`Imported ${count} items`).waitFor();
      });
      await page.getByRole("button", { name: "Dismiss" }).click();
      return ms;
    }
    const searching = (search) =>
      timed(async (round) =>
        assert.equal((await search({ query: QUERIES[round % QUERIES.length] })).status, "done"),
      );
    return {
      Import: importFile,
      "Search over direct": searching((args) => agent.call("call_action", { name: SEARCH, args })),
      "Search over webmcp": searching((args) => callOverWebMcp(page, SEARCH, args)),
    };
  }
  const goals = { Import: LINEAR, "Search over direct": LINEAR, "Search over webmcp": LINEAR };
  await compare(run, { usual: 1_000, unit: "items", rounds: 5, goals }, withItems);
}
