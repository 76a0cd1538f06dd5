// The app's side of a pairing, as its page would drive it: by script, or in a browser.
import assert from "node:assert/strict";
import { DOCK_DRAG_TYPE } from "../../src/protocol/dock.js";
import { postJson, readConnectUrl } from "./dock.js";
import { openPage } from "./pointing.js";

/** One signed-in person's requests to the pairing routes. Each gives the answer's JSON. */
export function appUser(origin, headers = {}) {
  const post = async (route, body) => {
    const answer = await postJson(`${origin}/apc/pairing/${route}`, body, headers);
    const cookie = answer.headers.get("set-cookie");
    if (cookie) headers.cookie = cookie.split(";")[0];
    return answer;
  };
  const allow = async (link, more = {}) =>
    post("allow", { ...link, consent: (await post("consent", link)).consent, ...more });
  return {
    headers,
    post,
    allow,
    /** Pairs an agent of our own dock. Gives the grant's id. */
    async pair(owner, agent) {
      const pending = await allow(readConnectUrl(await owner.connect(agent, origin)));
      assert.equal(pending.status, "pending", pending.message);
      assert.equal((await owner.typeCode(agent, origin, pending.pairing_code)).ok, true);
      return pending.grantId;
    },
  };
}

/** The drag data of a dock's drop, as the DevTools protocol takes it. */
export const dragDataOf = (drop) => ({
  items: [{ mimeType: DOCK_DRAG_TYPE, data: typeof drop === "string" ? drop : JSON.stringify(drop) }],
  dragOperationsMask: 1 | 2 | 16,
});

async function pointIn(locator) {
  await locator.scrollIntoViewIfNeeded();
  const box = await locator.boundingBox();
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/** Starts a native drag of `handle` with the mouse, and gives what it carries. */
export async function pickUp(page, handle) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Input.setInterceptDrags", { enabled: true });
  const started = new Promise((resolve) => devtools.once("Input.dragIntercepted", resolve));
  const from = await pointIn(handle);
  const mouse = (type, dx, more) =>
    devtools.send("Input.dispatchMouseEvent", { type, ...from, x: from.x + dx, button: "left", ...more });
  await mouse("mousePressed", 0, { buttons: 1, clickCount: 1 });
  for (const dx of [4, 12, 24]) await mouse("mouseMoved", dx, { buttons: 1 });
  const { data } = await started;
  await devtools.send("Input.dispatchDragEvent", { type: "dragCancel", ...from, data });
  await mouse("mouseReleased", 24, { clickCount: 1 });
  await devtools.send("Input.setInterceptDrags", { enabled: false });
  return data;
}

/** Brings a native drag from another window over `target`. Gives the function that ends it. */
export async function dragOver(page, target, data) {
  const devtools = await page.context().newCDPSession(page);
  const point = await pointIn(target);
  const send = (type) => devtools.send("Input.dispatchDragEvent", { type, ...point, data });
  await send("dragEnter");
  await send("dragOver");
  return (end = "drop") => send(end);
}

/** `data` comes from `pickUp` or `dragDataOf`. */
export const dropFromDock = async (page, target, data) => (await dragOver(page, target, data))();

/** Opens the dock's page as a `dockOwner`. */
export async function openDockAs(context, { origin, cookie }) {
  const [name, value] = cookie.split("=");
  await context.addCookies([{ name, value, url: origin }]);
  return openPage(context, origin);
}

/** Presses Allow on a page that shows the consent, and gives the code. */
export async function allowInBrowser(page) {
  await page.getByRole("button", { name: "Allow" }).click();
  return page.locator("apc-handoff [part~=code-text]").textContent();
}
