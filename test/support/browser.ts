// A person at a real browser. These run the built script, so they need `npm run build` first.
import { after } from "node:test";
import { hostSite } from "./host-site.js";
import { addAgent, launchBrowser, openPage, pageOf, SCRIPT, TABLE } from "./pointing.js";
import { PATIENCE_MS } from "./until.js";

export { hostSite };
export * from "./pointing.js";

const browsers = new Map();
after(() => Promise.all([...browsers.values()].map(async (browser) => (await browser).close())));

/** The one browser of this process that was launched with these options. */
export function sharedBrowser(options = {}) {
  const key = JSON.stringify(options);
  if (!browsers.has(key)) browsers.set(key, launchBrowser(options));
  return browsers.get(key);
}

/** A new person: cookies and storage of their own. `options` are Playwright's for a context. */
export async function newPerson(t, options = {}) {
  const context = await (await sharedBrowser()).newContext(options);
  context.setDefaultTimeout(PATIENCE_MS);
  // tsx wraps named functions in this helper, also in those that a test sends to the page.
  await context.addInitScript("globalThis.__name = (named) => named");
  t.after(() => context.close());
  return context;
}

/** Serves `body` as the front page beside `files`, and opens it as a person with one agent. */
export async function startSite(t, body = TABLE, { head = SCRIPT, files = {}, path = "/", ...options } = {}) {
  const server = await hostSite(t, { "index.html": pageOf(body, head), ...files });
  const context = await newPerson(t, options);
  const page = await openPage(context, server.origin + path);
  return { server, context, page, agent: await addAgent(t, page) };
}
