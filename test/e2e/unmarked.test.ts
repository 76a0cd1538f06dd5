import assert from "node:assert/strict";
import { test } from "node:test";
import { badgeOf, carry, centreOf, markOf, PHONE, startSite } from "../support/browser.js";
import { ANY, dropOn, outlined, part, repin } from "../support/things.js";
import { until } from "../support/until.js";

const PAGE = `<style>.card { border: 1px solid #999; padding: 6px; width: 200px } .line { display: flex; gap: 20px } p, h3, figure, ul, pre { margin: 4px 0 }</style>
<main><table id="table"><thead><tr><th>Port</th><th>Leaves</th></tr></thead>
<tbody><tr><td>Bergen</td><td>07:40</td></tr><tr id="row"><td id="cell">Tromsø</td><td>16:05</td></tr></tbody></table>
<div class="card" id="card"><h3>Day pass</h3><p>All <b>ferries</b></p><button>Buy</button></div>
<ul><li>Bring a coat</li><li id="item">Board <a href="#">early</a></li></ul>
<p id="paragraph">Sailings are <em>cancelled</em> in high wind. Refunds go to DE89 3704 0044 0532 0130 00.</p>
<form><div id="field"><label for="seats">Seats</label> <input id="seats" value="2"></div><div><label>Cabin <input></label></div></form>
<figure id="figure"><svg width="200" height="70"><rect width="90" height="70" fill="teal"/></svg><figcaption>Riders</figcaption></figure>
<div><div class="line"><div>Oslo</div><div>09:00</div></div><div class="line" id="line"><div>Bodø</div><div>11:30</div></div></div>
<pre id="code"><span>GET</span> <span>/sailings</span></pre><p data-focus="fare:f1">Fare <i>marked</i></p><p data-apc-private>Crew code</p></main>`;
const start = (t, body = PAGE, options = {}) =>
  startSite(t, body, { head: ANY, viewport: { width: 900, height: 900 }, ...options });

test("the outline picks what a person would mean, and the key says nothing of its content", async (t) => {
  const { page, agent } = await start(t);
  for (const [hit, id, sort, data] of [
    ["text=Tromsø", "row", "row", { Port: "Tromsø", Leaves: "16:05" }],
    ["text=Leaves", "table", "table"],
    ["text=ferries", "card", "card"],
    ["text=early", "item", "item", "Board early"],
    [
      "text=cancelled",
      "paragraph",
      "paragraph",
      "Sailings are cancelled in high wind. Refunds go to [number left out].",
    ],
    ["#seats", "field", "field", { Seats: "2" }],
    ["text=Seats", "field", "field"],
    ["rect", "figure", "figure"],
    ["text=11:30", "line", "item"],
    ["text=/sailings", "code", "code", "GET /sailings"],
  ]) {
    await carry(page, markOf(page, agent), page.locator(hit === "text=/sailings" ? "pre span + span" : hit));
    await outlined(page, page.locator(`#${id}`));
    await repin(page, agent, () => page.mouse.up());
    const read = await agent.read();
    assert.deepEqual({ ...read.target, id: "" }, { kind: "page_content", id: "", part: sort, params: null });
    assert.match(read.target.id, /^opaque-[\da-f]{12}$/);
    if (data) assert.deepEqual(read.data, data);
  }
  assert.equal((await dropOn(page, agent, page.getByText("marked"))).target.id, "f1");
  await carry(page, markOf(page, agent), page.getByText("Crew code"));
  await page.mouse.up();
  await part(page, "missed").waitFor();
  assert.deepEqual(page.errors, []);
});

test("the person widens and narrows by keys during a drag, and in the editor after it", async (t) => {
  const { page, agent } = await start(t);
  await carry(page, markOf(page, agent), page.locator("#cell"));
  await outlined(page, page.locator("#row"));
  for (const [key, id] of [
    ["ArrowDown", "cell"],
    ["ArrowUp", "row"],
    ["ArrowUp", "table"],
  ]) {
    await page.keyboard.press(key);
    await outlined(page, page.locator(`#${id}`));
  }
  await repin(page, agent, () => page.mouse.up());
  assert.equal((await agent.read()).target.part, "table");

  await dropOn(page, agent, page.locator("#cell"));
  await badgeOf(page, agent).hover();
  await part(page, "edit-button").click();
  for (const [name, sort] of [
    ["Wider", "table"],
    ["Narrower", "row"],
  ]) {
    await repin(page, agent, () => page.getByRole("button", { name }).click());
    assert.equal((await agent.read()).target.part, sort);
  }
  assert.equal((await agent.read()).data.Port, "Tromsø");
});

test("a second finger widens a drag", async (t) => {
  const { page, agent } = await start(t, PAGE, PHONE);
  const devtools = await page.context().newCDPSession(page);
  const touch = (type, ...points) =>
    devtools.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: points.map(([x, y], id) => ({ x, y, id })),
    });
  const [from, to] = [await centreOf(markOf(page, agent)), await centreOf(page.locator("#cell"))];
  await touch("touchStart", from);
  for (const point of [[from[0] - 30, from[1] - 30], to]) await touch("touchMove", point);
  await outlined(page, page.locator("#row"));
  await touch("touchStart", to, [300, 600]);
  await outlined(page, page.locator("#table"));
  await repin(page, agent, () => touch("touchEnd"));
  assert.equal((await agent.read()).target.part, "table");
});

test("the keyboard goes from thing to thing, and widens", async (t) => {
  const { page, agent } = await start(t);
  await markOf(page, agent).press("Enter");
  for (const [key, id] of [
    ["ArrowDown", "table"],
    ["ArrowDown", "card"],
    ["ArrowUp", "row"],
    ["ArrowRight", "cell"],
    ["ArrowLeft", "row"],
  ]) {
    await page.keyboard.press(key);
    await outlined(page, page.locator(`#${id}`));
  }
  await repin(page, agent, () => page.keyboard.press("Enter"));
  assert.equal((await agent.read()).data.Port, "Tromsø");
});

const LIST = `<table><thead><tr><th>Port</th><th>Leaves</th></tr></thead><tbody></tbody></table><script>
  const body = document.querySelector("tbody");
  window.replace = (rows) => (body.innerHTML = rows.map((row) => "<tr><td>" + row.join("</td><td>") + "</td></tr>").join(""));
  window.reuse = (rows) => rows.forEach((row, at) => row.forEach((text, column) => (body.rows[at].cells[column].textContent = text)));
  replace([["Bergen", "07:40"], ["Tromsø", "16:05"], ["Bodø", "11:30"]]);</script>`;
const rowsOf = (text) => text.split(", ").map((row) => row.split(" "));

for (const [what, rows, expected] of [
  ["is sorted", "Tromsø 16:05, Bodø 11:30, Bergen 07:40", { Leaves: "16:05" }],
  ["has a new figure in that row", "Bergen 07:40, Tromsø 16:50, Bodø 11:30", { Leaves: "16:50" }],
  ["no longer has that row", "Bergen 07:40, Alta 16:05, Bodø 11:30", { Leaves: "16:05", held: true }],
  [
    "turns to a page with a like row",
    "Oslo 06:00, Tromsø 21:15, Alta 22:00",
    { Leaves: "16:05", held: true },
  ],
]) {
  for (const render of ["replace", "reuse"]) {
    test(`a list that ${what} (${render}) never gives a neighbour's content`, async (t) => {
      const { page, agent } = await start(t, LIST);
      await dropOn(page, agent, page.getByText("Tromsø"));
      await page.evaluate(([render, rows]) => window[render](rows), [render, rowsOf(rows)]);
      const { data, held } = await agent.read();
      assert.deepEqual({ ...data, held }, { Port: "Tromsø", held: undefined, ...expected });
      if (held) return badgeOf(page, agent).waitFor({ state: "hidden" });
      const middleOf = async (locator) => (await centreOf(locator))[1];
      await until(
        "the badge on its row",
        async () =>
          Math.abs((await middleOf(badgeOf(page, agent))) - (await middleOf(page.getByText("Tromsø")))) < 3,
      );
    });
  }
}

test("a pin on unmarked content outlives a reload, and typing in its field", async (t) => {
  const { page, agent } = await start(t);
  await dropOn(page, agent, page.locator("#seats"));
  await page.reload();
  await badgeOf(page, agent).waitFor();
  await page.locator("#seats").fill("5");
  const { data, held } = await agent.read();
  assert.deepEqual([data, held], [{ Seats: "5" }, undefined]);
});

test("unmarked content gives no way round a kind that is switched off", async (t) => {
  const { page, agent } = await start(
    t,
    '<div style="border:1px solid"><h3 id="name">Staff</h3><p data-focus="salary:s1">90,000</p></div>',
  );
  await page.locator("[part=agent-button]").click();
  await page.getByText("Permissions", { exact: true }).click();
  await page.getByRole("switch", { name: "salary" }).click();
  await page.getByRole("switch", { name: "salary", checked: false }).waitFor();
  await page.keyboard.press("Escape");
  assert.equal((await dropOn(page, agent, page.locator("#name"))).data, "Staff");
});
