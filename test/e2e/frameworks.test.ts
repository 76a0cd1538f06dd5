// The same small app in four frameworks (test/frameworks): type-checked, bundled and used in a browser.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { describe, test } from "node:test";
import { isDeepStrictEqual, stripVTControlCharacters } from "node:util";
import { build } from "esbuild";
import { bundlingFor } from "../../demo/shared/bundling.js";
import { addAgent, badgeOf, centreOf, hostSite, newPerson, openPage, point } from "../support/browser.js";
import { until } from "../support/until.js";

/** Each framework's own checker. Angular's app is checked by its build, which stops at any error. */
const CHECKERS = {
  angular: "ngc -p tsconfig.mistakes.json",
  react: "tsc",
  svelte: "svelte-check --tsconfig tsconfig.json --output machine",
  vue: "vue-tsc",
};

/** Where a checker found fault, as `file:line`. */
function faultsFoundBy(checker, cwd) {
  const [name, ...args] = checker.split(" ");
  const { stdout, stderr } = spawnSync(resolve("node_modules/.bin", name), args, { cwd, encoding: "utf8" });
  const output = stripVTControlCharacters(stdout + stderr);
  const places = output.matchAll(/^(?:\d+ \w+ ")?(\S+?\.\w+)(?:" |[(:])(\d+)[:,]/gm);
  return { output, places: [...new Set([...places].map(([, file, line]) => `${basename(file)}:${line}`))] };
}

const linesMarkedRefused = (folder) =>
  readdirSync(folder).flatMap((file) =>
    readFileSync(join(folder, file), "utf8")
      .split("\n")
      .flatMap((line, index) => (/(\/\/|<!--) refused/.test(line) ? [`${file}:${index + 1}`] : [])),
  );

async function bundle(framework, folder) {
  const { outputFiles } = await build({
    absWorkingDir: folder,
    entryPoints: ["./main"],
    bundle: true,
    splitting: true,
    minify: true,
    format: "esm",
    outdir: "out",
    write: false,
    ...(await bundlingFor(framework, folder)),
  });
  return Object.fromEntries(outputFiles.map(({ path, text }) => [basename(path), text]));
}

for (const [framework, checker] of Object.entries(CHECKERS)) {
  const folder = resolve("test/frameworks", framework);

  describe(framework, () => {
    test(`${framework}: the type check refuses each mistake, and nothing else`, () => {
      const { places, output } = faultsFoundBy(checker, folder);
      assert.ok(places.length > 0, output);
      assert.deepEqual(places, linesMarkedRefused(folder), output);
    });

    test(`${framework}: the app works in a browser`, async (t) => {
      const index = readFileSync("test/frameworks/index.html");
      const { origin } = await hostSite(t, { "index.html": index, ...(await bundle(framework, folder)) });
      // Svelte's router keeps its routes in the hash.
      const home = framework === "svelte" ? "/#/" : "/";
      const page = await openPage(await newPerson(t), origin + home);
      await page.evaluate(() => (window.isFirstDocument = true));
      const press = (role, name) => page.getByRole(role, { name, exact: true }).click();

      await t.test("a bare boolean attribute floats the bar", () =>
        page.getByRole("button", { name: "Add agent" }).waitFor(),
      );
      const agent = await addAgent(t, page);
      const viewBecomes = (expected) =>
        until(`the view ${JSON.stringify(expected)}`, async () => {
          const { view } = await agent.call("get_current_view");
          const seen = view && { screen: view.screen, params: view.params, selection: view.selection };
          if (!isDeepStrictEqual(seen, expected)) throw new Error(JSON.stringify(view));
          return true;
        });
      const listView = (region) => ({ screen: "customers", params: { region }, selection: null });

      await t.test("a bound object is reported, and follows the app's state", async () => {
        await viewBecomes(listView("all"));
        await press("button", "West");
        await viewBecomes(listView("west"));
      });

      await t.test("events reach the app's handlers", async () => {
        await page.locator("#names", { hasText: "Scout" }).waitFor();
        await agent.call("get_current_view");
        await page.locator("#presence", { hasText: "read" }).waitFor();
      });

      for (const [key, text] of [
        ["customer:cus_2", "Juniper Dental"],
        ["figure:count", "2 customers"],
      ]) {
        await t.test(`a pin on ${key} survives its element being made anew`, async () => {
          const target = page.locator(`[data-focus="${key}"]`);
          await point(page, agent, target);
          const first = await target.elementHandle();
          await press("button", "Reverse");
          await page.waitForFunction((element) => !element.isConnected, first);
          await until("the badge to follow", async () => {
            const [[, badge], [, middle]] = [await centreOf(badgeOf(page, agent)), await centreOf(target)];
            return Math.abs(badge - middle) < 30; // Rows are 80 px apart.
          });
          const { data, held } = await agent.read();
          assert.match(JSON.stringify(data), new RegExp(text));
          assert.equal(held, undefined, "it was not read from the new element");
        });
      }

      await t.test("a route's view is reported, and a bound boolean switches it off and on", async () => {
        const view = { screen: "customer", params: {}, selection: { kind: "customer", id: "cus_2" } };
        await press("link", "Juniper");
        await viewBecomes(view);
        await page.getByLabel("Private").check();
        await viewBecomes(null);
        await page.getByLabel("Private").uncheck();
        await viewBecomes(view);
      });

      await t.test(
        "a route that declares no view reports its address, with listed parameters only",
        async () => {
          await press("link", "About");
          await viewBecomes({ screen: `${home}about`, params: { tab: "team" }, selection: null });
        },
      );

      await t.test("the pin is there on coming back, until the app takes it away", async () => {
        await press("link", "Customers");
        await viewBecomes(listView("all"));
        await badgeOf(page, agent).waitFor();
        await press("button", "Let go");
        await until("the pin to go", async () => (await agent.call("get_current_view")).focus === null);
      });

      assert.equal(await page.evaluate(() => window.isFirstDocument), true, "a link loaded the page anew");
      assert.deepEqual(page.errors, []);
    });
  });
}
