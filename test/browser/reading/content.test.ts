import { expect } from "@open-wc/testing";
import { readElement } from "../../../src/dom/reading/index.js";
import { draw, drawFrame, reads } from "./support.js";

describe("reading text", () => {
  reads([
    [
      "breaks lines where the page does",
      "<h2>Plan</h2><p>Up  to\n <b>2</b>5<br>seats</p>",
      "Plan\nUp to 25\nseats",
    ],
    ["keeps preformatted text", "<pre>a\n  b</pre>", "a\n  b"],
    [
      "parts neighbouring buttons",
      "<button>Save</button><button>Undo</button><input type=submit value=Go>",
      "Save Undo Go",
    ],
    ["marks text that is struck out", "<s><b>$20</b></s> $15", "~~$20~~ $15"],
    [
      "names images and icon buttons",
      "<img alt=Logo><button aria-label=Close><i></i></button>",
      "Logo Close",
    ],
    ["prefers text to a tooltip", "<span title=Tip>Shown</span>", "Shown"],
    [
      "says which tab is selected",
      "<p role=tab aria-selected=true>A<p role=tab aria-selected=false>B",
      "A (selected)\nB",
    ],
    ["reads display: contents", "<div pin style='display:contents'><p>a<p>b</div>", "a\nb"],
    [
      "reads an SVG's names and text",
      `<svg aria-label=Sales><defs><text>no</text></defs><desc>no</desc><g><rect width=9 height=9><title>May: 4</title></rect>
       <rect x=20 width=9 height=9 aria-label="June: 6"/></g><text y=20>Total <tspan>10</tspan></text></svg>`,
      "Sales\nMay: 4\nJune: 6\nTotal 10",
    ],
    ["reads one SVG shape", "<svg><rect pin width=9 height=9><title>May: 4</title></rect></svg>", "May: 4"],
    ["names a canvas", "<canvas aria-label=Trend>fallback<p>more</p></canvas>", "Trend"],
    [
      "follows shadow roots and slots",
      `<div><template shadowrootmode=open><style>p{}</style><p><slot name=b></slot> <slot></slot> <slot name=c>three</slot></template>two<b slot=b>one</b></div>`,
      "one two three",
    ],
    [
      "reads what is scrolled away",
      "<div style='height:9px;overflow:auto'><p style='margin-top:9000px'>far</div>",
      "far",
    ],
    [
      "reads what the browser has not laid out yet",
      "<p style='margin-top:90000px;content-visibility:auto'>far",
      "far",
    ],
    ["reads what lies behind a modal", "<main aria-hidden=true inert><p pin>behind</p></main>", "behind"],
    [
      "reads a visible child of an invisible parent",
      "<p style='visibility:hidden'>no<b style='visibility:visible'>yes",
      "yes",
    ],
    ["is empty for an empty element", "<div pin></div>", ""],
  ]);

  it("reads in and into a same-origin frame", async () => {
    const frame = await drawFrame(
      "<iframe></iframe>",
      "<table><tr><th>Name<tr><td><input value=Acme></table>",
    );
    expect(readElement(frame.contentDocument.querySelector("tr+tr")).data).to.deep.equal({ Name: "Acme" });
    expect(readElement(frame).data).to.deep.equal({ columns: ["Name"], rows: [["Acme"]] });
  });
});

describe("reading lists", () => {
  reads([
    ["gives items", "<ul><li>a<li hidden>no<li>b</ul>", ["a", "b"]],
    ["nests", "<ol><li>a<ul><li>b<li>c</ul><li>d</ol>", [["1. a", ["b", "c"]], "2. d"]],
    ["keeps two lists apart", "<ul><li>a</ul><div role=list><p role=listitem>b</div>", [["a"], ["b"]]],
    ["gives one item as its content", "<ul><li pin>a</ul>", "a"],
    [
      "pairs terms with descriptions",
      "<dl><dt>Plan<dd>Pro<div><dt>Tag<dd>x<dd>y</div></dl>",
      { Plan: "Pro", Tag: "x", "Tag (2)": "y" },
    ],
    ["gives a description its term", "<dl><dt>Plan<dd pin>Pro</dl>", { Plan: "Pro" }],
    ["keeps reading order", "<h2>Acme</h2><dl><dt>Plan<dd>Pro</dl><p>End", ["Acme", { Plan: "Pro" }, "End"]],
  ]);
});

describe("reading fields", () => {
  reads([
    [
      "finds each kind of label",
      `<label>A <input value=1></label><label for=b>B<i aria-hidden=true>*</i></label><input id=b value=2>
       <p id=c>C</p><input aria-labelledby=c value=3><input aria-label=D value=4><input placeholder=E>`,
      { A: "1", B: "2", C: "3", D: "4", E: "" },
    ],
    [
      "labels a field from outside",
      "<label for=x>Name</label><textarea pin id=x>a\nb</textarea>",
      { Name: "a\nb" },
    ],
    [
      "reads selects",
      `<label>Plan <select><option>Free<option selected value=2>Pro</select></label>
       <select aria-label=Tags multiple><option selected>a<option>b<option selected>c</select>`,
      { Plan: "Pro", Tags: ["a", "c"] },
    ],
    [
      "reads checkboxes and radios",
      `<fieldset><legend>Billing</legend><label><input type=radio name=b> Monthly</label>
       <input type=radio name=b id=y checked style="opacity:0"><label for=y>Yearly</label></fieldset>`,
      { Billing: "Yearly" },
    ],
    [
      "reads ARIA widgets",
      `<button role=switch aria-checked=true>Alerts</button><p role=checkbox aria-checked=mixed aria-label=All>–</p>
       <p role=slider aria-label=Size aria-valuenow=2 aria-valuetext=Large></p><p role=combobox aria-label=City>Oslo</p>
       <div contenteditable aria-label=Note><p>a<p>b</div><progress aria-label=Done value=3 max=4></progress>`,
      { Alerts: true, All: "mixed", Size: "Large", City: "Oslo", Note: "a\nb", Done: "3 of 4" },
    ],
    [
      "takes no ordinary field for a secret",
      `<input aria-label=Passengers value=2 id=3fa8><input aria-label=Shipping value=a><input aria-label="Card notes" value=b>
       <input aria-label=Secretary value=c><label><input type=checkbox> Show password</label>`,
      { Passengers: "2", Shipping: "a", "Card notes": "b", Secretary: "c", "Show password": false },
    ],
    [
      "is not misled by fields that shadow a form's properties",
      `<form pin>${["id", "matches", "host", "title", "role", "labels", "children"].map((name) => `<input type=hidden name=${name}>`).join("")}Hello</form>`,
      "Hello",
    ],
  ]);

  it("gives what was typed, not the attribute", () => {
    const input = draw("<input pin aria-label=Name value=old>");
    input.value = "new";
    expect(readElement(input).data).to.deep.equal({ Name: "new" });
  });
});
