// The built extension in a real Chromium, with a dock, and a person who drags between the two.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { chromium } from "playwright-core";
import { DOCK_DRAG_TYPE } from "../../src/protocol/dock.js";
import { centreOf, launchOptions } from "./pointing.js";
import { PATIENCE_MS, until } from "./until.js";

export async function launchWithExtension(t) {
  const profile = mkdtempSync(join(tmpdir(), "apc-extension-"));
  const folder = resolve("dist/extension");
  const args = [`--disable-extensions-except=${folder}`, `--load-extension=${folder}`];
  const context = await chromium.launchPersistentContext(profile, launchOptions({ args }));
  context.setDefaultTimeout(PATIENCE_MS);
  t.after(async () => {
    await context.close();
    rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  });
  const worker = await until("the extension's worker", () => context.serviceWorkers()[0]);
  return { context, popupUrl: new URL("popup.html", worker.url()).href };
}

const sessions = new WeakMap();
export function devtoolsOf(page) {
  if (!sessions.has(page)) sessions.set(page, page.context().newCDPSession(page));
  return sessions.get(page);
}

export const dragData = (payload) => ({
  items: [{ mimeType: DOCK_DRAG_TYPE, data: JSON.stringify(payload) }],
  dragOperationsMask: 1,
});

/** Begins a real drag at a point, and gives what it carries. */
export async function pickUp(page, [x, y]) {
  const devtools = await devtoolsOf(page);
  await devtools.send("Input.setInterceptDrags", { enabled: true });
  let carried;
  devtools.once("Input.dragIntercepted", ({ data }) => (carried = data));
  const mouse = (type, offset) =>
    devtools.send("Input.dispatchMouseEvent", {
      type,
      x: x - offset,
      y,
      button: "left",
      buttons: 1,
      clickCount: 1,
    });
  await mouse("mousePressed", 0);
  for (const offset of [6, 12, 18]) if (!carried) await mouse("mouseMoved", offset);
  return until("the drag to begin", () => carried);
}

/** Carries a drag over a locator or a point. Gives the function that lets go. */
export async function carryOver(page, data, target) {
  await page.bringToFront();
  const [x, y] = Array.isArray(target) ? target : await centreOf(target);
  const devtools = await devtoolsOf(page);
  const dispatch = (type) => devtools.send("Input.dispatchDragEvent", { type, x, y, data });
  await dispatch("dragEnter");
  await dispatch("dragOver");
  return () => dispatch("drop");
}

/** What the extension draws, which only the debugger can see: each `{ class, text, box, centre }`. */
export async function drawnIn(page) {
  const devtools = await devtoolsOf(page);
  const { root } = await devtools.send("DOM.getDocument", { depth: -1, pierce: true });
  const below = (node) =>
    [...(node.children ?? []), ...(node.shadowRoots ?? [])].flatMap((each) => [each, ...below(each)]);
  const layer = below(root).find(({ localName }) => localName === "apc-layer");
  const pieces = layer ? below(layer).filter(({ nodeType }) => nodeType === 1) : [];
  return Promise.all(
    pieces.map(async (node) => {
      const { border, width, height } = (await devtools.send("DOM.getBoxModel", { nodeId: node.nodeId }))
        .model;
      return {
        class: node.attributes.includes("class") ? node.attributes[node.attributes.indexOf("class") + 1] : "",
        tag: node.localName,
        text: below(node)
          .map(({ nodeValue }) => nodeValue)
          .join(""),
        box: { x: border[0], y: border[1], width, height },
        centre: [border[0] + width / 2, border[1] + height / 2],
      };
    }),
  );
}

/** Waits for the innermost piece whose text matches. */
export const shownIn = (page, pattern) =>
  until(`${pattern} to be shown`, async () =>
    (await drawnIn(page)).findLast(({ text }) => pattern.test(text)),
  );
