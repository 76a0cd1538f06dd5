// The conformance checks' page adapter for our own elements, by Playwright: mouse on a desktop, finger on a phone.
import { centreOf, markOf, PHONE } from "./browser.js";
import { PATIENCE_MS, until } from "./until.js";

/** `newContext` takes Playwright's options. */
export const browserAdapter =
  (newContext, url, patienceMs = PATIENCE_MS) =>
  async ({ onPresence, phone }) => {
    const page = await (await newContext(phone ? PHONE : {})).newPage();
    await page.exposeFunction("onPresence", onPresence);
    await page.goto(url);
    await page.waitForFunction(() => document.querySelector("apc-root")?.createAgent);
    page.setDefaultTimeout(patienceMs);
    const root = page.locator("apc-root");
    await root.evaluate((element) =>
      element.addEventListener("apc-presence", (e) => window.onPresence(e.detail)),
    );

    const press = (locator) => (phone ? locator.tap() : locator.click());
    const elementOf = ({ kind, id }) => page.locator(`[data-focus="${kind}:${id ?? ""}"]`);
    // A mark may be moving, which Playwright's own tap would wait out.
    const tapMark = async (grantId) => page.touchscreen.tap(...(await centreOf(markOf(page, { grantId }))));
    const grantOf = async (grantId) =>
      (await root.evaluate(({ agents }) => agents))
        .flatMap(({ grants }) => grants)
        .find(({ id }) => id === grantId);

    async function choose(grantId, action) {
      const entry = page.locator('[part~="agent"]', { has: page.locator(`[data-grant="${grantId}"]`) });
      await press(entry.locator('[part~="agent-button"]'));
      await press(page.getByRole("button", { name: action, exact: true }));
    }

    return {
      addAgent: (options) => root.evaluate((element, options) => element.createAgent(options), options),
      async pin(grantId, target) {
        const before = (await grantOf(grantId)).pin?.drop;
        if (phone) {
          await tapMark(grantId);
          await page.getByRole("button", { name: "Cancel" }).waitFor();
          await page.touchscreen.tap(...(await centreOf(elementOf(target))));
        } else {
          await page.mouse.move(...(await centreOf(markOf(page, { grantId }))));
          await page.mouse.down();
          await page.mouse.move(...(await centreOf(elementOf(target))), { steps: 4 });
          await page.mouse.up();
        }
        await until("the pin", async () => (await grantOf(grantId)).pin?.drop !== before, patienceMs);
      },
      async cancelPin(grantId, target) {
        await tapMark(grantId);
        await press(page.getByRole("button", { name: "Cancel" }));
        await press(elementOf(target));
      },
      async unpin(grantId) {
        await choose(grantId, "Unpin");
        await until("the pin to go", async () => !(await grantOf(grantId)).pin);
      },
      async revoke(grantId) {
        await choose(grantId, "Revoke");
        await press(page.locator("[part~=question]").getByRole("button", { name: "Revoke" }));
        await until("the agent to go", async () => !(await grantOf(grantId)));
      },
      evaluate: (expression) => page.evaluate(expression),
      close: () => page.context().close(),
    };
  };
