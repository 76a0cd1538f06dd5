import assert from "node:assert/strict";
import { test } from "node:test";
import { carry, hostSite, markOf, startSite } from "../support/browser.js";
import { dropOn, part, picturesOf, repin, scriptWith } from "../support/things.js";

// Colours are compared as three digits from 0 to 5.
const [RED, GREEN, BLUE, YELLOW, WHITE] = ["500", "050", "005", "550", "555"];
const HALVES =
  '<svg xmlns="http://www.w3.org/2000/svg" width="200" height="100"><rect width="100" height="100" fill="red"/><rect x="100" width="100" height="100" fill="blue"/></svg>';
const CANVAS = `<canvas id="chart" data-focus="chart:c1" width="300" height="100" aria-label="Sales"></canvas>
  <script>window.paint = (fillStyle) => Object.assign(chart.getContext("2d"), { fillStyle }).fillRect(0, 0, 150, 100); paint("red")</script>`;
const start = (t, body, options = {}) =>
  startSite(t, body, { head: scriptWith("data-pictures"), ...options });
const colours = async (...args) => (await picturesOf(...args)).images.map(({ colour }) => colour);

test("a canvas arrives after the JSON, on its real background, and the person sees that before the drop", async (t) => {
  const { page, agent } = await start(
    t,
    `<div style="background: yellow">${CANVAS}</div><p data-focus="note:n1">Text</p>`,
  );
  await carry(page, markOf(page, agent), page.locator("canvas"));
  await part(page, "outline-label").getByText("with a picture").waitFor();
  await repin(page, agent, () => page.mouse.up());
  const { answer, images } = await picturesOf(page, agent, [0.25, 0.5]);
  assert.deepEqual(
    [answer.picture, images[0].colour, images[0].width / images[0].height],
    [{ image: 1 }, RED, 3],
  );
  assert.deepEqual(await colours(page, agent, [0.75, 0.5]), [YELLOW]);

  await page.evaluate(() => window.paint("lime"));
  assert.deepEqual(await colours(page, agent, [0.25, 0.5]), [GREEN]);
  await page.locator("canvas").evaluate((canvas) => canvas.remove());
  assert.deepEqual(await colours(page, agent, [0.25, 0.5]), [RED], "what was held at the drop");
  await dropOn(page, agent, page.getByText("Text"));
  assert.deepEqual(await colours(page, agent), []);
});

test("no picture goes unless the author asks", async (t) => {
  const { page, agent } = await startSite(t, CANVAS);
  await dropOn(page, agent, page.locator("canvas"));
  assert.deepEqual(await colours(page, agent), []);
});

test("an SVG keeps the page's styles and shared symbols, and leaves out what is private, hidden or secret", async (t) => {
  const body = `<style>.column { fill: lime }</style><svg hidden style="display:none"><symbol id="dot"><rect width="50" height="100" fill="blue"/></symbol></svg>
    <svg data-focus="chart:c1" width="400" height="100"><rect class="column" width="50" height="100"/><use href="#dot" x="50"/>
    <rect x="100" width="50" height="100" fill="red" data-apc-private/><rect x="150" width="50" height="100" fill="red" style="display:none"/>
    <text x="200" y="90" font-size="14" stroke="red" stroke-width="200">Password: hunter2xyz</text></svg>`;
  const { page, agent } = await start(t, body);
  await dropOn(page, agent, page.locator(".column"));
  const found = [];
  for (const x of [25, 75, 125, 175, 300]) found.push(...(await colours(page, agent, [x / 400, 0.8])));
  assert.deepEqual(found, [GREEN, BLUE, WHITE, WHITE, WHITE]);
});

test("an image is cropped as the page crops it, and one from another origin says why it cannot go", async (t) => {
  const elsewhere = await hostSite(t, { "far.svg": HALVES });
  const body = `<figure data-focus="photo:near"><img id="near" src="halves.svg" width="100" height="100" style="object-fit: cover; object-position: 100% 0"></figure>
    <img id="far" data-focus="photo:far" src="${elsewhere.origin}/far.svg" alt="Far away"><style>figure { width: 100px }</style>`;
  const { page, agent } = await start(t, body, { files: { "halves.svg": HALVES } });
  await dropOn(page, agent, page.locator("#near"));
  assert.deepEqual(await colours(page, agent, [0.1, 0.5]), [BLUE]);
  await carry(page, markOf(page, agent), page.locator("#far"));
  await part(page, "outline-label").getByText("photo far", { exact: true }).waitFor();
  await repin(page, agent, () => page.mouse.up());
  const { answer, images } = await picturesOf(page, agent);
  assert.deepEqual(images, []);
  assert.match(answer.picture_note, /another origin/);
});

test("a video gives the frame that was pointed at", async (t) => {
  const { page, agent } = await start(t, `${CANVAS}<video data-focus="clip:v1" muted></video>`);
  const show = (colour) =>
    page.locator("video").evaluate(async (video, colour) => {
      if (!video.srcObject)
        Object.assign(video, { srcObject: document.querySelector("canvas").captureStream(), autoplay: true });
      for (let frames = 0; frames < 3; frames++)
        await new Promise((resolve) => (video.requestVideoFrameCallback(resolve), window.paint(colour)));
    }, colour);
  await show("blue");
  await dropOn(page, agent, page.locator("video"));
  await show("red");
  assert.deepEqual(await colours(page, agent, [0.25, 0.5]), [BLUE]);
});

test("large pictures are scaled to what models use, and several share one message", async (t) => {
  const canvases = [0, 1, 2]
    .map(
      (at) => `<canvas data-focus="noise:n${at}" width="2400" height="1600" style="width: 1200px"></canvas>`,
    )
    .join("");
  const { page, agent } = await start(t, canvases);
  await page.evaluate(() => {
    const noise = new ImageData(2400, 1600);
    noise.data.forEach((_, at) => (noise.data[at] = at % 4 === 3 ? 255 : (at * 2654435761) >>> 24));
    for (const canvas of document.querySelectorAll("canvas"))
      canvas.getContext("2d").putImageData(noise, 0, 0);
  });
  await page.locator("apc-root").evaluate(
    (root, id) =>
      root.pin(
        id,
        [0, 1, 2].map((at) => ({ kind: "noise", id: `n${at}` })),
      ),
    agent.grantId,
  );
  const { answer, images } = await picturesOf(page, agent);
  assert.deepEqual(
    answer.items.map(({ picture }) => picture.image),
    [1, 2, 3],
  );
  assert.ok(
    images.every(({ width }) => width <= 1568 && width > 100),
    JSON.stringify(images),
  );
  assert.ok(images.reduce((sum, { length }) => sum + length, 0) <= 180_000);
});

test("a resolver and a handler can return an image", async (t) => {
  const files = { "apc.policy.json": '{ "tools": { "snapshot": "read" } }' };
  const { page, agent } = await startSite(t, CANVAS, { files });
  await page.locator("apc-root").evaluate((root) => {
    const canvas = document.querySelector("canvas");
    root.addResolver("chart", () => ({ title: "Sales", drawing: canvas }));
    root.addAction({ name: "snapshot", handler: () => new Promise((resolve) => canvas.toBlob(resolve)) });
  });
  await dropOn(page, agent, page.locator("canvas"));
  const { answer, images } = await picturesOf(page, agent, [0.25, 0.5]);
  assert.deepEqual([answer.data, images[0].colour], [{ title: "Sales", drawing: { image: 1 } }, RED]);
  const { content, structuredContent } = await agent.client.callTool({
    name: "call_action",
    arguments: { name: "snapshot" },
  });
  assert.deepEqual([structuredContent.result, content[1].mimeType], [{ image: 1 }, "image/png"]);
});
