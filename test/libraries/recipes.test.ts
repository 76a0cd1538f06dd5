// Runs each recipe as the manual gives it.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import {
  addAgent,
  badgeOf,
  hostSite,
  markOf,
  centreOf,
  newPerson,
  openPage,
  pageOf,
} from "../support/browser.js";
import { endingWithUs } from "../support/clean-up.js";
import { standInFront } from "../support/command.js";
import { tempFolder } from "../support/files.js";
import { freePort } from "../support/ports.mjs";
import { dropOn, repin } from "../support/things.js";
import { until } from "../support/until.js";

const RECIPES = readFileSync(new URL("../../docs/recipes.md", import.meta.url), "utf8").split(/^## /m);

const codeOf = (heading, language) =>
  new RegExp(`\`\`\`${language}\\n([^]*?)\`\`\``).exec(RECIPES.find((text) => text.startsWith(heading)))?.[1];

/** The scripts and styles in an installed folder whose names match, under the paths that a page asks for. */
const installed = (folder, names) =>
  Object.fromEntries(
    readdirSync(new URL(`node_modules/${folder}`, import.meta.url), { recursive: true })
      .filter((name) => names.test(name))
      .map((name) => `node_modules/${folder}/${name}`)
      .map((path) => [path, readFileSync(new URL(path, import.meta.url), "utf8")]),
  );

async function open(t, heading, files) {
  const { origin } = await hostSite(t, { "index.html": codeOf(heading, "html"), ...files });
  const context = await newPerson(t, { reducedMotion: "reduce" });
  await context.route(
    (url) => url.origin !== origin,
    (route) => route.abort(),
  );
  const page = await openPage(context, origin);
  return { page, agent: await addAgent(t, page) };
}

test("a data grid", async (t) => {
  const { page, agent } = await open(
    t,
    "A data grid",
    installed("ag-grid-community/dist", /^[\w-]+\.min\.js$/),
  );
  const juniper = page.getByText("Juniper Dental");
  assert.deepEqual((await dropOn(page, agent, juniper)).data, {
    selected: false,
    Customer: "Juniper Dental",
    Total: "340",
  });
  assert.equal((await agent.call("get_current_view")).focus.id, "o_2");

  const before = await centreOf(badgeOf(page, agent));
  await page.getByText("Total").click();
  await until("the badge to follow", async () => (await centreOf(badgeOf(page, agent)))[1] < before[1] - 20);

  for (const id of ["o_1", "o_3"]) await page.locator(`[row-id=${id}] input`).check();
  const { items } = await dropOn(page, agent, page.getByText("Kestrel Labs"));
  assert.deepEqual(items.map(({ target }) => target.id).sort(), ["o_1", "o_3"]);
});

test("a chart", async (t) => {
  const { page, agent } = await open(t, "A chart", installed("chart.js/dist", /^chart\.umd\.js$/));
  const canvas = await page.locator("canvas").boundingBox();
  await repin(page, agent, async () => {
    await page.mouse.move(...(await centreOf(markOf(page, agent))));
    await page.mouse.down();
    await page.mouse.move(canvas.x + canvas.width / 2, canvas.y + canvas.height * 0.8, { steps: 4 });
    await page.mouse.up();
  });
  assert.deepEqual((await agent.read()).data, { month: "2027-02", revenue: 17 });
  await badgeOf(page, agent).waitFor();
  assert.deepEqual(page.errors, []);
});

test("a form from a component library", async (t) => {
  const { page, agent } = await open(t, "A form", {
    ...installed("@awesome.me/webawesome/dist-cdn", /\.(js|css)$/),
    "apc.policy.json": codeOf("A form", "json"),
  });
  await page.waitForFunction(() => !document.querySelector("form :not(:defined)"));
  const args = { company: "Harbour Freightways", plan: "Team", alerts: true };
  const { result } = await agent.call("call_action", { name: "add_customer", args });
  const said = "Added Harbour Freightways on team, with alerts on.";
  assert.equal(await page.locator("form [role=status]").last().textContent(), said);
  assert.ok(Object.values(result).includes(said), JSON.stringify(result));
});

test("a site whose server is not Node", async (t) => {
  const port = String(await freePort());
  const [python, apc] = codeOf("A site", "sh")
    .replaceAll("8000", port)
    .split("\n")
    .map((line) => line.replace(/ *#.*/, "").split(" "));
  const cwd = tempFolder({ "index.html": pageOf("<p>Harbour Freightways, 25 seats</p>", "") });
  const site = endingWithUs(spawn(python[0], python.slice(1), { cwd, stdio: "ignore" }));
  t.after(() => site.kill());
  await until("the site", () => fetch(apc.at(-1)));
  const [program, verb, app, ...flags] = apc;
  assert.deepEqual([program, verb], ["apc", "serve"]);
  const origin = await standInFront(t, app, flags);
  const page = await openPage(await newPerson(t), origin);
  const { data } = await dropOn(page, await addAgent(t, page), page.getByText("Harbour"));
  assert.equal(data, "Harbour Freightways, 25 seats");
});
