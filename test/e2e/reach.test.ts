// Our own interface must not stand between the person and the page, by mouse, finger or keyboard.
import assert from "node:assert/strict";
import { test } from "node:test";
import { addAgent, badgeOf, centreOf, markOf, PHONE, startSite, TABLE } from "../support/browser.js";
import { drag, part, scriptWith } from "../support/things.js";
import { until } from "../support/until.js";

const rows = (count) =>
  Array.from({ length: count }, (_, at) => `<p id="r${at}" data-focus="row:r${at}">Row ${at}</p>`).join("");
const meet = (a, b) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

function barIsAt(page, corner) {
  const { width, height } = page.viewportSize();
  return until(`the bar at the ${corner}`, async () => {
    const box = await part(page, "bar").boundingBox();
    const side = (start, length, whole) =>
      start === 16 ? 0 : Math.round(start + length) === whole - 16 ? 1 : 2;
    return (
      corner ===
      `${["top", "bottom"][side(box.y, box.height, height)]}-${["left", "right"][side(box.x, box.width, width)]}`
    );
  });
}

/** Holds a finger down, and moves it to each point in turn. */
async function finger(page, from) {
  const client = await page.context().newCDPSession(page);
  const send = (type, ...points) =>
    client.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y]) => ({ x, y })) });
  await send("touchStart", from);
  return { moveTo: (point) => send("touchMove", point), lift: () => send("touchEnd") };
}

test("the author chooses the bar's corner, and the person moves and folds it for good", async (t) => {
  const { page, agent } = await startSite(t, TABLE, { head: scriptWith('data-bar-corner="top-left"') });
  await barIsAt(page, "top-left");
  const grip = part(page, "grip");
  await grip.focus();
  await until("the keys to move it", async () => {
    await page.keyboard.press("ArrowDown");
    return (await grip.boundingBox()).y > 100;
  });
  await barIsAt(page, "bottom-left");
  await grip.hover();
  await page.mouse.down();
  await page.mouse.move(1000, 100, { steps: 4 });
  await page.mouse.up();
  await barIsAt(page, "top-right");
  assert.ok(await markOf(page, agent).isVisible(), "a drag does not fold it");

  await grip.click();
  await page.reload();
  await barIsAt(page, "top-right");
  assert.ok((await part(page, "bar").boundingBox()).width < 40);
  await grip.press("Enter");
  await markOf(page, agent).waitFor();
});

test("a finger moves the bar, and scrolls the page by resting on it", async (t) => {
  const { page, agent } = await startSite(t, rows(80), PHONE);
  const start = await centreOf(markOf(page, agent));
  const mark = await finger(page, start);
  await mark.moveTo(await centreOf(page.locator("#r9")));
  await part(page, "outline").waitFor();
  await mark.moveTo([start[0], start[1] + 20]);
  await until("the page to scroll", () => page.evaluate(() => scrollY > 200));
  await mark.lift();

  const grip = await finger(page, await centreOf(part(page, "grip")));
  let y = 700;
  await until("the bar to follow", async () => {
    await grip.moveTo([60, (y = Math.max(100, y - 50))]);
    return (await part(page, "bar").boundingBox()).y < 600;
  });
  await grip.moveTo([60, 100]);
  await grip.lift();
  await barIsAt(page, "top-left");
});

for (const [name, scroller, body] of [
  [
    "the page",
    "html",
    `<header style="position:sticky;top:0;height:90px;background:#eee"></header>${rows(80)}`,
  ],
  [
    "a panel",
    "main",
    `<header style="position:fixed;inset:0 0 auto;height:90px;background:#eee;z-index:1"></header>
    <main style="position:absolute;inset:0;overflow:auto">${rows(80)}</main>`,
  ],
]) {
  test(`a drag scrolls ${name} just under its header, and on it`, async (t) => {
    const { page, agent } = await startSite(t, body);
    const top = () => page.locator(scroller).evaluate((element) => element.scrollTop);
    await markOf(page, agent).hover();
    await page.mouse.down();
    for (const y of [100, 50]) {
      await page.mouse.move(300, 400, { steps: 3 });
      await page.locator(scroller).evaluate((element) => (element.scrollTop = 600));
      await page.mouse.move(300, y, { steps: 3 });
      await until(`a scroll at ${y}`, async () => (await top()) < 400);
    }
  });
}

test("a badge keeps clear of the bar and the chat, over which no outline is drawn", async (t) => {
  const body = `<p id="low" data-focus="row:low" style="position:fixed;inset:auto 30px 20px;margin:0">Low</p>
    <p id="mid" data-focus="row:mid" style="position:fixed;inset:auto 30px 170px;margin:0">Mid</p><apc-chat></apc-chat>`;
  const { page, agent } = await startSite(t, body);
  const isClearOf = (other) => async () =>
    (await badgeOf(page, agent).isVisible()) &&
    !meet(await badgeOf(page, agent).boundingBox(), await other.boundingBox());
  await drag(page, agent, page.locator("#low"));
  await until("the badge to clear the bar", isClearOf(part(page, "bar")));

  await drag(page, agent, page.locator("#mid"));
  await part(page, "bubble").click();
  const panel = page.locator("apc-chat [part=panel]");
  await panel.getByText("LLM_BASE_URL").waitFor();
  assert.ok(meet(await panel.boundingBox(), await page.locator("#mid").boundingBox()));
  await until("the badge to clear the chat", isClearOf(panel));
  const { x, y, width, height } = await panel.boundingBox();
  const look = () => page.screenshot({ clip: { x: x + 12, y, width: width - 24, height } });
  const before = await look();
  await agent.call("point_at", { kind: "row", id: "mid" });
  await part(page, "outline").waitFor();
  assert.ok(before.equals(await look()));
});

test("the badge of a chart's column stands over that column", async (t) => {
  const column = (id) => `<div id="${id}" data-focus="month:${id}" style="width:40px;height:120px">9</div>`;
  const { page, agent } = await startSite(
    t,
    `<div style="display:flex">${["a", "b", "c"].map(column).join("")}</div>`,
  );
  await drag(page, agent, page.locator("#b"));
  await badgeOf(page, agent).waitFor();
  const [[badge], [middle]] = [await centreOf(badgeOf(page, agent)), await centreOf(page.locator("#b"))];
  assert.ok(Math.abs(badge - middle) < 1);
});

test("Tab reaches a badge that it has scrolled away, and unpinning leaves the focus on the mark", async (t) => {
  const { page, agent } = await startSite(t, `${rows(80)}<a href="#">Last</a>`);
  const hasFocus = (locator) => locator.evaluate((element) => element.matches(":focus"));
  await drag(page, agent, page.locator("#r0"));
  await page.getByRole("link").focus();
  await badgeOf(page, agent).waitFor({ state: "hidden" });
  await page.keyboard.press("Tab");
  assert.ok(await hasFocus(badgeOf(page, agent)));
  await until("its row to come back", () => page.evaluate(() => scrollY < 200));
  for (const key of ["Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  await badgeOf(page, agent).waitFor({ state: "detached" });
  assert.ok(await hasFocus(markOf(page, agent)));
});

test("five agents stand in columns", async (t) => {
  for (const options of [{}, PHONE]) {
    const { page } = await startSite(t, TABLE, options);
    for (const name of ["B", "A much longer name", "D", "E"]) await addAgent(t, page, { name });
    const lefts = await page.locator("[part=agent]").evaluateAll((all) => all.map((each) => each.offsetLeft));
    assert.deepEqual(lefts.slice(3), lefts.slice(0, 2));
  }
});

test("a read that fails is not shown as read", async (t) => {
  const { page, agent } = await startSite(t, rows(1));
  await page.locator("apc-root").evaluate(async (root) => {
    const { ApcError } = await import("/apc/apc.js");
    root.addResolver("row", () => window.answer ?? Promise.reject(new ApcError("away", "Try later.")));
  });
  await drag(page, agent, page.locator("#r0"));
  assert.equal((await agent.read()).error, "away");
  await page.getByText("Could not read").waitFor();
  await part(page, "failed-badge").waitFor();
  await page.evaluate(() => (window.answer = "Here"));
  await agent.read();
  await page.getByText("Pinned, read").waitFor();
});

test("what has faded out is read as it was, and has no badge", async (t) => {
  const { page, agent } = await startSite(t, `<section>${rows(1)}</section>`);
  await drag(page, agent, page.locator("#r0"));
  await page.locator("section").evaluate((slide) => (slide.style.opacity = 0));
  const { data, held } = await agent.read();
  assert.deepEqual([data, held], ["Row 0", true]);
  await badgeOf(page, agent).waitFor({ state: "hidden" });
});
