import { expect } from "@open-wc/testing";
import { readElement } from "../../../src/dom/reading/index.js";
import { draw, drawFrame, read, reads } from "./support.js";

/** Each way to put content out of reach. */
const COVERS = {
  private: (inside) => `<div data-apc-private>${inside}</div>`,
  hidden: (inside) => `<div hidden>${inside}</div>`,
  "until-found": (inside) => `<div hidden=until-found>${inside}</div>`,
  visibility: (inside) => `<div style="visibility:hidden">${inside}</div>`,
  opacity: (inside) => `<div style="opacity:0">${inside}</div>`,
  "content-visibility": (inside) => `<div style="content-visibility:hidden">${inside}</div>`,
  collapsed: (inside) => `<div style="height:0;overflow:hidden">${inside}</div>`,
  masked: (inside) => `<div style="-webkit-text-security:disc">${inside}</div>`,
  details: (inside) => `<details><summary></summary>${inside}</details>`,
  dialog: (inside) => `<dialog>${inside}</dialog>`,
  "no slot": (inside) => `<div><template shadowrootmode=open></template>${inside}</div>`,
  "no slot in a closed root": (inside) => `<div><template shadowrootmode=closed></template>${inside}</div>`,
  "private slot": (inside) =>
    `<div><template shadowrootmode=open><slot data-apc-private></slot></template>${inside}</div>`,
  "private host": (inside) =>
    `<div data-apc-private><template shadowrootmode=open>${inside}</template></div>`,
  "nearly transparent": (inside) => `<div style="opacity:.1"><div style="opacity:.1">${inside}</div></div>`,
  blur: (inside) => `<div style="filter:blur(6px)">${inside}</div>`,
  "opacity filter": (inside) => `<div style="filter:opacity(0)">${inside}</div>`,
  mask: (inside) => `<div style="mask-image:linear-gradient(transparent,transparent)">${inside}</div>`,
  "scale(0)": (inside) => `<div style="transform:scale(0)">${inside}</div>`,
  "scale on one axis": (inside) => `<div style="scale:1 0">${inside}</div>`,
  "turned away": (inside) =>
    `<div style="transform:rotateY(180deg);backface-visibility:hidden">${inside}</div>`,
  "below a cut": (inside) =>
    `<div style="height:20px;overflow:hidden"><div style="margin-top:60px">${inside}</div></div>`,
  "our bar": (inside) => `<apc-agents>${inside}</apc-agents>`,
  "our mark": (inside) => `<div data-apc-mark>${inside}</div>`,
};

/** Each way for covered content to reach a reading. */
const ROUTES = [
  (cover) => cover("LEAK"),
  (cover) => cover("<p pin>LEAK</p>"),
  (cover) =>
    cover("<input value=LEAK aria-label=LEAK><select><option>LEAK</select><img alt=LEAK><p title=LEAK></p>"),
  (cover) => cover("<table aria-label=LEAK><tr><th>LEAK<tr><td>LEAK</table><dl><dt>LEAK<dd>LEAK</dl>"),
  (cover) => cover("<table><tr><th>LEAK<tr pin><td>LEAK</table>"),
  (cover) => cover("<svg><title>LEAK</title><text y=20>LEAK</text></svg>"),
  (cover) => `${cover("<label for=x>LEAK</label>")}<input pin id=x>`,
  (cover) => `${cover("<p id=x>LEAK</p>")}<input pin aria-labelledby=x>`,
  (cover) =>
    `${cover("<p id=x aria-label=LEAK style=height:9px></p>")}<div pin role=img aria-labelledby=x style=height:9px></div>`,
  (cover) => `<label>${cover("LEAK")}<input></label>`,
  (cover) => `<table><caption>${cover("LEAK")}</caption><tr><td>a</table>`,
  (cover) => `<table><tr><th>${cover("LEAK")}<tr pin><td>a</table>`,
  (cover) => `<table><tr><th>${cover("LEAK")}<td pin>a</table>`,
  (cover) => `${cover("<table><tr><th>LEAK</table>")}<table><tr pin><td>a</table>`,
  (cover) => `<dl><dt>${cover("LEAK")}<dd pin>a</dl>`,
  (cover) => `<div role=checkbox>${cover("LEAK")}</div><div contenteditable>${cover("LEAK")}</div>`,
  (cover) => `<div role=grid><div role=row pin>${cover("<p role=cell>LEAK</p>")}</div></div>`,
];

describe("what a reading never holds", () => {
  it("would show each route's text if nothing covered it", () => {
    const uncovered = (inside) => `<div>${inside}</div>`;
    for (const route of ROUTES)
      expect(JSON.stringify(read(route(uncovered))), route(uncovered)).to.include("LEAK");
  });

  for (const [name, cover] of Object.entries(COVERS)) {
    it(`withholds by every route: ${name}`, () => {
      for (const route of ROUTES)
        expect(JSON.stringify(read(route(cover))), route(cover)).not.to.include("LEAK");
    });
  }

  for (const markup of [
    "<input type=password value=LEAK>",
    "<input type=hidden value=LEAK>",
    "<input autocomplete=current-password value=LEAK>",
    "<input autocomplete=one-time-code value=LEAK>",
    "<input autocomplete='billing CC-name' value=LEAK>",
    "<select autocomplete=cc-exp-month><option>LEAK</select>",
    "<input name='user[passwd]' value=LEAK>",
    "<input id=newPwd value=LEAK>",
    "<input name=otp_1 value=LEAK>",
    "<input name=2fa value=LEAK>",
    "<input name=cardNumber value=LEAK>",
    "<input placeholder=CVC value=LEAK>",
    "<input maxlength=1 value=LEAK>",
    "<textarea name=api_key>LEAK</textarea>",
    "<label>Password <input value=LEAK></label>",
    "<label hidden for=x>Verification code</label><input id=x value=LEAK>",
    "<p contenteditable aria-label=Passphrase>LEAK</p>",
    "<div type=password><template shadowrootmode=open><input value=LEAK></template></div>",
    "<div data-input-otp-container><b>LEAK</b></div>",
    "<input id=x type=password value=LEAK><input pin aria-labelledby=x>",
    "<p title=LEAK><input type=password></p>",
    "<p title=LEAK><b data-apc-private>x</b></p>",
    "<p title=LEAK><template shadowrootmode=open><b data-apc-private>x</b></template></p>",
    "<p role=switch aria-label=LEAK><b data-apc-private>x</b></p>",
    "<svg><title data-apc-private>LEAK</title></svg>",
    "<select><optgroup data-apc-private><option selected>LEAK</select>",
    "<table><tr><th>A<th>B<tr data-apc-private><td rowspan=2>LEAK<td>1<tr pin><td>2</table>",
    "<table><thead data-apc-private><tr><th>LEAK<tbody><tr pin><td>2</table>",
    "<p style='font-size:0'>LEAK</p><script>LEAK</script><template>LEAK</template><noscript>LEAK</noscript><!--LEAK-->",
  ]) {
    it(`withholds ${markup}`, () => expect(JSON.stringify(read(markup))).not.to.include("LEAK"));
  }

  reads([
    [
      "withholds a card number in any field",
      "<p>Pay</p><input aria-label=Number value='4242 4242 4242 4242'>",
      ["Pay", { Number: "[withheld]" }],
    ],
    [
      "keeps the other columns in place",
      "<table><tr><th>A<th>B<th data-apc-private>C<tr pin><td data-apc-private>1<td>2<td>3</table>",
      { B: "2", "Column 3": "3" },
    ],
    [
      "reads an open details, and the summary of a closed one",
      "<details open><summary>a</summary>b</details><details><summary>c</summary>d</details>",
      "a (expanded)\nb\nc (collapsed)",
    ],
    [
      "reads what our wrappers wrap, without their own parts",
      "<apc-root><apc-pin><template shadowrootmode=open><slot></slot><b>Agent 1</b></template>Acme</apc-pin></apc-root>",
      "Acme",
    ],
  ]);

  it("gives null for an element that is private or detached", () => {
    expect(read("<p pin data-apc-private>a</p>")).to.equal(null);
    expect(readElement(document.createElement("p")).data).to.equal(null);
  });

  it("withholds a password that a toggle has revealed", () => {
    const input = draw("<label>Password <input pin type=password value=LEAK></label>");
    input.type = "text";
    expect(readElement(input).data).to.deep.equal({ Password: "[withheld]" });
  });

  for (const name of ["private", "hidden", "visibility", "opacity"]) {
    it(`withholds a frame's content: ${name}`, async () => {
      const frame = await drawFrame(COVERS[name]("<iframe></iframe>"), "<p>LEAK</p>");
      expect(readElement(frame.contentDocument.querySelector("p")).data).to.equal(null);
    });
  }
});
