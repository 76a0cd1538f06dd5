import assert from "node:assert/strict";
import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { until } from "../support/until.js";
import { openApp } from "./open.js";
import { READINGS } from "./readings.js";

for (const [name, readings] of Object.entries(READINGS)) {
  test(`an agent reads ${name}`, async (t) => {
    const { page, read } = await openApp(t, name);
    /** A library draws its errors and opens its panels a moment after it mounts. */
    async function assertReads(locator, expected) {
      let data;
      await until("the reading", async () => isDeepStrictEqual((data = await read(locator)), expected)).catch(
        () => {},
      );
      assert.deepEqual(data, expected);
    }

    for (const [part, expected] of Object.entries(readings)) {
      const row = page.locator("#table").getByRole("row").filter({ hasText: "Juniper" });
      await t.test(part, () => assertReads(part === "row" ? row : page.locator(`section#${part}`), expected));
    }
    if (readings.form) {
      await t.test("the form after the person has changed it", async () => {
        await page.locator("#form input").first().fill("Juniper");
        await page.getByText("Yearly").click();
        const [fields, button] = readings.form;
        await assertReads(page.locator("section#form"), [
          { ...fields, Name: "Juniper", Billing: "Yearly" },
          button,
        ]);
        const { name, billing } = await page.evaluate(() => window.app.model());
        assert.deepEqual([name, billing], ["Juniper", "Yearly"]);
      });
    }
    assert.deepEqual(page.errors, []);
  });
}
