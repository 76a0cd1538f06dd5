// A page with actions, an agent that calls them, and a person who decides.
import assert from "node:assert/strict";
import { addAgent, hostSite, newPerson, openPage, pageOf, SCRIPT } from "./browser.js";

export const ROW = `<p data-focus="task:t_1"><apc-action name="erase" description="Erases a task"><button>Erase</button></apc-action></p>`;

/** `act` runs at once, and any other action waits. The page notes clicks and submits in `log`, and keeps its sockets. */
export async function startActions(t, body, { files = {}, head = SCRIPT } = {}) {
  const server = await hostSite(t, {
    "index.html": pageOf(`<main>${body}</main>`, head),
    "apc.policy.json": '{ "tools": { "act": "write" } }',
    ...files,
  });
  const person = await newPerson(t);
  await person.addInitScript(() => {
    Object.assign(window, { log: [], sockets: [] });
    window.WebSocket = new Proxy(WebSocket, {
      construct(Socket, args) {
        return (sockets[sockets.length] = new Socket(...args));
      },
    });
    addEventListener(
      "click",
      ({ target }) => target.closest("p") && log.push(target.closest("p").dataset.focus),
    );
  });
  const page = await openPage(person, server.origin);
  const agent = await addAgent(t, page);
  const spotlight = page.locator("[part=spotlight]");
  let approvals;
  return {
    server,
    page,
    agent,
    spotlight,
    log: () => page.evaluate(() => log),
    async ask(name, args) {
      const held = await agent.call("call_action", { name, args, wait_s: 0 });
      assert.equal(held.status, "awaiting_approval", JSON.stringify(held));
      await spotlight.waitFor();
      return () => agent.call("get_call_result", { call_id: held.call_id, wait_s: 20 });
    },
    async decide(verdict) {
      approvals ??= await openPage(
        person,
        await page.locator("apc-root").evaluate((root) => root.approvalsUrl),
      );
      await approvals.getByRole("button", { name: new RegExp(`^${verdict}`) }).click();
    },
  };
}
