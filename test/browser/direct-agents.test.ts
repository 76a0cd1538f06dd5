import { expect } from "@open-wc/testing";
import { sendKeys } from "@web/test-runner-commands";
import { click, deepAll, mountApp, openPopover, part, shown, TABLE, until } from "./app.js";

describe("<apc-direct-agents>", () => {
  it("makes an agent with a scope, and shows the moment it connects", async () => {
    const app = {
      name: "Tea & $(Cake)",
      scopes: { options: [{ id: "eu", label: "Europe" }], sees: () => true },
    };
    const { root, transport } = await mountApp(TABLE, { app });
    await openPopover("add-button", "panel");
    await expect(deepAll("apc-direct-agents")[0]).to.be.accessible();
    shown("select").value = "eu";
    await click(await part("primary-button"));
    expect((await part("code")).textContent.trim()).to.match(/^claude mcp add .* tea-cake-\w{5} https:\S+$/);
    await expect(deepAll("apc-direct-agents")[0]).to.be.accessible();
    const [{ id, scope }] = root.agents[1].grants;
    expect(scope).to.equal("eu");
    await transport.introduce(id, "Helper");
    await until("the news", () => shown("[part=progress]").textContent.includes("Helper is connected"));
  });

  it("keeps no agent whose limits the backend cannot set", async () => {
    const { root, transport } = await mountApp();
    const sent = [];
    root.transport = {
      name: "plain",
      connect(listener) {
        const connection = transport.connect(listener);
        const failure = { error: "unknown_request", message: "This backend has no switches." };
        function send({ permissions: _, ...message }) {
          sent.push(message.type);
          if (message.type === "set-permissions")
            listener.message({ type: "reply", id: message.id, failure });
          else connection.send(message);
        }
        return { ...connection, send };
      },
    };
    await until("the new backend", () => sent.length > 0);
    await openPopover("add-button", "panel");
    await click(await part("switch"));
    await click(await part("primary-button"));
    expect((await part("error")).textContent).to.contain("no switches");
    await until("the first agent alone", () => root.agents.length === 1);
    expect([sent.includes("create-agent"), shown("[part~=code]")]).to.eql([true, undefined]);
  });

  it("renames an agent, and the page hears none of the typing", async () => {
    const { root } = await mountApp();
    await openPopover("add-button", "panel");
    const heard = [];
    const typing = new AbortController();
    document.addEventListener("keydown", ({ key }) => heard.push(key), {
      capture: true,
      signal: typing.signal,
    });
    const field = await part("list-item");
    field.focus();
    field.select();
    await sendKeys({ type: "Ranger" });
    typing.abort();
    await sendKeys({ press: "Enter" });
    await until("the name", () => root.agents[0].name === "Ranger");
    expect(heard).to.eql([]);
  });
});
