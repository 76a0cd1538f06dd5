import { expect } from "@open-wc/testing";
import { sendMouse } from "@web/test-runner-commands";
import { carry, centre, click, deepAll, drag, mountApp, part, shown, until } from "../app.js";
import {
  badgeAt,
  boxOf,
  dropOn,
  expectSameBox,
  frameIn,
  hear,
  middleOf,
  newPin,
  rest,
  shadowIn,
} from "./support.js";

const spoken = () =>
  deepAll("[role=status]")
    .map(({ textContent }) => textContent)
    .join();
const svg = (content) =>
  `<svg width="200" height="80"><defs><rect id="shape" width="60" height="40"/></defs>${content}</svg>`;
const COVER = "position:absolute;inset:0";
const stage = (content) => `<div style="position:relative;width:200px;height:60px">${content}</div>`;
const MARKED = `id="it" data-focus="thing:t1"`;

describe("can be outlined and pinned:", () => {
  const PAGES = {
    "an SVG rect": svg(`<rect ${MARKED} x="10" y="10" width="60" height="40"/>`),
    "an SVG group": svg(`<g ${MARKED} transform="translate(20 10)"><rect width="60" height="40"/></g>`),
    "an SVG use": svg(`<use ${MARKED} href="#shape" x="30" y="10"/>`),
    "a bar under a chart's clear overlay": svg(
      `<rect ${MARKED} width="60" height="40"/><rect width="200" height="80" fill="transparent"/>`,
    ),
    "a disabled button": `<button ${MARKED} disabled>Pay the invoice</button>`,
    "a button that takes no pointer events": `<p><button ${MARKED} disabled style="pointer-events:none">Pay the invoice</button></p>`,
    "content under a clear link": stage(
      `<p ${MARKED} style="height:40px">Card</p><a href="#card" style="${COVER}"></a>`,
    ),
    "content under a painted overlay that takes no pointer events": stage(
      `<p ${MARKED} style="height:40px">Card</p><div style="${COVER};pointer-events:none;background:#0002"></div>`,
    ),
    "a label that lets the pointer through to a canvas": stage(
      `<canvas width="200" height="60"></canvas><div ${MARKED} style="${COVER};pointer-events:none">Label</div>`,
    ),
    "a form whose fields are named like DOM properties": `<form ${MARKED} style="height:90px;width:400px"><input name="children" size="2"><input name="host" size="2"></form>`,
    "a row around a component that uses data-focus for itself": `<p ${MARKED} style="width:90px"><b data-focus="true" style="display:block">Name</b></p>`,
  };
  for (const [name, markup] of Object.entries(PAGES)) {
    it(name, async () => {
      const { agent, $ } = await mountApp(markup);
      await carry(agent.mark(), $("#it"));
      expectSameBox(boxOf(await part("outline")), boxOf($("#it")));
      expect((await newPin(agent, () => sendMouse({ type: "up" }))).id).to.equal("t1");
      await badgeAt(agent, $("#it"), /SVG (rect|group|use)|a bar/.test(name));
      await click(agent.mark());
      expect((await newPin(agent, () => click($("#it")))).id).to.equal("t1");
    });
  }

  it("an element with display: contents", async () => {
    const { agent, $ } =
      await mountApp(`<div id="grid" style="display:grid;grid-template-columns:90px 90px;width:180px">
      <div ${MARKED} style="display:contents"><b id="cell">Tea</b><b>4</b></div></div>`);
    await carry(agent.mark(), $("#cell"));
    expectSameBox(boxOf(await part("outline")), boxOf($("#grid")));
    await newPin(agent, () => sendMouse({ type: "up" }));
    await badgeAt(agent, $("#grid"));
  });

  it("the host of a closed shadow root, whose inside is not read", async () => {
    const { agent, $ } = await mountApp(`<div ${MARKED} style="width:200px"></div>`);
    shadowIn($("#it"), `<p data-focus="thing:inner">Sealed</p>`, "closed");
    expect((await dropOn(agent, $("#it"))).id).to.equal("t1");
    expect((await agent.read()).data).to.equal("");
  });
});

describe("is not pinned:", () => {
  const PAGES = {
    "content behind an opaque menu": stage(
      `<p ${MARKED} style="height:40px">Row</p><div style="${COVER};background:white"></div>`,
    ),
    "a closed menu that is only transparent": stage(
      `<div ${MARKED} style="${COVER};opacity:0;pointer-events:none">Menu</div>`,
    ),
  };
  for (const [name, markup] of Object.entries(PAGES)) {
    it(name, async () => {
      const { agent, $ } = await mountApp(markup);
      await drag(agent.mark(), $("#it"));
      await until("an announcement", () => spoken().includes("Nothing there can be pointed at"));
      expect(agent.pin()).to.equal(null);
    });
  }
});

describe("a link or a button", () => {
  it("is pinned, and not clicked, by a drop or by a tap", async () => {
    const { agent, $ } = await mountApp(`<a id="link" href="#followed" data-focus="doc:d1">Read this</a>
      <label id="label" data-focus="option:o1"><input type="checkbox"> Yearly</label> <button id="pay" data-focus="act:pay">Pay</button>`);
    const heard = hear($("apc-root"), "click mousedown mouseup pointerdown pointerup change");
    for (const element of ["#link", "#label", "#pay"].map($)) {
      const id = element.dataset.focus.split(":")[1];
      expect((await dropOn(agent, element)).id).to.equal(id);
      await click(agent.mark());
      expect((await newPin(agent, () => click(element))).id).to.equal(id);
    }
    expect([heard, location.hash, $("#label input").checked]).to.eql([[], "", false]);
    await click($("#pay"));
    await until("the next click to arrive", () => heard.includes("click"));
  });

  it("is pinned by a screen reader's clicks alone, with each step announced", async () => {
    const { agent, $ } = await mountApp(`<button id="pay" data-focus="act:pay">Pay</button>`);
    const heard = hear($("#pay"), "click");
    agent.mark().click();
    await until("the prompt to be spoken", () => spoken().includes("Click what to point Scout at"));
    $("#pay").click();
    await until("the pin to be spoken", () => spoken().includes("Scout is pinned to act pay"));
    expect([agent.pin().target.id, heard]).to.eql(["pay", []]);
  });
});

describe("another site's frame", () => {
  it("ends a drag that is released over it", async () => {
    const { agent, $ } = await mountApp(`<div id="host"></div>`);
    await drag(agent.mark(), await frameIn($("#host"), "Advert", ""));
    await until(
      "the drag to end",
      () => spoken().includes("Nothing there can be pointed at") && !shown("[part=ghost]"),
    );
  });

  it("is pinned as a whole by a drop or a tap, and takes the pointer again afterwards", async () => {
    const { agent, $ } = await mountApp(`<div ${MARKED}></div>`);
    const frame = await frameIn($("#it"), "Video", "");
    expect((await dropOn(agent, frame)).id).to.equal("t1");
    await click(agent.mark());
    await until("the frame to let the pointer by", () => getComputedStyle(frame).pointerEvents === "none");
    await rest();
    expect((await newPin(agent, () => sendMouse({ type: "click", position: centre(frame) }))).id).to.equal(
      "t1",
    );
    expect(getComputedStyle(frame).pointerEvents).to.equal("auto");
  });
});

describe("a frame that loads a new page", () => {
  it("gets its badge back", async () => {
    const { agent, $ } = await mountApp(`<div id="host"></div>`);
    const frame = await frameIn($("#host"), `<p ${MARKED} style="width:90px">Old</p>`);
    await dropOn(agent, middleOf(frame.contentDocument.querySelector("p")));
    frame.srcdoc = `<br><b ${MARKED}>New</b>`;
    await badgeAt(agent, await until("the new page", () => frame.contentDocument.querySelector("b")));
    expect((await agent.read()).data).to.equal("New");
  });
});
