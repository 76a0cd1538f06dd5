// Real input in a real browser. It needs no test runner, so the benchmark uses it too.
import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";
import { connectAgent } from "./mcp.js";
import { until } from "./until.js";

export const SCRIPT = '<script type="module" src="/apc/apc.js"></script>';
export const PHONE = { hasTouch: true, isMobile: true, viewport: { width: 375, height: 812 } };
export const TABLE = `<table><thead><tr><th>Customer</th><th>Seats</th></tr></thead><tbody>
<tr id="a" data-focus="customer:cus_1"><td>Harbour Freightways</td><td>25</td></tr>
<tr id="b" data-focus="customer:cus_2"><td>Juniper Dental</td><td>8</td></tr></tbody></table>`;

export const pageOf = (body, head = SCRIPT) => `<!doctype html><html lang="en"><head><meta charset="utf-8">
<title>Test</title><meta name="viewport" content="width=device-width">${head}</head>
<body style="margin:96px 16px">${body}</body></html>`;

const chromePath = () =>
  process.env.CHROME_PATH ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();

const UNUSED_FEATURES = [
  // Each window would load these for its address bar, which doubles the cost of a new person.
  "WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess",
  // Our switch replaces Playwright's, so it repeats what that keeps from upsetting the driver,
  "AvoidUnnecessaryBeforeUnloadCheckSync,AvoidCorsURLLoaderRestartOnRedirect,DestroyProfileOnBrowserClose",
  "PaintHolding,SuppressFullscreenFromUnfocusedView,ThirdPartyStoragePartitioning",
  "HttpsUpgrades,HttpsFirstBalancedModeAutoEnable",
  // and from using the network.
  "AimEnabled,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PreconnectToSearch",
];

/** Playwright's options for a launch, with `args` added to ours. */
export const launchOptions = ({ args = [], ...options } = {}) => ({
  executablePath: chromePath(),
  args: [`--disable-features=${UNUSED_FEATURES}`, ...args],
  ...options,
});

export const launchBrowser = (options = {}) => chromium.launch(launchOptions(options));

/** `errors` collects what the page throws. */
export async function openPage(context, url) {
  const page = await context.newPage();
  page.errors = [];
  page.on("pageerror", (error) => page.errors.push(error.message));
  await page.goto(url);
  return page;
}

export const markOf = (page, { grantId }) =>
  page.locator(`[data-apc-mark][data-grant="${grantId}"]:not([data-apc-badge]):visible`).last();
export const badgeOf = (page, { grantId }) =>
  page.locator(`[data-apc-badge][data-grant="${grantId}"]:visible`);

/** Makes an agent in the page, and connects a real MCP client to it. `read()` follows its pin's `next`. */
export async function addAgent(t, page, { name = "Scout", scope = undefined, era = undefined } = {}) {
  await page.waitForFunction(() => document.querySelector("apc-root")?.createAgent);
  const made = await page
    .locator("apc-root")
    .evaluate((root, options) => root.createAgent(options), { name, scope });
  const { client, call } = await connectAgent(t, made.mcpUrl, { era });
  await markOf(page, made).waitFor();
  async function read() {
    const { focus } = await call("get_current_view");
    return call(focus.next, focus.next_args);
  }
  return { ...made, client, call, read };
}

export async function centreOf(locator) {
  const box = await until(`${locator} to be drawn`, () => locator.boundingBox());
  return [box.x + box.width / 2, box.y + box.height / 2];
}

/** Presses `mark` and carries it over `target` with the mouse, without letting go. */
export async function carry(page, mark, target) {
  await page.mouse.move(...(await centreOf(mark)));
  await page.mouse.down();
  await page.mouse.move(...(await centreOf(target)), { steps: 4 });
}

/** A double click whose second click comes only once `outcome` of the first is on screen. */
export async function slowDoubleClick(page, target, outcome) {
  await target.click();
  await outcome.waitFor();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
}

export async function nextFocus(agent) {
  return (await agent.call("wait_for_focus", { timeout_s: 50 })).focus;
}

/** Drags the agent's mark onto `target`, and gives the focus that the agent receives. */
export async function point(page, agent, target) {
  await carry(page, markOf(page, agent), target);
  await page.mouse.up();
  return nextFocus(agent);
}

/** Drags with a finger, ending by `touchEnd` or `touchCancel`. */
export async function touchDrag(page, from, to, end = "touchEnd") {
  const devtools = await page.context().newCDPSession(page);
  const touch = (type, touchPoints) => devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", [{ x: from[0], y: from[1] }]);
  for (const share of [0.25, 0.5, 0.75, 1]) {
    const [x, y] = from.map((start, axis) => start + (to[axis] - start) * share);
    await touch("touchMove", [{ x, y }]);
  }
  await touch(end, []);
}

/** Presses Revoke in the open menu, and answers its question. */
export async function revokeInMenu(page) {
  await page.getByRole("button", { name: "Revoke" }).click();
  await page.locator("[part~=question]").getByRole("button", { name: "Revoke" }).click();
}
