// A library's app in a real browser, with a real MCP client as its agent.
import { addAgent, hostSite, newPerson, openPage, SCRIPT } from "../support/browser.js";
import { bundleApp } from "./bundle.js";

/** `files` are served beside the app, as a policy would be. In the page, `app.model()` gives the app's own state. */
export async function openApp(t, name, files = {}) {
  const server = await hostSite(t, { ...(await bundleApp(name, SCRIPT)), ...files });
  const page = await openPage(await newPerson(t, { reducedMotion: "reduce" }), server.origin);
  await page.locator("section").first().waitFor();
  const agent = await addAgent(t, page);
  let marks = 0;

  /** Marks and pins what `locator` finds, and gives what the agent reads. */
  async function read(locator) {
    const id = `e${marks++}`;
    await locator.evaluate((element, key) => element.setAttribute("data-focus", key), `part:${id}`);
    await page
      .locator("apc-root")
      .evaluate((root, [grant, id]) => root.pin(grant, { kind: "part", id }), [agent.grantId, id]);
    return (await agent.read()).data;
  }
  return { page, agent, read };
}
