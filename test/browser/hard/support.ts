import { expect } from "@open-wc/testing";
import { resetMouse } from "@web/test-runner-commands";
import { centre, drag, until } from "../app.js";

const undo = [];
afterEach(async () => {
  await resetMouse();
  for (const step of undo.splice(0).reverse()) await step();
  scrollTo(0, 0);
});
export const afterThis = (step) => void undo.push(step);

export function addStyle(text) {
  const style = Object.assign(document.createElement("style"), { textContent: text });
  document.head.append(style);
  afterThis(() => style.remove());
}

/** Without standard zoom, a browser measures in pixels that are not the pointer's. */
export const isMeasurable = (style) => !style.includes("zoom") || "currentCSSZoom" in Element.prototype;

/** Collects the events that reach `target` during this test. */
export function hear(target, types, capture = false) {
  const heard = [];
  const note = (event) => heard.push(event.type);
  for (const type of types.split(" ")) {
    target.addEventListener(type, note, capture);
    afterThis(() => target.removeEventListener(type, note, capture));
  }
  return heard;
}

export const nextFrame = () => new Promise((resolve) => requestAnimationFrame(resolve));

/** Lets the page come to rest, so that what follows is not noticed by a pass that was due anyway. */
export async function rest() {
  for (let count = 0; count < 6; count++) await nextFrame();
}

export function shadowIn(host, markup, mode = "open") {
  const root = host.attachShadow({ mode });
  root.innerHTML = markup;
  return root;
}

export async function frameIn(parent, markup, sandbox = undefined) {
  const frame = document.createElement("iframe");
  frame.style.cssText = "display:block;width:300px;height:120px;border:3px solid;padding:5px";
  if (sandbox !== undefined) frame.sandbox = sandbox;
  frame.srcdoc = markup;
  parent.append(frame);
  await new Promise((resolve) => frame.addEventListener("load", resolve, { once: true }));
  return frame;
}

/** An element's box in our viewport, even from inside a frame made by `frameIn`. */
export function boxOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  if (element.ownerDocument === document) return new DOMRect(x, y, width, height);
  const frame = boxOf(element.ownerDocument.defaultView.frameElement);
  return new DOMRect(frame.x + 8 + x, frame.y + 8 + y, width, height);
}

export const middleOf = (element) => centre({ getBoundingClientRect: () => boxOf(element) });

export function expectSameBox(actual, expected) {
  for (const edge of ["left", "top", "right", "bottom"])
    expect(actual[edge], edge).to.be.closeTo(expected[edge], 1);
}

/** Waits until the agent's badge sits astride the end edge of `element`, or the top of a chart's column. */
export const badgeAt = (agent, element, isColumn = false) =>
  until("the badge at its target", () => {
    const badge = agent.badge()?.getBoundingClientRect();
    const { left, right, top, bottom } = boxOf(element);
    const middle = badge && badge.y + badge.height / 2;
    const x = isColumn ? (left + right) / 2 : right;
    return badge && Math.abs(badge.x + badge.width / 2 - x) <= 1 && middle >= top - 1 && middle <= bottom;
  });

/** Runs `act`, and gives the target of the pin that it makes. */
export async function newPin(agent, act) {
  const before = agent.pin()?.drop;
  await act();
  await until("a new pin", () => agent.pin() && agent.pin().drop !== before);
  return agent.pin().target;
}

export const dropOn = (agent, to) =>
  newPin(agent, () => drag(agent.mark(), Array.isArray(to) ? to : middleOf(to)));

export function isOnTop(element) {
  const top = element.getRootNode().elementFromPoint(...centre(element));
  return element.contains(top);
}
