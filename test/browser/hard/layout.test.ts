import { expect } from "@open-wc/testing";
import { sendMouse } from "@web/test-runner-commands";
import { carry, centre, mountApp, part, TABLE, until } from "../app.js";
import {
  addStyle,
  badgeAt,
  boxOf,
  dropOn,
  expectSameBox,
  isMeasurable,
  newPin,
  nextFrame,
  rest,
} from "./support.js";

const CARD = `<div id="wrap"><p id="card" data-focus="card:c1" style="width:150px;height:30px">Card</p></div>`;

describe("the outline, the badge and a note are within a pixel", () => {
  const STYLES = {
    "zoom on the root": "html { zoom: 1.25 }",
    "zoom on an ancestor": "#wrap { zoom: 1.5 }",
    "a scaled and shifted ancestor":
      "#wrap { transform: translate(33px, 21px) scale(1.3); transform-origin: 0 0 }",
    "a transformed body": "body { transform: translate(40px, 10px); contain: paint; min-height: 400px }",
    "a filter and a transform on the root": "html { filter: invert(1); transform: translateX(15px) }",
  };
  for (const [name, style] of Object.entries(STYLES)) {
    (isMeasurable(style) ? it : it.skip)(`under ${name}`, async () => {
      addStyle(style);
      const { agent, $ } = await mountApp(CARD);
      await carry(agent.mark(), $("#card"));
      expectSameBox(boxOf(await part("outline")), boxOf($("#card")));
      await newPin(agent, () => sendMouse({ type: "up" }));
      await badgeAt(agent, $("#card"));

      await agent.call("point_at", { kind: "card", id: "c1", note: "Here" });
      const [note, card] = [boxOf(await part("note")), boxOf($("#card"))];
      expect(note.left).to.be.closeTo(card.left, 1);
      expect(note.top - card.bottom).to.be.within(7, 11);
    });
  }
});

describe("a badge", () => {
  it("follows its key through a virtual list that reuses rows", async () => {
    const { agent, $ } = await mountApp(`<div id="list" style="height:120px;width:200px;overflow:auto">
      <div style="height:3000px;position:relative">${'<div class="line" style="position:absolute;height:30px;width:150px"></div>'.repeat(4)}</div></div>`);
    const lines = [...$("#list").querySelectorAll(".line")];
    const draw = () =>
      lines.forEach((line, offset) => {
        const index = Math.floor($("#list").scrollTop / 30) + offset;
        line.style.top = `${index * 30}px`;
        line.dataset.focus = line.textContent = `row:r${index}`;
      });
    $("#list").onscroll = draw;
    draw();
    expect((await dropOn(agent, lines[2])).id).to.equal("r2");
    $("#list").scrollTop = 30;
    await until("the rows to be reused", () => lines[1].dataset.focus === "row:r2");
    await badgeAt(agent, lines[1]);
    $("#list").scrollTop = 900;
    await until("no badge", () => lines[0].dataset.focus === "row:r30" && !agent.badge());
    expect(await agent.read()).to.include({ data: "row:r2", held: true });
    $("#list").scrollTop = 0;
    await badgeAt(agent, lines[2]);
  });

  it("hides under a sticky header and outside its scroller, and returns", async () => {
    const { agent, $ } = await mountApp(`<div id="list" style="height:200px;width:300px;overflow:auto">
      <header style="position:sticky;top:0;height:80px;background:white"></header>${CARD}<div style="height:900px"></div></div>`);
    await dropOn(agent, $("#card"));
    for (const top of [70, 400]) {
      await badgeAt(agent, $("#card"));
      $("#list").scrollTop = top;
      await until("no badge", () => !agent.badge());
      $("#list").scrollTop = 0;
    }
    await badgeAt(agent, $("#card"));
  });

  it("follows a target that a hover moves, with no change of markup", async () => {
    addStyle("#menu { height: 20px } #menu:hover { height: 90px } #page { height: 300px }");
    const { agent, $ } = await mountApp(`<div id="page"><div id="menu">Menu</div>${CARD}</div>`);
    await dropOn(agent, $("#card"));
    await badgeAt(agent, $("#card"));
    await rest();
    await sendMouse({ type: "move", position: centre($("#menu")) });
    await until("the menu to open", () => $("#menu").offsetHeight === 90);
    await badgeAt(agent, $("#card"));
  });

  it("costs no frames while nothing moves", async () => {
    const { agent, $ } = await mountApp(CARD);
    await dropOn(agent, $("#card"));
    await badgeAt(agent, $("#card"));
    let measured = 0;
    $("#card").getClientRects = function () {
      measured++;
      return Element.prototype.getClientRects.call(this);
    };
    await until("six frames with no measuring", async () => {
      measured = 0;
      await rest();
      return measured === 0;
    });
  });
});

describe("a drag near an edge", () => {
  it("turns a snapping scroller one item at a time", async () => {
    const { agent, $ } =
      await mountApp(`<div id="list" style="height:200px;overflow:auto;scroll-snap-type:y mandatory">
      ${'<div style="height:200px;scroll-snap-align:start"></div>'.repeat(40)}</div>`);
    await carry(agent.mark(), [100, Math.round(boxOf($("#list")).bottom) - 4]);
    const stops = [];
    while (stops.length < 2) {
      await nextFrame();
      const top = Math.round($("#list").scrollTop);
      if (top > (stops.at(-1) ?? 0)) stops.push(top);
    }
    await nextFrame();
    expect(stops).to.eql([200, 400]);
  });
});

describe("our interface", () => {
  it("keeps its size and stays on screen under a reset, a tiny root font and right-to-left text", async () => {
    const { agent, $ } = await mountApp(TABLE);
    const sizes = () => [agent.mark(), $("[part~=bar]")].map((each) => [each.offsetWidth, each.offsetHeight]);
    const before = sizes();
    addStyle(`html { font-size: 2px; direction: rtl } * { margin: 0; padding: 0; font: 3px/4 serif !important; word-spacing: 20px; letter-spacing: 9px }
      button, svg, div, [popover] { all: unset }`);
    await until("the bar to cross over", () => centre(agent.mark())[0] < innerWidth / 2);
    expect(sizes()).to.eql(before);
    const bar = boxOf($("[part~=bar]"));
    expect([bar.left >= 0, bar.bottom <= innerHeight]).to.eql([true, true]);
    expect((await dropOn(agent, $("#b"))).id).to.equal("cus_2");
    const badge = await until("the badge", agent.badge);
    expect(centre(badge)[0]).to.be.closeTo(boxOf($("#b")).left, 1);
  });
});
