import { expect } from "@open-wc/testing";
import { readElement } from "../../../src/dom/reading/index.js";
import { draw, read, reads } from "./support.js";

/** Each way for a label to name a value. `pin` marks the value alone. */
const LAYOUTS = {
  "a field": (label, value, pin) => `<label>${label} <input ${pin} value="${value}"></label>`,
  "a field beside text": (label, value, pin) =>
    `<div><b>${label}</b><div><input ${pin} readonly value="${value}"></div></div>`,
  "a column": (label, value, pin) =>
    `<table><tr><th>Host<th>${label}<tr><td>db<td><code ${pin}>${value}</code></table>`,
  "a cell": (label, value, pin) => `<table><tr><th>Host<th>${label}<tr><td>db<td ${pin}>${value}</table>`,
  "a field in a column": (label, value, pin) =>
    `<table><tr><th>Host<th>${label}<tr><td>db<td><input ${pin} value="${value}"></table>`,
  "a row heading": (label, value, pin) =>
    `<table><tr><td><th>Test<th>Live<tr><th>${label}<td>–<td ${pin}>${value}</table>`,
  "the cell before": (label, value, pin) => `<table><tr><td>${label}<td><b ${pin}>${value}</b></table>`,
  "a row of settings": (label, value, pin) =>
    `<table><tr><th>Name<th>Scope<th>Value<tr><td>${label}<td>all<td ${pin}>${value}</table>`,
  "a term": (label, value, pin) =>
    `<dl><dt>${label}<dd><span ${pin}>${value}</span> <button>Copy</button></dl>`,
  "a colon": (label, value, pin) => `<p>${label}: <b ${pin}>${value}</b></p>`,
  "a line above": (label, value, pin) => `<h3>${label}</h3><div><p ${pin}>${value}</p></div>`,
  "a line above a button": (label, value, pin) =>
    `<p>${label} <button>Copy</button></p><p ${pin}>${value}</p>`,
  "a label beside": (label, value, pin) => `<p><b>${label}</b> <span ${pin}>${value}</span></p>`,
  "a label across": (label, value, pin) =>
    `<p style="display:flex;justify-content:space-between"><b>${label}</b><span ${pin}>${value}</span></p>`,
  "a column of boxes": (label, value, pin) =>
    `<style>.r{display:flex}.r>*{width:200px}</style><div><div class=r><b>Host</b><b>${label}</b><b>Port</b></div><div class=r><i>a</i><i>–</i><i>1</i></div><div class=r><i>db</i><i ${pin}>${value}</i><i>2</i></div></div>`,
  JSON: (label, value, pin) => `<pre>{\n  <i>"${label}"</i>: <i ${pin}>"${value}"</i>,\n  "port": 1\n}</pre>`,
};

describe("a secret is withheld, and marked", () => {
  for (const [name, layout] of Object.entries(LAYOUTS)) {
    it(`when its label is in ${name}`, () => {
      for (const pin of ["", "pin"]) {
        for (const [label, value] of [
          ["Password", "marigold"],
          ["Clave de API", "marigold9"],
          ["Passphrase", "blue marigold on ice"],
          ["パスワード", "marigold"],
        ]) {
          const markup = layout(label, value, pin);
          expect(JSON.stringify(read(markup)), markup)
            .to.include("[withheld]")
            .and.not.match(/marigold|blue|ice/);
        }
        expect(JSON.stringify(read(layout("Flower", "marigold", pin)))).to.include("marigold");
      }
    });
  }

  reads([
    [
      "in an environment file",
      "<pre>DB_HOST=db\nDB_PASSWORD=two words\nexport API_KEY='a b'\nPORT=1</pre>",
      "DB_HOST=db\nDB_PASSWORD=[withheld]\nexport API_KEY='[withheld]'\nPORT=1",
    ],
    [
      "in a field that holds one",
      "<textarea aria-label=Env>A=1\nSECRET_KEY=x9</textarea>",
      { Env: "A=1\nSECRET_KEY=[withheld]" },
    ],
    ["when markup splits it", "<p>Pass<b>word</b>: <i>mari</i><i>gold</i></p>", "Password: [withheld]"],
    [
      "after a sentence about it",
      "<h3>API key</h3><p>Keep this key on your server.</p><code>a81f03c2d9</code><p>Created today",
      "API key\nKeep this key on your server.\n[withheld]\nCreated today",
    ],
    [
      "in a list of codes",
      "<h3>Recovery codes</h3><ul><li>81f0-3c2d<li>77aa-01bc</ul><p>Keep them safe.",
      ["Recovery codes", ["[withheld]", "[withheld]"], "Keep them safe."],
    ],
    ["in a list of words", "<h3>Recovery phrase</h3><ol><li>apple<li>river<li pin>stone</ol>", "[withheld]"],
    ["when it comes before its name", "<p><b pin>551 204</b> is your sign-in code", "[withheld]"],
    [
      "a card in a cell",
      "<table><tr><th>Who<th>Paid with<tr pin><td>Ana<td>4242 4242 4242 4242</table>",
      { Who: "Ana", "Paid with": "[withheld]" },
    ],
    [
      "a card in groups",
      "<p style='display:flex;gap:12px'><b>4242</b><b>4242</b><b pin>4242</b><b>4242</b>",
      "[withheld]",
    ],
    [
      "a card in four fields",
      "<p><label>Card number <input size=4 value=4242></label><input size=4 value=4343>",
      [{ "Card number": "[withheld]" }, "[withheld]"],
    ],
    [
      "a code in boxes",
      "<fieldset><legend>Security code</legend><input aria-label='Digit 1' value=4><input aria-label='Digit 2' value=7></fieldset>",
      ["Security code", { "Digit 1": "[withheld]", "Digit 2": "[withheld]" }],
    ],
    [
      "when it could pass for a field's label",
      "<p>Password: <b>marigold</b> <meter value=1></meter>",
      ["Password: [withheld]", "1 of 1"],
    ],
    [
      "in a name",
      "<button aria-label='Copy password: marigold' style=width:20px;height:20px></button>",
      "Copy password: [withheld]",
    ],
    ["but an empty one is empty", "<label>Password <input type=password></label>", { Password: "" }],
  ]);
});

describe("ordinary data is left alone", () => {
  reads([
    [
      "a postal code",
      "<label>PIN code <input autocomplete=postal-code value=411001></label>",
      { "PIN code": "411001" },
    ],
    [
      "a task",
      "<input aria-label='Pin 3 posters to the wall' value=Ana><p>Pin 300 posters to the wall",
      [{ "Pin 3 posters to the wall": "Ana" }, "Pin 300 posters to the wall"],
    ],
    [
      "a count of tokens",
      "<label>Max tokens <input value=4096></label><label>Token count <input value=120000></label>",
      { "Max tokens": "4096", "Token count": "120000" },
    ],
    [
      "a menu",
      "<nav><p><a href=#>Password</a><p><a href=#>Billing</a></nav><ul><li>Password<li>Profile</ul>",
      ["Password\nBilling", ["Password", "Profile"]],
    ],
    [
      "a note on a password",
      "<h3>Password</h3><p>Last changed 3 days ago</p><button>Change</button>",
      "Password\nLast changed 3 days ago\nChange",
    ],
    [
      "what follows a password field",
      "<label>Password <input type=password value=x></label><p>Harbour",
      [{ Password: "[withheld]" }, "Harbour"],
    ],
    [
      "columns with other meanings",
      "<table><tr><th>Token<th>Pin<th>Pass<th>Key<th>API key name<th>Login<th>User<tr pin><td>Ethereum<td>3<td>98%<td>APC-1204<td>staging<td>Password<td>ana</table>",
      {
        Token: "Ethereum",
        Pin: "3",
        Pass: "98%",
        Key: "APC-1204",
        "API key name": "staging",
        Login: "Password",
        User: "ana",
      },
    ],
    [
      "a manual's index",
      "<ul><li>getPrivateKey(encoding)<li>fingerprint256</ul>",
      ["getPrivateKey(encoding)", "fingerprint256"],
    ],
    ["the end of a card", "<dl><dt>Card number<dd>•••• 4242</dl>", { "Card number": "•••• 4242" }],
  ]);
});

describe("a selection", () => {
  function selected(markup) {
    const element = draw(markup);
    const range = new Range();
    const [from, to = from] = document.querySelectorAll("[cut]");
    const [start, end] = [from.getAttribute("cut").split(" ")[0], to.getAttribute("cut").split(" ").at(-1)];
    range.setStart(from.firstChild, Number(start));
    range.setEnd(to.firstChild, Number(end));
    return readElement(element, { selection: range }).selection;
  }

  for (const [title, markup, text] of [
    [
      "is the selected words",
      "<p pin><b cut=2>a  ferry</b> leaves <b cut=3>now or never</b>",
      "ferry leaves now",
    ],
    ["holds nothing from outside", "<p cut=0>Before</p><p pin>Inside</p><p cut=5>After</p>", "Inside"],
    ["is empty if it lies elsewhere", "<p pin>Inside</p><p cut='0 5'>After</p>", ""],
    ["holds no part of a secret", "<p pin cut='4 13'>Password: marigold</p>", "word: [withheld]"],
    [
      "nor one that its column names",
      "<table><tr><th>A<th>Password<tr pin><td cut=0>db<td cut=4>marigold</table>",
      "db [withheld]",
    ],
    ["nor private text", "<p pin><b cut=0>a</b> <i data-apc-private>no</i> <b cut=1>b</b>", "a b"],
  ])
    it(title, () => expect(selected(markup)).to.equal(text));
});
