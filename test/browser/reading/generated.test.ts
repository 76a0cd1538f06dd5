// Seeded random pages: the reader ends, keeps its limits, and leaks nothing hidden, private or secret.
import { expect } from "@open-wc/testing";
import fc from "fast-check";
import { MAX_READING_LENGTH, readElement } from "../../../src/dom/reading/index.js";
import { MAX_MESSAGE_DEPTH } from "../../../src/protocol/constants.js";
import { nestsDeeperThan } from "../../../src/protocol/json.js";
import { draw } from "./support.js";

const membersOf = (...types) => types.flatMap(({ prototype }) => Object.getOwnPropertyNames(prototype));
/** A field or an image with one of these names hides that member of its form or of the document. */
const FORM_MEMBERS = membersOf(Node, Element, HTMLElement, HTMLFormElement);
const DOCUMENT_MEMBERS = [
  "body",
  "defaultView",
  "getElementById",
  "querySelectorAll",
  "elementsFromPoint",
  "host",
  "nodeType",
  "firstChild",
];

const TAGS =
  "div p span b sup label button a ul ol li dl dt dd table tr td th form fieldset legend details summary pre ruby rt h2 x-box".split(
    " ",
  );
const ROLES =
  "grid row gridcell columnheader rowgroup tree treeitem group radiogroup radio checkbox switch combobox listbox option textbox slider progressbar spinbutton tab img".split(
    " ",
  );
const ATTRIBUTES = [
  "id=a",
  "id=b",
  "for=a",
  "aria-labelledby='a b'",
  "aria-describedby=b",
  "aria-errormessage=a",
  "aria-controls=a",
  "aria-invalid=true",
  "aria-expanded=true",
  "aria-hidden=true",
  "aria-rowindex=1",
  "aria-pressed=true",
  "rowspan=0",
  "colspan=3",
  "contenteditable",
  "open",
];
const STYLES = [
  "display:flex",
  "display:contents",
  "position:absolute",
  "position:fixed",
  "overflow:hidden",
  "border:1px solid",
  "color:red",
];
const COVERS = [
  "data-apc-private",
  ...["display:none", "opacity:0", "filter:blur(9px)", "transform:scale(0)", "height:0;overflow:hidden"].map(
    (style) => `style="display:block;${style}"`,
  ),
];

const leaves = (word) =>
  fc.constantFrom(
    `${word} `,
    `<input value=${word}>`,
    `<input type=radio name=r checked aria-label=${word}>`,
    `<input role=combobox placeholder=${word}>`,
    `<select><option>${word}</select>`,
    `<img width=9 height=9 alt=${word}>`,
    `<math><mi>${word}</mi></math>`,
    `<i class=says data-says=${word}></i>`,
  );
const attributes = fc
  .tuple(
    fc.option(fc.constantFrom(...ROLES), { freq: 2 }),
    fc.subarray(ATTRIBUTES, { maxLength: 3 }),
    fc.constantFrom("", ...STYLES),
  )
  .map(([role, others, style]) =>
    [...others, role && `role=${role}`, `style="${style}"`].filter(Boolean).join(" "),
  );
const shadowing = fc.oneof(
  fc.constant(FORM_MEMBERS.map((name) => `<input type=hidden name=${name}>`).join("")),
  fc.constantFrom(...DOCUMENT_MEMBERS).map((name) => `<img hidden name=${name}>`),
);

/** Built as nodes, since the parser would move content out from under its cover. */
const tree = (word, depth) => {
  const leaf = leaves(word).map((markup) => ({ markup }));
  if (depth === 0) return leaf;
  const children = (inner) => fc.array(tree(inner, depth - 1), { minLength: 1, maxLength: 3 });
  return fc.oneof(
    { weight: 3, arbitrary: leaf },
    {
      weight: 8,
      arbitrary: fc.record({
        tag: fc.constantFrom(...TAGS),
        attributes,
        children: children(word),
        isHost: fc.boolean(),
      }),
    },
    {
      weight: 2,
      arbitrary: fc.record({
        tag: fc.constant("div"),
        attributes: fc.constantFrom(...COVERS),
        children: children("LEAK"),
      }),
    },
    {
      weight: 1,
      arbitrary: fc.record({
        tag: fc.constant("form"),
        attributes,
        children: children(word),
        markup: shadowing,
      }),
    },
    {
      weight: 1,
      arbitrary: fc.constant({ markup: "<input type=password value=LEAK><input name=api_key value=LEAK>" }),
    },
  );
};

const parser = document.createElement("template");
function parse(markup) {
  parser.innerHTML = markup;
  return [...parser.content.childNodes];
}

const { append } = Element.prototype;
const create = document.createElement.bind(document);
function build({ tag, attributes, children, markup = "", isHost }, all) {
  if (!tag) return parse(markup);
  const element = create(tag);
  for (const { name, value } of parse(`<i ${attributes}>`)[0].attributes) element.setAttribute(name, value);
  if (isHost && /div|span|x-box/.test(tag))
    element.attachShadow({ mode: "open" }).innerHTML = "<span><slot></slot></span>";
  all.push(element);
  append.call(element, ...children.flatMap((child) => build(child, all)), ...parse(markup));
  return [element];
}

describe("a reading of a random page", () => {
  after(() => draw(""));

  it("ends, keeps its limits, and holds nothing hidden, private or secret", () => {
    let shown = 0;
    const property = fc.property(fc.array(tree("shown", 4), { minLength: 1, maxLength: 3 }), (page) => {
      const stage = draw("<style>.says::before{content:attr(data-says)}</style>");
      const all = [stage];
      stage.append(...page.flatMap((each) => build(each, all)));
      for (const element of all) {
        const { data } = readElement(element);
        const json = JSON.stringify(data);
        expect(json).not.to.include("LEAK");
        expect(json.length).to.be.at.most(MAX_READING_LENGTH);
        expect(nestsDeeperThan(data, MAX_MESSAGE_DEPTH - 8)).to.equal(false);
        if (element === stage && json.includes("shown")) shown++;
      }
    });
    fc.assert(property, { seed: 14, numRuns: 200 });
    expect(shown).to.be.above(100);
  });

  it("is the same whatever a form's fields and a page's images are named", () => {
    const named =
      FORM_MEMBERS.map((name) => `<input type=hidden name=${name}>`).join("") +
      DOCUMENT_MEMBERS.map((name) => `<img hidden name=${name}>`).join("");
    const form = draw(
      `<p>Before</p><form pin id=f aria-label=Order>${named}<label for=a>Name</label><input id=a value=Ana><p id=l>Size</p><input aria-labelledby=l value=M></form>`,
    );
    expect(readElement(form).data).to.deep.equal({ Name: "Ana", Size: "M" });
  });
});
