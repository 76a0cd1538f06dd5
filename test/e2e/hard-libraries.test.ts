// The script on pages that other people's libraries run.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  addAgent,
  badgeOf,
  hostSite,
  markOf,
  newPerson,
  nextFocus,
  openPage,
  pageOf,
  point,
  SCRIPT,
  TABLE,
} from "../support/browser.js";
import { bundle, packageFile } from "../support/bundle.js";
import { until } from "../support/until.js";

const module = (src) => `<script type="module" src="/${src}"></script>`;
const TURBO = SCRIPT + module("turbo.js");
const AUTHORED = (body) => `<apc-root><apc-agents></apc-agents>${body}</apc-root>`;
const HYDRATED = (body) =>
  `<!doctype html><html lang="en"><head><title>Test</title>${SCRIPT}</head><body>${body}</body></html>`;
const NOTE = `<p id="in" data-focus="note:n1">Inside</p>`;

const FILES = {
  "radix.html": pageOf(`<div id="app"></div>`, SCRIPT + module("radix.js")),
  "radix.js": bundle(`
    import * as Dialog from "@radix-ui/react-dialog";
    import { createRoot } from "react-dom/client";
    const box = { position: "fixed", top: "40%", left: "50%", transform: "translate(-50%,-50%)", background: "white", padding: 24, overflow: "hidden" };
    createRoot(document.querySelector("#app")).render(
      <Dialog.Root><Dialog.Trigger id="open">Open</Dialog.Trigger><Dialog.Portal>
        <Dialog.Overlay style={{ position: "fixed", inset: 0, background: "#0008" }} />
        <Dialog.Content style={box} aria-describedby={undefined}>
          <Dialog.Title>Note</Dialog.Title><p id="in" data-focus="note:n1">Inside</p><Dialog.Close id="close">Close</Dialog.Close>
        </Dialog.Content>
      </Dialog.Portal></Dialog.Root>);`),
  "bootstrap.html": pageOf(
    `<button id="open" data-bs-toggle="modal" data-bs-target="#modal">Open</button>
    <div id="modal" class="modal fade" tabindex="-1"><div class="modal-dialog modal-dialog-centered"><div class="modal-content">
    ${NOTE}<button id="close" data-bs-dismiss="modal">Close</button></div></div></div>`,
    `${SCRIPT}<link rel="stylesheet" href="/bootstrap.css"><script defer src="/bootstrap.js"></script>`,
  ),
  "bootstrap.css": packageFile("bootstrap/dist/css/bootstrap.min.css"),
  "bootstrap.js": packageFile("bootstrap/dist/js/bootstrap.bundle.min.js"),

  "turbo.js": packageFile("@hotwired/turbo/dist/turbo.es2017-esm.js"),
  "script-1.html": pageOf(`${TABLE}<a href="/script-2.html">Next</a>`, TURBO),
  "script-2.html": pageOf(NOTE, TURBO),
  "own-1.html": pageOf(AUTHORED(`${TABLE}<a href="/own-2.html">Next</a>`), TURBO),
  "own-2.html": pageOf(AUTHORED(NOTE), TURBO),

  "hydrate-script.html": HYDRATED(NOTE),
  "hydrate-own.html": HYDRATED(
    `<apc-root><apc-agents></apc-agents><apc-pin id="in" data-focus="note:n1">Inside</apc-pin></apc-root>`,
  ),
  "hydrate.js": bundle(`
    import { useEffect } from "react";
    import { createRoot, hydrateRoot } from "react-dom/client";
    const own = <apc-root><apc-agents /><apc-pin id="in" data-focus="note:n1">Inside</apc-pin></apc-root>;
    function Page({ done }) {
      useEffect(() => done(), []);
      return <html lang="en"><head><title>Test</title><script type="module" src="/apc/apc.js" /></head>
        <body>{location.pathname.includes("own") ? own : <p id="in" data-focus="note:n1">Inside</p>}</body></html>;
    }
    export const hydrate = () => new Promise((done) => hydrateRoot(document, <Page done={done} />));
    export const render = () => new Promise((done) => createRoot(document).render(<Page done={done} />));`),

  "zone.html": pageOf(
    `${TABLE}<input><div style="height:3000px"></div>`,
    `<script src="/zone.js"></script>${module("zoned.js")}`,
  ),
  "zone.js": packageFile("zone.js/bundles/zone.umd.js"),
  // Angular's build rewrites `await`, so that a zone follows it, and detects changes after each entry into its zone.
  "zoned.js": bundle(
    `import "./dist/elements/define.js";
    window.entries = 0;
    const onInvoke = (parent, _, ...rest) => (entries++, parent.invoke(...rest));
    const onInvokeTask = (parent, _, ...rest) => (entries++, parent.invokeTask(...rest));
    Zone.current.fork({ name: "angular", onInvoke, onInvokeTask }).run(() => {
      document.body.insertAdjacentHTML("afterbegin", '<apc-root bar><apc-view screen="list"></apc-view></apc-root>');
    });`,
    { "async-await": false },
  ),
};

const server = await hostSite({ after }, FILES);

async function visit(t, path) {
  const page = await openPage(await newPerson(t), `${server.origin}/${path}`);
  const sockets = new Set();
  page.on("websocket", (socket) => sockets.add(socket.on("close", () => sockets.delete(socket))));
  page.on(
    "console",
    (message) =>
      message.type() === "error" && !message.text().includes("404") && page.errors.push(message.text()),
  );
  return { page, sockets, agent: await addAgent(t, page) };
}

for (const library of ["Radix", "Bootstrap"]) {
  test(`in a ${library} modal, dragging and typing work and it stays open`, async (t) => {
    const { page, agent } = await visit(t, `${library.toLowerCase()}.html`);
    await page.click("#open");
    await page.locator("[role=dialog] apc-layer").waitFor();
    await page.hover("#in");
    assert.equal((await point(page, agent, page.locator("#in"))).id, "n1");
    await badgeOf(page, agent).waitFor();
    await markOf(page, agent).click();
    await page.click("#in");
    assert.equal((await nextFocus(agent)).id, "n1");

    // By role, so that it is also within a screen reader's reach.
    await page.getByRole("button", { name: "Add agent" }).click();
    const field = page.getByRole("textbox").first();
    await field.click();
    await page.keyboard.type("Ada L");
    assert.equal(await field.inputValue(), "Ada L");
    await page.keyboard.press("Escape");
    await field.waitFor({ state: "hidden" });

    await page.click("#close");
    await page.locator("apc-root apc-layer").waitFor();
    await markOf(page, agent).click();
    await page.getByRole("button", { name: "Cancel" }).click();
    assert.deepEqual(page.errors, []);
  });
}

for (const root of ["script", "own"]) {
  const whose = root === "own" ? "the page's own root" : "the script's root";

  test(`with ${whose}, Turbo's visit and Back leave one bar and one socket`, async (t) => {
    const { page, sockets, agent } = await visit(t, `${root}-1.html`);
    await page.evaluate(() => (window.isSameDocument = true));
    async function expectAt(number, target) {
      await until(
        "the view",
        async () => (await agent.call("get_current_view")).view?.screen === `/${root}-${number}.html`,
      );
      await page.locator(target).waitFor();
      await markOf(page, agent).waitFor();
      assert.ok(await point(page, agent, page.locator(target)));
      await until("one socket", () => sockets.size === 1);
      assert.equal(await page.locator("apc-agents").count(), 1);
    }
    await page.getByRole("link", { name: "Next" }).click();
    await expectAt(2, "#in");
    await page.goBack();
    await expectAt(1, "#a");
    assert.deepEqual([await page.evaluate(() => window.isSameDocument), page.errors], [true, []]);
  });

  test(`with ${whose} and a pin in place, React hydrates with no mismatch`, async (t) => {
    const { page, agent } = await visit(t, `hydrate-${root}.html`);
    await point(page, agent, page.locator("#in"));
    await badgeOf(page, agent).waitFor();
    const target = await page.$("#in");
    await page.evaluate("import('/hydrate.js').then((app) => app.hydrate())");
    assert.deepEqual([page.errors, await target.evaluate((node) => node.isConnected)], [[], true]);
    assert.equal((await agent.read()).data, "Inside");
  });
}

test("the bar returns after React has emptied the document to render into it", async (t) => {
  const { page, agent } = await visit(t, "hydrate-script.html");
  await page.evaluate("import('/hydrate.js').then((app) => app.render())");
  await markOf(page, agent).waitFor();
  assert.equal((await point(page, agent, page.locator("#in"))).id, "n1");
});

test("under zone.js, typing, scrolling and a change of the page never enter the app's zone", async (t) => {
  const { page, agent } = await visit(t, "zone.html");
  await point(page, agent, page.locator("#a"));
  const { y } = await until("the badge", () => badgeOf(page, agent).boundingBox());
  await page.evaluate(() => (window.entries = 0));
  await page.locator("body>input").click();
  await page.keyboard.type("abc");
  await page.evaluate(() => {
    document.body.append("More");
    scrollBy(0, 40);
    history.pushState(null, "", "#more");
  });
  await until("the badge to follow", async () => (await badgeOf(page, agent).boundingBox()).y === y - 40);
  await agent.read();
  assert.equal(await page.evaluate(() => window.entries), 0);
});
