import assert from "node:assert/strict";
import { test } from "node:test";
import { BAD_EMAIL, NO_NAME } from "./apps/data.js";
import { FILLS, offerForm, POLICY } from "./fills.js";
import { openApp } from "./open.js";

const sorted = (model) =>
  Object.fromEntries(Object.entries(model).map(([name, value]) => [name, value?.toSorted?.() ?? value]));

for (const [name, wanted] of Object.entries(FILLS)) {
  test(`an agent fills ${name}`, async (t) => {
    const { page, agent } = await openApp(t, name, POLICY);
    await offerForm(page);
    const model = async () => sorted(await page.evaluate(() => JSON.parse(JSON.stringify(app.model()))));
    const sent = async () => (await page.evaluate(() => app.sent)).map(sorted);
    const act = (args) => agent.call("call_action", { name: "save", args });
    const found = await model();
    const outside = page.locator("#outside");
    await outside.focus();

    async function assertAtRest() {
      assert.equal(await page.locator("#form [aria-expanded=true]").count(), 0);
      await page.getByRole("listbox").and(page.locator(":not(#form *)")).first().waitFor({ state: "hidden" });
      assert.ok(await outside.evaluate((element) => element === document.activeElement), "the focus moved");
    }

    async function assertRefused(args, error, ...words) {
      const answer = await act(args);
      assert.equal(answer.error, error, JSON.stringify(answer));
      for (const each of words) assert.ok(answer.message.includes(each), answer.message);
      assert.deepEqual([await model(), await sent()], [found, []]);
      await assertAtRest();
    }

    await t.test(
      "each control is listed under its label, and the password is left to the person",
      async () => {
        const [{ input_schema: schema }] = (await agent.call("list_actions")).actions;
        assert.deepEqual(Object.keys(schema.properties).sort(), Object.keys(wanted).sort());
        for (const number of ["seats", "volume"])
          assert.match(schema.properties[number].type, /number|integer/);
        assert.equal(schema.description, 'Only the person can fill: "Password".');
        assert.deepEqual(await model(), found);
        await assertAtRest();
      },
    );

    await t.test("a wrong label is answered with those that exist", () =>
      assertRefused({ name: "Juniper", plan: "Gold" }, "invalid_arguments", "plan:", "Free", "Enterprise"),
    );

    await t.test("the library's own message comes back, and every control is put back", () =>
      assertRefused({ ...wanted, email: "kim@juniper" }, "rejected", `email: ${BAD_EMAIL}`),
    );

    await t.test("so does its message for a field that is emptied", async () => {
      const answer = await act({ name: "", email: wanted.email });
      assert.match(
        answer.message,
        new RegExp(`^(The page refused it. name: ${NO_NAME}|name: It is required)`),
      );
      assert.deepEqual([await model(), await sent()], [found, []]);
    });

    await t.test("one call sets every control, and sends the form once", async () => {
      const answer = await act(wanted);
      assert.equal(answer.result?.submitted, true, JSON.stringify(answer));
      assert.deepEqual(await sent(), [{ ...found, ...sorted(wanted) }]);
      await assertAtRest();
    });

    await t.test("a choice that the person has made is not sent without them", async () => {
      await page.getByText("Monthly").click();
      const answer = await agent.call("call_action", { name: "save", args: { name: "Oak" }, wait_s: 0 });
      assert.equal(answer.status, "awaiting_approval", JSON.stringify(answer));
      assert.equal(
        await page.locator("[part=approval-entry]").locator("..").locator("bdi").innerText(),
        "Monthly",
      );
    });
    assert.deepEqual(page.errors, []);
  });
}

test("an agent chooses from lists that are virtual, or load as they are searched", async (t) => {
  const { page, agent } = await openApp(t, "long-lists", POLICY);
  await offerForm(page);
  const args = { depot: "Depot 320", spares: ["Depot 7", "Depot 399"], city: "Lisbon" };
  const answer = await agent.call("call_action", { name: "save", args });
  assert.equal(answer.status, "done", JSON.stringify(answer));
  assert.deepEqual(await page.evaluate(() => app.sent), [{ depot: 320, spares: [7, 399], city: "Lisbon" }]);
});
