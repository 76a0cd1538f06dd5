import { expect } from "@open-wc/testing";
import { resetMouse, sendKeys, sendMouse } from "@web/test-runner-commands";
import { carry, centre, click, deepAll, drag, mountApp, part, shown, TABLE, until } from "./app.js";

const spoken = () => deepAll(".spoken")[0].textContent;
const edges = (element) =>
  ["x", "y", "width", "height"].map((edge) => Math.round(element.getBoundingClientRect()[edge]));

afterEach(async () => {
  await resetMouse();
  scrollTo(0, 0);
});

describe("dragging a mark", () => {
  it("outlines what would be pinned, and pins it on release", async () => {
    const { agent, $ } = await mountApp();
    await carry(agent.mark(), $("#b"));
    expect(edges(await part("outline"))).to.eql(edges($("#b")));
    expect((await part("outline-label")).textContent).to.equal("customer cus_2");
    await sendMouse({ type: "up" });
    expect(await agent.pinned()).to.eql({ kind: "customer", id: "cus_2", part: null, params: null });
    await until("an announcement", () => spoken().includes("Scout is pinned to customer cus_2"));
    expect(shown("[part=ghost]")).to.equal(undefined);
  });

  it("rounds the outline as the target is rounded", async () => {
    const { agent, $ } = await mountApp(`<p id="card" style="border-radius:14px" data-focus="x:1">Card</p>`);
    await carry(agent.mark(), $("#card"));
    expect(getComputedStyle(await part("outline")).borderRadius).to.equal("14px");
  });

  it("is cancelled by Escape", async () => {
    const { agent, $ } = await mountApp();
    await carry(agent.mark(), $("#a"));
    await part("ghost");
    await sendKeys({ press: "Escape" });
    await sendMouse({ type: "up" });
    await until("an announcement", () => spoken().includes("Nothing was pinned"));
    expect([agent.pin(), shown("[part=ghost]"), shown("[part=toast]")]).to.eql([null, undefined, undefined]);
  });

  it("scrolls a scroller while it rests near the edge", async () => {
    const { agent, $ } = await mountApp(
      `<div id="list" style="height:200px;overflow:auto"><p style="height:900px"></p></div>`,
    );
    await carry(agent.mark(), [100, Math.round($("#list").getBoundingClientRect().bottom) - 4]);
    await until("scrolling", () => $("#list").scrollTop > 50);
  });

  it("picks the innermost target, and a part takes the key around it", async () => {
    const { agent, $ } = await mountApp(
      `<figure data-focus=" Figure: " data-focus-params='{"month":"2026-03"}'><b id="new" data-focus-part="step:new">12</b></figure>`,
    );
    await drag(agent.mark(), $("#new"));
    expect(await agent.pinned()).to.eql({
      kind: "figure",
      id: null,
      part: "step:new",
      params: { month: "2026-03" },
    });
    await until("the badge", agent.badge);
  });

  it("warns once of a key outside the grammar, and does not pin it", async () => {
    const { agent, $ } = await mountApp(`<p id="bad" data-focus="two words:c1">x</p>`);
    const warnings = [];
    const { warn } = console;
    console.warn = (message) => warnings.push(message);
    await drag(agent.mark(), $("#bad"));
    await drag(agent.mark(), $("#bad"));
    console.warn = warn;
    expect(warnings).to.have.length(1);
    expect(warnings[0]).to.match(/<p id="bad".*"two words" is not valid: start/);
    expect(agent.pin()).to.equal(null);
  });

  it("shows and announces a refused pin", async () => {
    const app = { name: "Shop", scopes: { options: [{ id: "eu", label: "Europe" }], sees: () => false } };
    const { agent, $ } = await mountApp(TABLE, { app, scope: "eu" });
    await drag(agent.mark(), $("#a"));
    const refusal = (await part("toast")).querySelector("p").textContent.trim();
    expect(refusal).not.to.equal("");
    expect(spoken()).to.equal(refusal);
    expect(agent.pin()).to.equal(null);
  });
});

describe("choosing a mark, then a target", () => {
  it("pins a link without following it", async () => {
    const { agent, $ } = await mountApp(`<a id="link" href="#followed" data-focus="doc:1">Read</a>`);
    await click(agent.mark());
    await part("toast");
    await click($("#link"));
    expect((await agent.pinned()).id).to.equal("1");
    expect(location.hash).to.equal("");
  });

  it("works by keyboard alone", async () => {
    const { agent } = await mountApp();
    agent.mark().focus();
    for (const press of ["Enter", "ArrowDown", "ArrowDown"]) await sendKeys({ press });
    await until("the row to be spoken", () => spoken().includes("Juniper Dental"));
    await sendKeys({ press: " " });
    expect((await agent.pinned()).id).to.equal("cus_2");
    expect(agent.mark().ariaPressed).to.equal("false");
  });

  it("works by a screen reader's clicks", async () => {
    const { agent, $ } = await mountApp();
    agent.mark().click();
    $("#a td").click();
    expect((await agent.pinned()).id).to.equal("cus_1");
  });
});

describe("badges", () => {
  it("go from unread to read, can be dragged on, and unpin", async () => {
    const { root, agent, $ } = await mountApp();
    await root.pin(agent.grantId, { kind: "customer", id: "cus_1" });
    expect((await until("the badge", agent.badge)).dataset.apcBadge).to.equal("unread");
    await agent.call("get_current_view");
    await until("a read badge", () => agent.badge().dataset.apcBadge === "read");
    await drag(agent.badge(), $("#b"));
    await until("the pin to move", () => agent.pin().target.id === "cus_2" && agent.badge());
    const { top } = $("#b").getBoundingClientRect();
    await until("the badge to follow", () => agent.badge() && centre(agent.badge())[1] > top);
    await sendMouse({ type: "move", position: centre(agent.badge()) });
    await click(await part("unpin-button"));
    await until("no pin", () => !agent.pin() && !agent.badge());
  });

  it("stack without overlapping", async () => {
    const { root, agent, addAgent } = await mountApp();
    const agents = [agent, await addAgent("Other")];
    for (const { grantId } of agents) await root.pin(grantId, { kind: "customer", id: "cus_1" });
    await until("both", () => agents.every(({ badge }) => badge()));
    const [first, second] = agents.map(({ badge }) => badge().getBoundingClientRect());
    expect([second.top, second.left >= first.right]).to.eql([first.top, true]);
  });

  it("follow a key to another node, and hide while it is gone", async () => {
    const { root, agent, $ } = await mountApp();
    await root.pin(agent.grantId, { kind: "customer", id: "cus_1" });
    await until("the badge", agent.badge);
    $("#a").dataset.focus = "customer:cus_9";
    await until("no badge", () => !agent.badge());
    $("#b").dataset.focus = "customer:cus_1";
    expect(centre(await until("the badge", agent.badge))[1]).to.be.closeTo(centre($("#b"))[1], 1);
  });

  it("are drawn by an <apc-pin> itself, and are not read as content", async () => {
    const { agent, $ } = await mountApp(`<apc-pin data-focus="note:n1">Call the bank</apc-pin>`);
    await drag(agent.mark(), $("apc-pin"));
    await until("the badge", () => agent.badge()?.getRootNode().host === $("apc-pin"));
    expect(deepAll("[data-apc-badge]")).to.have.length(1);
    expect((await agent.read()).data).to.equal("Call the bank");
  });
});
