import assert from "node:assert/strict";
import { test } from "node:test";
import jsQR from "jsqr";
import {
  badgeOf,
  centreOf,
  hostSite,
  markOf,
  newPerson,
  nextFocus,
  openPage,
  pageOf,
  PHONE,
  point,
  SCRIPT,
  startSite,
  TABLE,
  touchDrag,
  revokeInMenu,
} from "../support/browser.js";
import { connectAgent, ERAS } from "../support/mcp.js";
import { until } from "../support/until.js";

const HARBOUR = { Customer: "Harbour Freightways", Seats: "25" };

async function scanQr(page) {
  await page.locator("[part=summary]").last().click();
  await page.locator("[part=qr] path[d]").waitFor();
  const picture = (await page.locator("[part=qr]").screenshot()).toString("base64");
  const { width, height, pixels } = await page.evaluate(async (picture) => {
    const image = await createImageBitmap(new Blob([Uint8Array.fromBase64(picture)]));
    const { width, height } = image;
    const context = new OffscreenCanvas(width, height).getContext("2d");
    context.drawImage(image, 0, 0);
    return { width, height, pixels: [...context.getImageData(0, 0, width, height).data] };
  }, picture);
  return jsQR(Uint8ClampedArray.from(pixels), width, height)?.data;
}

for (const era of ERAS) {
  test(`a person adds a ${era} client, points it at a row, and revokes it`, async (t) => {
    const { origin } = await hostSite(t, { "index.html": pageOf(TABLE) });
    const page = await openPage(
      await newPerson(t, { permissions: ["clipboard-read", "clipboard-write"] }),
      origin,
    );
    await page.getByRole("button", { name: "Add agent" }).click();
    await page.getByRole("button", { name: "Create agent" }).click();
    await page.getByRole("button", { name: "Copy" }).first().click();
    await page.getByRole("button", { name: "Copied" }).waitFor();
    const mcpUrl = (await page.evaluate(() => navigator.clipboard.readText())).split(" ").at(-1);
    assert.equal(await scanQr(page), mcpUrl);
    const client = await connectAgent(t, mcpUrl, { era, name: "Terminal" });
    await client.call("get_current_view");
    await page.getByText("Terminal is connected.").waitFor();
    await page.getByRole("button", { name: "Done" }).click();

    const agent = { ...client, grantId: await page.locator("[data-apc-mark]").getAttribute("data-grant") };
    const focus = await point(page, agent, page.locator("#a"));
    const [reading] = await Promise.all([
      agent.call(focus.next, focus.next_args),
      page.locator(".flash").waitFor(),
    ]);
    assert.deepEqual(reading.data, HARBOUR);

    await page.locator("[part=agent-button]").click();
    await revokeInMenu(page);
    await markOf(page, agent).waitFor({ state: "detached" });
    assert.equal((await fetch(mcpUrl)).status, 403);
    assert.deepEqual(page.errors, []);
  });
}

test("a finger drags, taps, cancels and unpins", async (t) => {
  const { page, agent } = await startSite(t, TABLE, PHONE);
  const mark = await centreOf(markOf(page, agent));
  await touchDrag(page, mark, await centreOf(page.locator("#b")), "touchCancel");
  await page.locator("[part=ghost]").waitFor({ state: "detached" });
  assert.equal((await agent.call("get_current_view")).focus, null);

  await touchDrag(page, mark, await centreOf(page.locator("#a")));
  assert.equal((await nextFocus(agent)).id, "cus_1");

  await markOf(page, agent).tap();
  await page.getByRole("button", { name: "Cancel" }).tap();
  await markOf(page, agent).tap();
  await page.locator("#b").tap();
  assert.equal((await nextFocus(agent)).id, "cus_2");

  await page.locator("[part=agent-button]").tap();
  await page.getByRole("button", { name: "Unpin", exact: true }).tap();
  await until("no pin", async () => (await agent.call("get_current_view")).focus === null);
});

test("a pin is read from where it was dropped, and shown only there", async (t) => {
  const files = { "pay.html": pageOf('<p data-focus="customer:cus_1">Payroll</p>') };
  const { server, page, agent } = await startSite(t, TABLE, { files });
  await point(page, agent, page.locator("#a"));
  await page.goto(`${server.origin}/pay.html?secret=1`);
  const view = async () => (await agent.call("get_current_view")).view;
  await until("the new view", async () => (await view()).app_url === `${server.origin}/pay.html`);
  const { data, held } = await agent.read();
  assert.deepEqual([data, held], [HARBOUR, true]);
  await markOf(page, agent).waitFor();
  assert.equal(await badgeOf(page, agent).count(), 0);

  await page.goto(server.origin);
  await badgeOf(page, agent).waitFor();
  assert.equal((await agent.read()).held, undefined);
});

test("another tab at the same address answers once the first has closed", async (t) => {
  const { server, context, page, agent } = await startSite(t);
  const other = await openPage(context, server.origin);
  await page.bringToFront();
  await point(page, agent, page.locator("#a"));
  await badgeOf(other, agent).waitFor();
  await page.close();
  assert.deepEqual(await until("a reading", async () => (await agent.read()).data), HARBOUR);
});

test("the bar says when the server is gone, and a drop made meanwhile arrives", async (t) => {
  const { server, page, agent } = await startSite(t);
  await server.stop();
  await page.getByText("Offline, retrying").waitFor();
  await page.locator("[part=agent-button]").click();
  await page.keyboard.press("Escape");
  await markOf(page, agent).click();
  await page.locator("#b").click();
  await server.start();
  const again = await connectAgent(t, agent.mcpUrl);
  assert.equal((await until("the pin", () => nextFocus(again))).id, "cus_2");

  // The menu could not load while the server was gone.
  await page.locator("[part=agent-button]").click();
  await revokeInMenu(page);
  await markOf(page, agent).waitFor({ state: "detached" });
});

test("the script tag's settings apply, and its root steps aside for the app's", async (t) => {
  const head = SCRIPT.replace("src", 'data-url-params="tab" src');
  const { server, page, agent } = await startSite(t, `<apc-view screen="list"></apc-view>${TABLE}`, {
    head,
    path: "/?tab=open&token=x",
  });
  const view = async () => (await agent.call("get_current_view")).view;
  assert.deepEqual([(await view()).screen, (await view()).app_url], ["list", `${server.origin}/?tab=open`]);

  await page.evaluate(() =>
    document.body.insertAdjacentHTML("afterbegin", "<apc-root><apc-agents></apc-agents></apc-root>"),
  );
  await until("the app's root to report", async () => (await view()).app_url === `${server.origin}/`);
  assert.deepEqual([await page.locator("apc-agents").count(), (await view()).screen], [1, "list"]);

  await page.locator("apc-root").evaluate((root) => root.remove());
  await until("the script's root to return", async () => (await view()).app_url.endsWith("?tab=open"));
});

test("with no server, the panel says so", async (t) => {
  const head = SCRIPT.replace("src", 'data-server="/nowhere" src');
  const { origin } = await hostSite(t, { "index.html": pageOf(TABLE, head) });
  const page = await openPage(await newPerson(t), origin);
  await page.getByRole("button", { name: "Add agent" }).click();
  await page.getByText("no server for agents").waitFor();
});
