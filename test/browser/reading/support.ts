import { expect } from "@open-wc/testing";
import { readElement } from "../../../src/dom/reading/index.js";
import { matches } from "../../../src/dom/tree.js";

const stage = document.body.appendChild(document.createElement("div"));

/** Draws markup, declarative shadow roots included, and gives the element marked `pin`, or else all of it. */
export function draw(markup) {
  stage.setHTMLUnsafe(markup);
  return findPin(stage) ?? stage;
}

function findPin(root) {
  for (const element of root.querySelectorAll("*")) {
    const found = matches(element, "[pin]") ? element : element.shadowRoot && findPin(element.shadowRoot);
    if (found) return found;
  }
}

export const read = (markup) => readElement(draw(markup)).data;

/** One test for each `[title, markup, data]`. Key order counts, since it is reading order. */
export function reads(cases) {
  for (const [title, markup, data] of cases) {
    it(title, () => {
      const reading = readElement(draw(markup));
      expect(JSON.stringify(reading)).to.equal(JSON.stringify({ data, truncated: false }));
    });
  }
}

export async function drawFrame(markup, inside) {
  const frame = draw(markup).querySelector("iframe");
  frame.srcdoc = inside;
  await new Promise((resolve) => {
    frame.onload = () => frame.contentDocument.URL === "about:srcdoc" && resolve();
  });
  return frame;
}
