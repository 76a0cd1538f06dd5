import { expect } from "@open-wc/testing";
import { Controls } from "../../../src/dom/controls/index.js";
import { FlatTree } from "../../../src/dom/rendering/flat-tree.js";
import { draw, reads } from "./support.js";

const BOX = "display:flex;gap:4px;border:1px solid;width:300px";
const BARE = "border:0;background:none;width:40px";
const CHIP = "background:#eee";
const X = "<svg width=12 height=12></svg>";
const radios = (name, labels, chosen) =>
  labels
    .map(
      (label) =>
        `<label><input type=radio name=${name} ${label === chosen ? "checked" : ""}> ${label}</label>`,
    )
    .join("");

describe("a control's name", () => {
  reads([
    [
      "is a label that is only placed before it",
      "<div><span>Name</span><div><input value=a></div></div><label>City:</label><input value=b>",
      { Name: "a", City: "b" },
    ],
    ["or bare text", "Name: <input value=a><br>City: <input value=b>", { Name: "a", City: "b" }],
    [
      "or text after a checkbox",
      "<input type=checkbox checked> Milk <input type=checkbox> Tea",
      { Milk: true, Tea: false },
    ],
    [
      "or a title before a switch",
      "<div style='display:flex'><b>Alerts</b><button role=switch aria-checked=true style=width:30px;height:20px></button></div>",
      { Alerts: true },
    ],
    [
      "but not a sentence or a heading",
      "<h2>People</h2><input placeholder=Search><p>Nobody is here.</p><input value=b>",
      ["People", { Search: "" }, "Nobody is here.", "b"],
    ],
    ["is said once", "<div><span>Name *</span><input aria-label=Name value=a></div>", { Name: "a" }],
    [
      "is not its value",
      "<label for=p>Plan</label><span id=p role=combobox aria-label=Team>Team</span>",
      { Plan: "Team" },
    ],
    [
      "comes from outside a shadow root",
      "<label>Name <span><template shadowrootmode=open><input value=a></template></span></label>",
      { Name: "a" },
    ],
    [
      "is its own where rows repeat an id",
      "<p><label for=x>A</label><input id=x value=1><p><label for=x>B</label><input id=x value=2>",
      { A: "1", B: "2" },
    ],
    ["leaves a pinned label its text", "<label pin for=x>Name</label><input id=x>", "Name"],
  ]);
});

describe("a control's value", () => {
  reads([
    [
      "is the choice beside an empty input",
      `<label for=p>Plan</label><div style="${BOX}"><span>Team</span><input id=p role=combobox style="${BARE}"><button aria-label=Open>${X}</button></div>`,
      { Plan: "Team" },
    ],
    [
      "but not a placeholder",
      `<label for=p>Plan</label><div style="${BOX}"><span style="color:#bbb">Choose</span><input id=p role=combobox style="${BARE}"></div>`,
      { Plan: "" },
    ],
    [
      "nor a note below",
      "<div><input role=combobox aria-label=City><p>Where you live</p></div>",
      [{ City: "" }, "Where you live"],
    ],
    [
      "is its chips",
      `<b>Tags</b><div style="${BOX}"><span style="${CHIP}">API <button>×</button></span><span style="${CHIP}">Audit <button aria-label=Remove>${X}</button></span><input style="${BARE}"></div>`,
      { Tags: ["API", "Audit"] },
    ],
    [
      "has its unit",
      `<label for=w>Cost</label><div style="${BOX}"><i>$</i><input id=w value=12 style="${BARE}"><i>a month</i></div>`,
      { Cost: "$12 a month" },
    ],
    [
      "is that of an input behind a drawn switch",
      "<label><input type=checkbox hidden checked><i style='display:inline-block;width:30px;height:9px'></i> Alerts</label>",
      { Alerts: true },
    ],
    [
      "is a date in segments",
      "<p id=d>Due</p><div role=group aria-labelledby=d><b role=spinbutton aria-label=Day>14</b>/<b role=spinbutton aria-label=Month>03</b></div>",
      { Due: "14/03" },
    ],
    [
      "is a share, a count or busy",
      "<progress aria-label=A value=.17></progress><p role=progressbar aria-label=B aria-valuenow=2 aria-valuemax=5></p><progress aria-label=C></progress><meter aria-label=D value=3 max=9></meter>",
      { A: "17%", B: "2 of 5", C: "busy", D: "3 of 9" },
    ],
    [
      "is not read where nobody can see it",
      "<input value=a style=opacity:0><div style='position:absolute;left:-9999px'><label>Site <input value=b></label></div><input aria-label=C value=c style=color:transparent>",
      { C: "" },
    ],
  ]);
});

describe("a group", () => {
  reads([
    [
      "of radio buttons needs no role",
      `<p>Billing</p><div>${radios("b", ["Monthly", "Yearly"], "Yearly")}</div>`,
      { Billing: "Yearly" },
    ],
    [
      "nor a container",
      `<b>Size</b>${radios("s", ["S", "M"], "S")}<b>Colour</b>${radios("c", ["Red", "Blue"], "Blue")}`,
      { Size: "S", Colour: "Blue" },
    ],
    [
      "may be a list",
      `<h3>Size</h3><ul><li>${radios("s", ["S"])}<li>${radios("s", ["M"], "M")}</ul>`,
      { Size: "M" },
    ],
    [
      "may hold another field",
      `<fieldset><legend>Why</legend>${radios("w", ["Price", "Other"], "Other")}<input aria-label=Reason value=x></fieldset>`,
      { Why: "Other", Reason: "x" },
    ],
    [
      "lists its options until one is chosen",
      `<p>Capital of Peru?</p><div>${radios("q", ["Lima", "Quito"])}</div>`,
      { "Capital of Peru?": "", "Capital of Peru? (options)": ["Lima", "Quito"] },
    ],
    ["with no name gives each option", radios("v", ["List", "Board"], "Board"), { List: false, Board: true }],
    [
      "is one option where only that is pinned",
      `<fieldset><legend>Size</legend><label pin><input type=radio name=s checked> S</label>${radios("s", ["M"])}</fieldset>`,
      { S: true },
    ],
    [
      "does not reach out of an editor",
      `<div contenteditable aria-label=Note>${radios("s", ["S"])}</div>${radios("s", ["M", "L"], "L")}`,
      [{ Note: { S: false } }, { M: false, L: true }],
    ],
    [
      "does not reach across rows",
      "<table pin><tr><th>Main<th>Name<tr><td><input type=radio name=m><td>a<tr><td><input type=radio name=m checked><td>b</table>",
      {
        columns: ["Main", "Name"],
        rows: [
          [false, "a"],
          [true, "b"],
        ],
      },
    ],
    [
      "of checkboxes keeps each",
      "<fieldset><legend>Via</legend><label><input type=checkbox> Phone</label><label><input type=checkbox checked> Post</label></fieldset>",
      { Via: { Phone: false, Post: true } },
    ],
  ]);
});

describe("a control's state", () => {
  reads([
    [
      "disabled",
      "<fieldset disabled><label>Region <input value=EU></label><button>Save</button></fieldset>",
      [{ Region: "EU", "Region (disabled)": true }, "Save (disabled)"],
    ],
    [
      "an error and a hint",
      "<input aria-label=Email aria-invalid=true aria-errormessage=e aria-describedby=h><p id=h>Work only</p><p id=e>Required</p>",
      { Email: "", "Email (error)": "Required", "Email (hint)": "Work only" },
    ],
    [
      "an error by its place and colour",
      "<div><label>Email <input></label><p style='color:oklch(58% .24 27)'>Enter an address</p></div>",
      { Email: "", "Email (error)": "Enter an address" },
    ],
    [
      "an error with no words",
      "<input aria-label=Email aria-invalid=true>",
      { Email: "", "Email (error)": "invalid" },
    ],
    [
      "in a cell",
      "<table><tr><th>Seats<tr pin><td><input aria-label='Seats of row 1' value=2 disabled></table>",
      { Seats: { value: "2", disabled: true } },
    ],
    [
      "the current page and step",
      "<a href=# aria-current=page>Home</a> <b aria-current=step>Pay</b>",
      "Home (current) Pay (current)",
    ],
    [
      "the chosen day among buttons",
      "<table><tr><th>Mo<th>Tu<tr pin><td><button aria-pressed=false>1</button><td><button aria-pressed=true>2</button></table>",
      { Mo: "1", Tu: "2 (selected)" },
    ],
    [
      "the options of an open list",
      "<input aria-label=Plan role=combobox value=Team aria-expanded=true aria-controls=l><div id=l role=listbox aria-label=Plan><p role=option>Free<p role=option>Team</div>",
      { Plan: "Team", "Plan (options)": ["Free", "Team"] },
    ],
    [
      "the chosen day",
      "<table role=grid><tr><th>Mo<th>Tu<tr pin><td>1<td aria-selected=true>2</table>",
      { Mo: "1", Tu: "2 (selected)" },
    ],
  ]);
});

describe("a tree", () => {
  const item = (name, attributes = "", inside = "") =>
    `<div role=treeitem ${attributes}>${name}${inside && `<div role=group>${inside}</div>`}</div>`;
  const europe = { item: "Europe", expanded: true, items: [{ item: "Oslo", selected: true }, "Rome"] };
  reads([
    [
      "nests",
      `<div role=tree>${item("Europe", "aria-expanded=true", item("Oslo", "aria-selected=true") + item("Rome"))}</div>`,
      [europe],
    ],
    [
      "by level where it is flat",
      `<div role=tree>${item("Europe", "aria-level=1 aria-expanded=true")}${item("Oslo", "aria-level=2 aria-selected=true")}${item("Rome", "aria-level=2")}${item("Asia", "aria-level=1")}</div>`,
      [europe, "Asia"],
    ],
    [
      "gives one item",
      `<div role=tree>${item("Europe", "aria-expanded=true", item("Oslo", "pin aria-checked=true"))}</div>`,
      { item: "Oslo", checked: true },
    ],
  ]);
});

describe("the model of a control", () => {
  it("names the elements that a person would work", () => {
    const form =
      draw(`<label for=p>Plan</label><div id=box style="${BOX}">Team<input id=p role=combobox required aria-expanded=true aria-controls=list style="${BARE}"></div>
      <ul id=list role=listbox><li role=option aria-disabled=true>Free<li role=option aria-selected=true>Team</ul>
      <div id=size>Size ${radios("s", ["S", "M"], "M")}</div>`);
    const [plan, size, ...others] = new Controls().within(new FlatTree().nodeOf(form));
    const optionsOf = ({ options }) =>
      options.map(({ label, isSelected, isDisabled, element }) => [
        label,
        isSelected,
        isDisabled,
        element.localName,
      ]);
    expect(others).to.deep.equal([]);
    expect(plan).to.include({
      role: "combobox",
      name: "Plan",
      value: "Team",
      isRequired: true,
      isDisabled: false,
    });
    expect([plan.box.id, plan.elements[0].id]).to.deep.equal(["box", "p"]);
    expect(optionsOf(plan)).to.deep.equal([
      ["Free", false, true, "li"],
      ["Team", true, false, "li"],
    ]);
    expect(size).to.include({ role: "radiogroup", name: "Size", value: "M" });
    expect(optionsOf(size)).to.deep.equal([
      ["S", false, false, "input"],
      ["M", true, false, "input"],
    ]);
  });
});
