import { expect } from "@open-wc/testing";
import { resetMouse, sendKeys } from "@web/test-runner-commands";
import { focusedElement } from "../../../src/dom/tree.js";
import { carry, click, mountApp, part, shown, TABLE, until } from "../app.js";
import { addStyle, boxOf, hear, isMeasurable } from "./support.js";

async function openPanel(style) {
  addStyle(style);
  await mountApp(`<apc-agents id="bar"></apc-agents>${TABLE}`);
  await click(await part("add-button"));
  await part("primary-button");
}

function isBesideBar(popover = "panel") {
  const [bar, panel] = [boxOf(shown("[part=bar]")), boxOf(shown(`[part=${popover}]`))];
  const gap = Math.max(panel.top - bar.bottom, bar.top - panel.bottom);
  const isOnScreen =
    panel.left >= 0 && panel.top >= 0 && panel.right <= innerWidth && panel.bottom <= innerHeight;
  return isOnScreen && gap > 0 && gap < 16 && panel.left < bar.right && panel.right > bar.left;
}

describe("the bar's panel", () => {
  const PAGES = {
    "in the top left corner": "#bar { position: fixed; top: 0; left: 0 }",
    "in the bottom right corner": "#bar { position: fixed; bottom: 0; right: 0 }",
    "in right-to-left text": "html { direction: rtl } #bar { position: fixed; top: 0; right: 0 }",
    "under zoom": "html { zoom: 1.25 } #bar { position: fixed; bottom: 0; left: 0 }",
    "under a transform": "#bar { position: fixed; top: 0; left: 0; transform: translate(300px, 80px) }",
    "in a box that clips": "apc-root { contain: paint; margin-left: 120px; overflow: hidden; height: 50px }",
    "with too little room":
      "#bar { position: fixed; top: 45%; left: 40% } #bar::part(form) { height: 900px }",
  };
  for (const [name, style] of Object.entries(PAGES)) {
    (isMeasurable(style) ? it : it.skip)(`stands beside it and on screen ${name}`, async () => {
      await openPanel(style);
      await until("its place", isBesideBar);
    });
  }

  it("follows it when the page scrolls", async () => {
    await openPanel("body { height: 3000px }");
    scrollTo(0, 60);
    await until("its place", () => scrollY === 60 && isBesideBar());
  });

  it("flips over it as the room under it is scrolled away", async () => {
    await openPanel("apc-root { margin-top: 500px } body { height: 3000px } html { overflow-anchor: none }");
    const isAbove = () => boxOf(shown("[part=panel]")).top < boxOf(shown("[part=bar]")).top;
    scrollTo(0, 480);
    await until("it to be under", () => isBesideBar() && !isAbove());
    scrollTo(0, 0);
    await until("it to be over", () => isBesideBar() && isAbove());
  });

  it("closes on Escape, which the page does not hear, and gives focus back", async () => {
    await openPanel("");
    const heard = hear(document, "keydown", true);
    shown("[part~=primary-button]").focus();
    await sendKeys({ press: "Escape" });
    await until("it to close", () => !shown("[part=panel]"));
    expect(heard).to.eql([]);
    expect(focusedElement().part.value).to.equal("add-button");
  });
});

describe("a menu of the floating bar", () => {
  async function openMenu() {
    const app = await mountApp(`${TABLE}<apc-action name="wipe"><button>Wipe</button></apc-action>`);
    await click(await part("agent-button"));
    await part("danger-button");
    return app;
  }

  afterEach(() => resetMouse());

  it("stays open and in its place when a call begins to wait for approval", async () => {
    const { agent } = await openMenu();
    await agent.call("call_action", { name: "wipe", wait_s: 0 });
    await part("approval");
    expect(isBesideBar("menu")).to.equal(true);
  });

  it("closes when a drag begins", async () => {
    const { agent, $ } = await openMenu();
    await carry(agent.mark(), $("#b"));
    await part("ghost");
    expect(!!shown("[part=menu]")).to.equal(false);
  });
});
