import { expect } from "@open-wc/testing";
import { MAX_READING_LENGTH, readElement, readInSlices } from "../../../src/dom/reading/index.js";
import { MAX_MESSAGE_DEPTH } from "../../../src/protocol/constants.js";
import { nestsDeeperThan } from "../../../src/protocol/json.js";
import { draw } from "./support.js";

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join("");
const table = (count) =>
  `<table pin><thead><tr><th>Id<th>Name<tbody>${times(count, (index) => `<tr><td>${index}<td>Company ${index}`)}</table>`;

/** How many elements a reading looked at. */
function cost(element) {
  const { getComputedStyle } = window;
  let looks = 0;
  window.getComputedStyle = (...args) => (looks++, getComputedStyle(...args));
  try {
    readElement(element);
  } finally {
    window.getComputedStyle = getComputedStyle;
  }
  return looks;
}

describe("the size of a reading", function () {
  this.timeout(60_000);
  after(() => draw(""));

  for (const [name, markup] of Object.entries({
    text: `<p>${"word ".repeat(9000)}`,
    "text that JSON escapes": `<pre>${'"\\\n\u0001'.repeat(6000)}</pre>`,
    emoji: `<p>a${"😀".repeat(9000)}`,
    list: `<ul>${times(6000, () => "<li>a")}</ul>`,
    table: table(2000),
    "wide row": `<table><tr>${times(900, (index) => `<th>A long heading ${index}`)}<tr pin>${times(900, () => "<td>1")}</table>`,
    fields: times(1500, () => "<input type=checkbox aria-label=Same>"),
    field: `<textarea aria-label=Note>${"a ".repeat(20000)}</textarea>`,
  })) {
    it(`cuts a long ${name} near the limit, and says so`, () => {
      const { data, truncated } = readElement(draw(markup));
      expect(truncated).to.equal(true);
      expect(JSON.stringify(data).length).to.be.within(MAX_READING_LENGTH * 0.9, MAX_READING_LENGTH);
      expect(JSON.stringify(data)).not.to.include("\\ud83d");
    });
  }

  it("cuts nothing that fits", () => {
    const text = "a".repeat(MAX_READING_LENGTH - 20);
    expect(readElement(draw(text))).to.deep.equal({ data: text, truncated: false });
  });

  it("costs the same for a long table as for one at the limit", () => {
    const [short, long] = [2000, 8000].map((count) => {
      const element = draw(table(count));
      return { table: cost(element), row: cost(element.rows[count]) };
    });
    expect(long).to.deep.equal(short);
    expect(long.row).to.be.below(100);
  });

  it("gives no wrong names under a span that is too long to follow", () => {
    const rows = times(1100, () => "<tr><td>1");
    const element = draw(`<table><tr><th>A<th>B<tbody><tr><td rowspan=0>x<td>1${rows}<tr pin><td>2</table>`);
    expect(readElement(element).data).to.deep.equal(["2"]);
  });

  it("stops in a sea of empty nodes", () => {
    expect(readElement(draw(`a${"<!---->".repeat(60_000)}b`))).to.deep.equal({ data: "a", truncated: true });
  });

  for (const level of [
    "<div>a",
    "<ul><li>a",
    "<dl><dt>a<dd>b",
    "<table><tr><td>a",
    "<div role=textbox aria-label=a>b",
  ]) {
    it(`keeps a deep tree within what a message may nest: ${level}`, () => {
      const { data, truncated } = readElement(draw(level.repeat(400)));
      expect(truncated).to.equal(true);
      expect(nestsDeeperThan(data, MAX_MESSAGE_DEPTH - 8)).to.equal(false);
    });
  }
});

describe("a reading in slices", () => {
  /** Reads with a clock by which every slice is used up at once, and calls `meanwhile` in the third pause or so. */
  async function readPausing(element, meanwhile = () => {}) {
    const { port1, port2 } = new MessageChannel();
    let turns = 0;
    port1.onmessage = () => (++turns === 3 && meanwhile(), port2.postMessage(0));
    port2.postMessage(0);
    let now = performance.now();
    performance.now = () => (now += 100);
    try {
      const reading = await readInSlices(element, {});
      expect(turns).to.be.at.least(3);
      return reading;
    } finally {
      delete performance.now;
      port1.close();
    }
  }

  it("lets the page run, and gives what a reading in one go does", async () => {
    for (const count of [100, 3_000]) {
      const element = draw(table(count));
      expect(await readPausing(element)).to.deep.equal(readElement(element));
    }
  });

  it("never mixes two states of the page", async () => {
    const element = draw(table(100));
    const renumber = () => {
      for (const cell of element.querySelectorAll("td")) cell.firstChild.data += "0";
    };
    expect(await readPausing(element, renumber)).to.deep.equal(readElement(element));
  });

  it("loses nothing to a scroll", async () => {
    const element = draw(`<div pin style="height:100px;overflow:auto">${table(100)}</div>`);
    const whole = readElement(element);
    expect(await readPausing(element, () => (element.scrollTop = 1_500))).to.deep.equal(whole);
  });
});
