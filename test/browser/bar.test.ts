import { expect } from "@open-wc/testing";
import { memoryTransport } from "../../src/transports/memory.js";
import { click, deepAll, mountApp, openPopover, part, registerStrings, shown, TABLE, until } from "./app.js";

describe("<apc-agents>", () => {
  it("says what an agent is doing", async () => {
    const { root, agent } = await mountApp();
    const status = (text) => until(text, () => shown("[part=agent-status]").textContent === text);
    await status("Not connected yet");
    const waiting = agent.call("wait_for_focus", { timeout_s: 20 });
    await status("Waiting for a pin");
    await root.pin(agent.grantId, { kind: "customer", id: "cus_1" });
    await waiting;
    await status("Pinned, read");
  });

  it("revokes from an agent's menu, and tells the app", async () => {
    const { root, agent } = await mountApp();
    let heard;
    root.addEventListener("apc-agents-change", ({ detail }) => (heard = detail));
    await openPopover("agent-button", "menu");
    await expect(deepAll("apc-agents")[0]).to.be.accessible();
    await click(await part("danger-button"));
    await part("question");
    await expect(deepAll("apc-agents")[0]).to.be.accessible();
    await click(await part("danger-button"));
    await until("no agents", () => heard?.length === 0 && !agent.mark());
    expect((await agent.call("get_current_view")).error).to.equal("revoked");
  });

  it("keeps an agent's menu open, and the focus in it, when another agent goes", async () => {
    const { root, agent, addAgent } = await mountApp();
    await addAgent("Other");
    await click(deepAll("[part=agent-button]")[1]);
    const revoke = await part("danger-button");
    revoke.focus();
    await root.revoke(agent.grantId);
    await until("the mark to go", () => !agent.mark());
    expect(revoke.matches(":popover-open :focus")).to.equal(true);
    expect(shown("[part=menu]").ariaLabel).to.equal("Other");
  });

  it("switches sharing of the view", async () => {
    const { agent } = await mountApp();
    await click(await part("share-button"));
    await until("the switch", () => shown("[role=switch]").ariaChecked === "false");
    expect((await agent.call("get_current_view")).view).to.equal(null);
  });

  it("takes the place of the floating bar", async () => {
    const { root } = await mountApp(`<apc-agents></apc-agents>${TABLE}`);
    expect(deepAll("apc-agents").map((bar) => bar.parentNode === root)).to.eql([true]);
  });

  it("shows the agents of several transports, and asks each its own", async () => {
    const { root, transport, agent } = await mountApp();
    root.transport = [memoryTransport(), transport];
    const second = await root.createAgent({ name: "Second" });
    expect(root.agents.map(({ name }) => name)).to.eql(["Second", "Scout"]);
    await root.revoke(agent.grantId);
    expect(root.agents.map(({ grants }) => grants[0].id)).to.eql([second.grantId]);
  });

  it("follows lang, with plural forms", async () => {
    const { root, addAgent } = await mountApp();
    registerStrings("de", { shareView: { one: "Ein Agent", other: "{count} Agenten" } });
    root.lang = "de-AT";
    const label = (text) => until(text, () => shown("[role=switch]").ariaLabel === text);
    await label("Ein Agent");
    await addAgent("Other");
    await label("2 Agenten");
  });

  it("runs right to left, and keeps a name from reordering its sentence", async () => {
    const { root, agent } = await mountApp();
    registerStrings("he", { markLabel: "{name} מצביע" });
    Object.assign(root, { lang: "he", dir: "rtl" });
    await until("the label", () => agent.mark().ariaLabel === "\u2068Scout\u2069 מצביע");
    const [mark, add] = [agent.mark(), shown("[part=add-button]")].map((each) =>
      each.getBoundingClientRect(),
    );
    expect(add.x).to.be.below(mark.x);
    expect(mark.x).to.be.below(innerWidth / 2);
  });
});
