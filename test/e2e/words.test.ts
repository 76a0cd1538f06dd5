import assert from "node:assert/strict";
import { test } from "node:test";
import { centreOf, markOf, PHONE, startSite } from "../support/browser.js";
import { ANY, dropOn, part, repin } from "../support/things.js";
import { until } from "../support/until.js";

const WORDS = "with ninety days of notice";
const CLAUSES = `<p id="c4" data-focus="clause:c4">Either side may end this <span id="w">${WORDS}</span> in writing.</p>
  <p id="c5" data-focus="clause:c5">Fees are due <b data-apc-private>to account 77</b> monthly. Password: hunter2xyz</p>`;
const select = (locator) =>
  locator.evaluate((element) => element.ownerDocument.getSelection().selectAllChildren(element));

async function isHighlighted(page, words) {
  const [drawn, wanted] = await Promise.all([part(page, "words").first().boundingBox(), words.boundingBox()]);
  return drawn && Math.abs(drawn.x - wanted.x) < 2 && Math.abs(drawn.width - wanted.width) < 2;
}

test("a drop on selected words sends them, and they stay highlighted through a re-render and a reload", async (t) => {
  const { page, agent } = await startSite(t, CLAUSES);
  await select(page.locator("#w"));
  const { target, data, selection } = await dropOn(page, agent, page.locator("#w"));
  assert.deepEqual(
    [target.id, data, selection],
    ["c4", `Either side may end this ${WORDS} in writing.`, WORDS],
  );
  assert.equal(await page.evaluate(() => String(getSelection())), WORDS);
  await until("the highlight", () => isHighlighted(page, page.locator("#w")));
  await page.locator("#c4").evaluate((clause) => (clause.innerHTML += ""));
  await page.reload();
  await until("the highlight again", () => isHighlighted(page, page.locator("#w")));
  assert.equal((await agent.read()).selection, WORDS);
  await page.locator("apc-root").evaluate((root, id) => root.unpin(id), agent.grantId);
  await part(page, "words").waitFor({ state: "hidden" });
});

test("a selection elsewhere is never sent, nor is what is private or secret in one", async (t) => {
  const { page, agent } = await startSite(t, CLAUSES);
  await select(page.locator("#w"));
  assert.equal((await dropOn(page, agent, page.locator("#c5"))).selection, undefined);
  await select(page.locator("body"));
  const { selection } = await dropOn(page, agent, page.locator("#c5 b"));
  assert.match(selection, /^Fees are due monthly/);
  assert.doesNotMatch(selection, /77|hunter2|ninety/);
});

test("words of a kind that a resolver reads go only where the author lets anything be pointed at", async (t) => {
  const { page, agent } = await startSite(t, CLAUSES);
  await page.locator("apc-root").evaluate((root) => root.addResolver("clause", ({ id }) => id));
  await select(page.locator("#w"));
  assert.equal((await dropOn(page, agent, page.locator("#w"))).selection, undefined);
  await page.locator("apc-root").evaluate((root) => (root.pointing = "any"));
  const { data, selection } = await dropOn(page, agent, page.locator("#w"));
  assert.deepEqual([data, selection], ["c4", WORDS]);
});

test("words are taken by a tap and by the keyboard", async (t) => {
  const { page, agent } = await startSite(t, CLAUSES, PHONE);
  await select(page.locator("#w"));
  await page.touchscreen.tap(...(await centreOf(markOf(page, agent))));
  await part(page, "toast").waitFor();
  const [line] = await page
    .locator("#w")
    .evaluate((words) => [...words.getClientRects()].map((rect) => rect.toJSON()));
  await repin(page, agent, () => page.touchscreen.tap(line.x + line.width / 2, line.y + line.height / 2));
  assert.equal((await agent.read()).selection, WORDS);

  await select(page.locator("#c4"));
  await markOf(page, agent).press("Enter");
  await repin(page, agent, () => page.keyboard.press("Enter"));
  assert.match((await agent.read()).selection, /^Either side.*writing\.$/);
});

test("words are found in a shadow root, a frame and a field", async (t) => {
  const body = `<div><template shadowrootmode="open"><p>In a <i id="shadow">shadow root</i> here</p></template></div>
    <iframe srcdoc="<p>In a <i>frame</i> here</p>"></iframe><label>Remarks <textarea>Ship it on Friday</textarea></label>`;
  const { page, agent } = await startSite(t, body, { head: ANY });
  await select(page.locator("#shadow"));
  assert.equal((await dropOn(page, agent, page.locator("#shadow"))).selection, "shadow root");
  const framed = page.frameLocator("iframe").locator("i");
  await framed.dblclick();
  assert.equal((await dropOn(page, agent, framed)).selection, "frame");
  await page.locator("textarea").evaluate((field) => (field.focus(), field.setSelectionRange(11, 17)));
  assert.equal((await dropOn(page, agent, page.locator("textarea"))).selection, "Friday");
});
