// Pages that were written with no thought of us, with only the script tag added.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { addAgent, carry, hostSite, markOf, newPerson, openPage, pageOf } from "../support/browser.js";
import { outlined, picturesOf, repin, scriptWith } from "../support/things.js";

const TAG = scriptWith('data-pointing="any" data-pictures');
const fileOf = (path) => readFileSync(new URL(`node_modules/${path}`, import.meta.url), "utf8");

/** A package's scripts and styles, under their own paths. */
const assetsOf = (name) =>
  Object.fromEntries(
    readdirSync(new URL(`node_modules/${name}/dist`, import.meta.url), { recursive: true })
      .filter((path) => /\.(js|css)$/.test(path))
      .map((path) => [`dist/${path}`, fileOf(`${name}/dist/${path}`)]),
  );

async function open(t, files) {
  const { origin } = await hostSite(t, files);
  const context = await newPerson(t, { reducedMotion: "reduce" });
  await context.route(
    (url) => url.origin !== origin,
    (route) => route.abort(),
  );
  const page = await openPage(context, origin);
  const agent = await addAgent(t, page);

  /** Drops on `target`, once the outline lies on `meant`, and gives what the agent reads. */
  async function read(target, meant = target) {
    await target.evaluate((element) => element.scrollIntoView({ block: "center", behavior: "instant" }));
    await carry(page, markOf(page, agent), target);
    await outlined(page, meant);
    await repin(page, agent, () => page.mouse.up());
    return agent.read();
  }
  return { page, agent, read };
}

test("the demo deck of reveal.js", async (t) => {
  const deck = fileOf("reveal.js/demo.html").replace("</head>", `${TAG}</head>`);
  const { page, agent, read } = await open(t, { ...assetsOf("reveal.js"), "index.html": deck });
  async function goTo(heading) {
    const title = page.locator("h2", { hasText: heading });
    await title.evaluate((element) => {
      window.Reveal.configure({ transition: "none" });
      window.Reveal.slide(window.Reveal.getIndices(element.parentElement).h);
    });
    return title.locator("..");
  }

  const row = (await goTo("Tabular Tables")).locator("tr", { hasText: "Lemonade" });
  const lemonade = { Item: "Lemonade", Value: "$2", Quantity: "18" };
  assert.deepEqual((await read(row.getByText("$2"), row)).data, lemonade);

  const list = await goTo("Fantastic Ordered List");
  const { data, held } = await agent.read();
  assert.deepEqual([data, held], [lemonade, true]);
  assert.match((await read(list.locator("li").nth(1))).data, /^2\. Two is smaller/);

  // The deck turns its slides by the arrow keys, and must not hear those that widen the outline.
  await carry(page, markOf(page, agent), list.locator("li").first());
  await page.keyboard.press("ArrowLeft");
  await outlined(page, list.locator("ol"));
  await repin(page, agent, () => page.mouse.up());
  assert.equal((await agent.read()).data.length, 3);
});

test("the README of docsify, as docsify draws it", async (t) => {
  const { page, read } = await open(t, {
    ...assetsOf("docsify"),
    "README.md": fileOf("docsify/README.md"),
    "index.html": pageOf(
      '<div id="app"></div><script src="/dist/docsify.js"></script>',
      `<link rel="stylesheet" href="/dist/themes/core.css">${TAG}`,
    ),
  });
  const article = page.locator("#main");
  assert.equal((await read(article.locator("li", { hasText: "Multiple themes" }))).data, "Multiple themes");
  const paragraph = article.locator("p", { hasText: "A large collection" });
  assert.equal((await read(paragraph.locator("a"), paragraph)).data, await paragraph.innerText());

  await paragraph.locator("a").evaluate((link) => getSelection().selectAllChildren(link));
  assert.equal((await read(paragraph.locator("a"), paragraph)).selection, "awesome-docsify");
});

test("a canvas by Chart.js, and an SVG by Chartist", async (t) => {
  const { page, agent, read } = await open(t, {
    "chart.js": fileOf("chart.js/dist/chart.umd.js"),
    "chartist.js": fileOf("chartist/dist/index.umd.js"),
    "chartist.css": fileOf("chartist/dist/index.css"),
    "index.html": pageOf(
      `<div style="width:400px"><canvas></canvas></div><div id="bars" style="width:400px;height:200px"></div>
      <style>.ct-series-a .ct-bar { stroke: blue; stroke-width: 80px }</style>
      <script src="/chart.js"></script><script src="/chartist.js"></script><script>
        const labels = ["April", "May", "June"], data = [4, 9, 6];
        new Chart(document.querySelector("canvas"), {
          type: "bar", data: { labels, datasets: [{ label: "Sales", data, backgroundColor: "red" }] }, options: { animation: false },
        });
        new Chartist.BarChart("#bars", { labels, series: [data] });
      </script>`,
      `<link rel="stylesheet" href="/chartist.css">${TAG}`,
    ),
  });
  const colours = async () => (await picturesOf(page, agent, [0.52, 0.6])).images.map(({ colour }) => colour);

  await read(page.locator("canvas"));
  assert.deepEqual(await colours(), ["500"]);
  const { data } = await read(page.locator("#bars svg"), page.locator("#bars"));
  assert.match(JSON.stringify(data), /April.*May.*June/);
  assert.deepEqual(await colours(), ["005"]);
});
