import { expect } from "@open-wc/testing";
import { boxOf, clipOf, elementsAt } from "../../../src/dom/geometry.js";
import { reveal } from "../../../src/dom/reveal.js";
import { allRoots } from "../../../src/dom/roots.js";
import { scrollNearEdge } from "../../../src/dom/scrolling.js";
import { focusedElement, lineage, unshadowed } from "../../../src/dom/tree.js";

const namesOf = (...types) => types.flatMap(({ prototype }) => Object.getOwnPropertyNames(prototype));

it("a page is walked and measured the same, whatever its fields and images are named", () => {
  const stage = document.body.appendChild(document.createElement("div"));
  stage.innerHTML = `<form style="height:60px;overflow:auto"><input><p style="height:200px">Long</p></form>`;
  const form = stage.querySelector("form");
  const input = stage.querySelector("input");
  input.focus();
  function look() {
    reveal(form);
    const box = boxOf(form);
    const point = { x: box.x + 5, y: box.y + 5 };
    const hasScrolled = scrollNearEdge(point, 0, input);
    const [hit] = elementsAt(point);
    const elements = [
      unshadowed(unshadowed(form)).parentElement,
      hit,
      focusedElement(),
      ...lineage(input),
      ...allRoots(),
    ];
    return { figures: [box, clipOf(input), hasScrolled], elements };
  }
  const plain = look();

  const fields = namesOf(EventTarget, Node, Element, HTMLElement).map(
    (name) => `<input type=hidden name=${name}>`,
  );
  const images = namesOf(Node, Document).map((name) => `<img hidden name=${name}>`);
  form.insertAdjacentHTML("beforeend", [...fields, ...images].join(""));
  let named;
  try {
    named = look();
  } finally {
    stage.remove();
  }
  expect(named.figures).to.deep.equal(plain.figures);
  expect(named.elements).to.have.ordered.members(plain.elements);
});
