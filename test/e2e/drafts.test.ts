// What the person has entered and not yet sent, where the policy lets an agent write without asking.
import assert from "node:assert/strict";
import { test } from "node:test";
import { startActions } from "../support/actions.js";

const form = (inner = "<button>Add</button>") =>
  `<form onsubmit="log.push(Object.fromEntries(new FormData(this))); this.reset(); return false">
  <label>Title <input name="title"></label>
  <label>Team <select name="team"><option value="d">Design<option value="s">Support</select></label>${inner}</form>`;

test("the person's own entries", async (t) => {
  const { page, agent, ask, decide, log } = await startActions(t, "");
  const act = (args = {}) => agent.call("call_action", { name: "act", args, wait_s: 20 });
  const title = page.getByLabel("Title");
  const draw = (html) =>
    page.locator("main").evaluate((main, html) => {
      main.innerHTML = html;
      window.log.length = 0;
    }, html);
  const shown = async () =>
    (await page.locator("[part=approval] [part=facts]").innerText()).replace(/\s+/g, " ");
  const whole = `<apc-action name="act">${form()}</apc-action>`;

  await t.test("are shown before they are replaced or sent, and stay after a no", async () => {
    await draw(whole);
    await title.pressSequentially("Call the");
    await page.getByLabel("Team").selectOption("s");
    const denied = await ask("act", { title: "Order labels" });
    assert.equal(
      await shown(),
      "Title Order labels Replaces what you entered: Call the Team Support You entered this and have not sent it",
    );
    await decide("Deny");
    assert.deepEqual(
      [(await denied()).error, await title.inputValue(), await log()],
      ["denied", "Call the", []],
    );

    const approved = await ask("act", { title: "Order labels" });
    await decide("Approve");
    await approved();
    assert.deepEqual(await log(), [{ title: "Order labels", team: "s" }]);
    assert.equal((await act({ title: "Next" })).status, "done");
  });

  await t.test("hold nothing up once they are sent or taken back", async () => {
    await draw(whole);
    await title.pressSequentially("Mine\n");
    assert.equal((await act({ title: "First" })).status, "done");
    await title.fill("Never mind");
    await title.fill("");
    assert.equal((await act({ title: "Second" })).status, "done");
    assert.deepEqual(
      (await log()).map(({ title }) => title),
      ["Mine", "First", "Second"],
    );
  });

  await t.test("hold up a fill only if it would replace them", async () => {
    await draw(`<apc-action name="act" submit="person">${form()}</apc-action>`);
    await title.fill("Call the");
    assert.deepEqual((await act({ team: "s" })).result, { filled: true, submitted: false });
    const outcome = await ask("act", { title: "Order labels" });
    await decide("Deny");
    assert.deepEqual([(await outcome()).error, await title.inputValue()], ["denied", "Call the"]);
  });

  await t.test("hold up a button that would send them", async () => {
    await draw(form(`<apc-action name="act"><button>Add</button></apc-action>`));
    await title.fill("Call the");
    const outcome = await ask("act", {});
    assert.equal(await shown(), "Title Call the You entered this and have not sent it");
    await decide("Deny");
    assert.deepEqual([(await outcome()).error, await log()], ["denied", []]);
  });

  await t.test("stop a fill that is under way, which takes back only its own", async () => {
    await draw(whole);
    await page.getByLabel("Team").evaluate((team) => {
      team.onchange = () => (team.form.ariaBusy = String(team.value === "s"));
    });
    const call = act({ team: "s" });
    await page.locator("form[aria-busy=true]").waitFor();
    await title.press("x");
    await page.locator("form").evaluate((form) => (form.ariaBusy = "false"));
    assert.equal((await call).error, "person_editing");
    assert.deepEqual(
      [await title.inputValue(), await page.getByLabel("Team").inputValue(), await log()],
      ["x", "d", []],
    );
  });
  assert.deepEqual(page.errors, []);
});
