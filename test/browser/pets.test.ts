import { expect, fixture } from "@open-wc/testing";
import { emulateMedia, sendKeys, sendMouse } from "@web/test-runner-commands";
import { PET_STATES } from "../../elements/pet/state.js";
import { carry, centre, click, deepAll, drag, mountApp, part, shown, TABLE, until } from "./app.js";

const PETS = `<apc-pets><i slot="empty">None</i></apc-pets>${TABLE}`;
const CUSTOMER = { kind: "customer", id: "cus_1" };
const pose = (state) => until(`the ${state} pose`, () => shown(`[part~=pet-${state}]`));

async function openList() {
  await click(await part("more-button"));
  await until("the list", () => shown("[part=menu]"));
}

describe("<apc-pets>", () => {
  it("is a mark of 44 px that follows its agent through a pin", async () => {
    const { root, agent, $ } = await mountApp(PETS, { attributes: "" });
    const pet = await pose("idle");
    expect(Math.min(pet.offsetWidth, pet.offsetHeight)).to.be.at.least(44);
    expect(pet.getAnimations({ subtree: true })).to.eql([]);
    const waiting = agent.call("wait_for_focus", { timeout_s: 20 });
    await pose("waiting");
    await carry(pet, $("#a"));
    await pose("dragging");
    await sendMouse({ type: "up" });
    expect((await waiting).focus.id).to.equal("cus_1");
    await pose("read");
    await root.pin(agent.grantId, CUSTOMER);
    await pose("pinned");
    await root.revoke(agent.grantId);
    await until("the author's empty state", () => shown("i[slot=empty]"));
  });

  it("shows three, and lists all behind +N, from where each can be dragged", async () => {
    const { addAgent, $ } = await mountApp(PETS);
    const others = [];
    for (const name of ["B", "C", "D", "E"]) others.push(await addAgent(name));
    await until("+2", () => shown("[part=more-button]")?.textContent.trim() === "+2");
    expect(deepAll("[part~=pet]").filter((pet) => pet.checkVisibility())).to.have.length(3);
    await openList();
    const items = deepAll("[role=listitem][part=agent]");
    expect(items.map((item) => item.querySelector("b").textContent)).to.eql(["Scout", "B", "C", "D", "E"]);
    await carry(items[4].querySelector("button"), [400, 20]);
    await until("the list to close", () => !shown("[part=menu]"));
    await sendMouse({ type: "move", position: centre($("#b")) });
    await sendMouse({ type: "up" });
    expect((await others[3].pinned()).id).to.equal("cus_2");
  });

  it("links to a pin on another screen, and shows the target once that screen has drawn it", async () => {
    const start = location.href;
    const { root, agent, $ } = await mountApp(`<apc-pets max="0"></apc-pets><main>${TABLE}</main>`);
    history.replaceState(null, "", "?view=list#/customers?tab=2");
    const there = location.href;
    await root.pin(agent.grantId, CUSTOMER);
    history.replaceState(null, "", start);
    $("main").innerHTML = "";
    root.addEventListener("apc-pin-navigate", (event) => {
      event.preventDefault();
      history.replaceState(null, "", event.detail.url);
      setTimeout(() => ($("main").innerHTML = `<div style="height: 3000px"></div>${TABLE}`));
    });
    try {
      await openList();
      await until("the link", () => shown("[part=link]")?.textContent.includes("on another screen"));
      expect(shown("[part=link]").href).to.equal(there);
      shown("[part=link]").focus();
      await sendKeys({ press: "Enter" });
      await until("the target in view", () => $("#a") && centre($("#a"))[1] < innerHeight);
    } finally {
      history.replaceState(null, "", start);
      scrollTo(0, 0);
    }
  });
});

describe("<apc-pet>", () => {
  it("is the mark of the grant that it is given", async () => {
    const { agent, $ } = await mountApp(`<apc-pet></apc-pet>${TABLE}`);
    $("apc-pet").grant = agent.grantId;
    await drag(await until("the mark", () => shown("[part~=pet][data-apc-mark]")), $("#b"));
    expect((await agent.pinned()).id).to.equal("cus_2");
  });

  it("takes a forced state with no root, follows lang, and comes to rest in each", async () => {
    const pet = await fixture(`<apc-pet name="Scout"></apc-pet>`);
    const drawings = new Set();
    for (const state of PET_STATES) {
      pet.setAttribute("state", state);
      const box = await pose(state);
      drawings.add(box.innerHTML);
      for (const animation of box.getAnimations({ subtree: true })) {
        void expect(animation.effect.getComputedTiming().endTime, state).to.be.finite;
      }
    }
    expect(drawings.size).to.equal(8);
    pet.lang = "es";
    await until("Spanish", () => shown("[role=img]").getAttribute("aria-label") === "Scout: Listo");
  });

  // The runner can emulate media and carry a native drag only in Chromium.
  const inChromium = "chrome" in window ? it : it.skip;

  inChromium("is a still pose under reduced motion", async () => {
    await emulateMedia({ reducedMotion: "reduce" });
    try {
      await fixture(`<apc-pet state="calling"></apc-pet>`);
      expect((await pose("calling")).getAnimations({ subtree: true })).to.eql([]);
    } finally {
      await emulateMedia({ reducedMotion: "no-preference" });
    }
  });

  inChromium("is a native drag source", async () => {
    const holder = await fixture(`<div><apc-pet draggable="true"></apc-pet><p>Drop here</p></div>`);
    const [pet, zone] = holder.children;
    let dropped;
    pet.ondragstart = ({ dataTransfer }) => dataTransfer.setData("application/x-apc-agent", "{}");
    zone.ondragover = (event) => event.preventDefault();
    zone.ondrop = ({ dataTransfer }) => (dropped = dataTransfer.getData("application/x-apc-agent"));
    await carry(await pose("idle"), zone);
    await until("the dragging pose", async () => {
      await sendMouse({ type: "move", position: centre(zone) });
      return shown("[part~=pet-dragging]");
    });
    await sendMouse({ type: "up" });
    expect(await until("the drop", () => dropped)).to.equal("{}");
    await pose("idle");
  });
});
