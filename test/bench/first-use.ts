// How long a feature waits for its code on a slow line, counted in requests that follow one another.
import assert from "node:assert/strict";
import { setTimeout as pause } from "node:timers/promises";
import { addAgent, carry, markOf, openPage, pageOf } from "../support/pointing.js";
import { part, scriptWith } from "../support/things.js";
import { until } from "../support/until.js";
import { newBrowser, pin } from "./pages.js";
import { startServer } from "./servers.js";

const ROUND_TRIP_MS = 100;
const ROW = { kind: "record", id: "rec_1" };
const CHART = { kind: "chart", id: "sales" };
const BODY = `<p id="row" data-focus="record:rec_1">Harbour Works</p><p id="plain">No mark here</p>
<svg data-focus="chart:sales" width="200" height="100"><path d="M0 100 100 0 200 100"/></svg><dialog>Hello</dialog>`;

const append = (page, markup) =>
  page.evaluate((html) => document.body.insertAdjacentHTML("beforeend", html), markup);
const setOnRoot = (page, name, value = "") =>
  page.locator("apc-root").evaluate((root, pair) => root.setAttribute(...pair), [name, value]);
const openMenu = (page) =>
  part(page, "agent-button")
    .click()
    .then(() => part(page, "menu").waitFor());
const pinAndRead = (target) => (page, agent) => pin(page, agent, target).then(agent.read);

/** Each is what to do once there is an agent, or a list of steps of which only the last is counted. */
const USES = {
  "the first agent": [],
  "Add agent": (page) =>
    part(page, "add-button")
      .click()
      .then(() => page.getByRole("textbox").first().waitFor()),
  "a pin and its reading": pinAndRead(ROW),
  "a drag over unmarked content": [
    (page) => setOnRoot(page, "pointing", "any"),
    (page, agent) =>
      carry(page, markOf(page, agent), page.locator("#plain")).then(() =>
        part(page, "outline-label").waitFor(),
      ),
  ],
  "pointing by keyboard": (page, agent) =>
    markOf(page, agent)
      .press("Enter")
      .then(() => part(page, "toast").waitFor()),
  "a picture": (page, agent) => setOnRoot(page, "pictures").then(() => pinAndRead(CHART)(page, agent)),
  "the agent's menu": openMenu,
  "the pin's editor": [
    (page, agent) => pin(page, agent, ROW).then(() => openMenu(page)),
    (page) =>
      page
        .getByRole("button", { name: "Edit pin" })
        .first()
        .click()
        .then(() => part(page, "pin-editor").waitFor()),
  ],
  "pointing back": async (_, agent) => assert.ok((await agent.call("point_at", ROW)).visible),
  actions: (page, agent) =>
    append(page, '<apc-action name="archive"><button>Archive</button></apc-action>').then(() =>
      agent.call("list_actions"),
    ),
  "permissions and activity": (page) =>
    append(page, "<apc-permissions></apc-permissions><apc-activity></apc-activity>"),
  pets: (page) => append(page, "<apc-pets></apc-pets>").then(() => part(page, "pet-art").first().waitFor()),
  chat: [
    (page) => append(page, "<apc-chat></apc-chat>").then(() => part(page, "bubble").waitFor()),
    (page) => part(page, "bubble").click(),
  ],
  "a modal": (page) => page.locator("dialog").evaluate((dialog) => dialog.showModal()),
  WebMCP: (page) =>
    setOnRoot(page, "server", "/apc")
      .then(() => setOnRoot(page, "webmcp"))
      .then(() =>
        until("its tools", () =>
          page.evaluate("document.modelContext.getTools().then(({ length }) => length)"),
        ),
      ),
  Spanish: (page) => page.evaluate('document.documentElement.lang = "es"'),
};

/** Holds each script back for a round trip. Gives the function that runs a task, and tells its longest chain of them. */
async function slowLine(context) {
  let [arrived, underWay, quietSince] = [0, 0, 0];
  await context.route("**/*.js", async (route) => {
    const round = arrived + 1;
    underWay++;
    await pause(ROUND_TRIP_MS);
    await route.continue();
    [arrived, quietSince] = [Math.max(arrived, round), Date.now()];
    underWay--;
  });
  return async (task) => {
    arrived = 0;
    await task();
    quietSince = Date.now();
    await until("the line to go quiet", () => underWay === 0 && Date.now() - quietSince > 4 * ROUND_TRIP_MS);
    return arrived;
  };
}

export async function firstUse(run) {
  const { origin } = await startServer(run, "apc", { page: pageOf(BODY, scriptWith("")) });
  const browser = await newBrowser(run, { args: ["--enable-features=WebMCP"] });
  for (const [what, steps] of Object.entries(USES)) {
    const context = await browser.newContext();
    const roundsOf = await slowLine(context);
    let page, agent;
    await roundsOf(async () => (page = await openPage(context, origin)));
    let rounds = await roundsOf(async () => (agent = await addAgent(run, page)));
    for (const step of [steps].flat()) rounds = await roundsOf(() => step(page, agent));
    const goal = { text: "no more", holds: (ours, limit) => ours <= limit };
    run.report(`First use: ${what}`, "round trips for code", [rounds, 2], "the limit", goal);
    await page.locator("apc-root").evaluate((root, grantId) => root.revoke(grantId), agent.grantId);
    await context.close();
  }
}
