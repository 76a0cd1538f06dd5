// The script in documents that are strict, odd or replaced.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  addAgent,
  badgeOf,
  centreOf,
  hostSite,
  markOf,
  newPerson,
  nextFocus,
  openPage,
  pageOf,
  PHONE,
  point,
  SCRIPT,
  TABLE,
  touchDrag,
} from "../support/browser.js";
import { until } from "../support/until.js";

const HARBOUR = { Customer: "Harbour Freightways", Seats: "25" };
const POLICY =
  "default-src 'none'; script-src 'self'; connect-src 'self'; require-trusted-types-for 'script'; trusted-types lit-html";
const TALL = `<div style="height:3000px"></div>`;

const PAGES = {
  "in quirks mode": `${SCRIPT}<body style="margin:96px">${TABLE}${TALL}`,
  "whose base is another path": pageOf(TABLE, `<base href="/elsewhere/">${SCRIPT}`),
  "that loads the script twice": pageOf(TABLE, SCRIPT + SCRIPT.replace(".js", ".js?v=2")),
  "whose storage is blocked": pageOf(
    TABLE,
    `<script>for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, { get() { throw new DOMException("Denied", "SecurityError"); } })</script>${SCRIPT}`,
  ),
  "whose body scrolls in place of the root": pageOf(
    TABLE + TALL,
    `<style>html{overflow:hidden;height:100%}body{height:60%;overflow:auto}</style>${SCRIPT}`,
  ),
  "that hides what it does not know": pageOf(
    TABLE,
    `<style>html>:not(body),:not(:defined){display:none}[popover]{visibility:hidden}</style>${SCRIPT}`,
  ),
};

const FILES = {
  ...Object.fromEntries(Object.values(PAGES).map((page, index) => [`page-${index}.html`, page])),
  "index.html": pageOf(`${TABLE}${TALL}`),
  "strict.html": `<!doctype html><meta http-equiv="Content-Security-Policy" content="${POLICY}">${SCRIPT}<br><br><br><br>${TABLE}<dialog><button>Close</button></dialog>`,
  "late.html": pageOf(
    `<div id="app"><apc-agents></apc-agents><apc-rule selector="b" kind="order"></apc-rule><b id="o7">Tea</b></div>`,
  ),
  "declared.html": pageOf(
    `<apc-rule selector="b" kind="order"></apc-rule><p style="margin-top:90px"><b id="o7">Tea</b></p><canvas width="200" height="80"></canvas>`,
  ),
  "shell.html": pageOf(
    `<apc-root server="/none"><iframe src="/index.html" style="margin:200px 0 0 500px;width:600px;height:380px"></iframe></apc-root>`,
  ),
};

const server = await hostSite({ after }, FILES);

async function visit(t, path = "", context = undefined) {
  const page = await openPage(context ?? (await newPerson(t)), `${server.origin}/${path}`);
  return { page, agent: await addAgent(t, page) };
}

for (const [index, name] of Object.keys(PAGES).entries()) {
  test(`a page ${name} has one bar, takes a pin and is read`, async (t) => {
    const { page, agent } = await visit(t, `page-${index}.html`);
    await point(page, agent, page.locator("#a"));
    const row = await page.locator("#a").boundingBox();
    const [x, y] = await centreOf(badgeOf(page, agent));
    assert.ok(
      Math.hypot(x - row.x - row.width, y - row.y - row.height / 2) <= 1.5,
      `the badge is at ${x}, ${y}`,
    );
    assert.deepEqual((await agent.read()).data, HARBOUR);
    assert.deepEqual([await page.locator("apc-agents").count(), page.errors], [1, []]);
  });
}

test("a strict policy with Trusted Types sees no violation", async (t) => {
  const context = await newPerson(t);
  await context.addInitScript(() => {
    window.violations = [];
    addEventListener(
      "securitypolicyviolation",
      (event) => violations.push(`${event.violatedDirective} ${event.sample}`),
      true,
    );
  });
  const { page, agent } = await visit(t, "strict.html", context);
  await point(page, agent, page.locator("#a"));
  await agent.read();
  await agent.call("point_at", { kind: "customer", id: "cus_2", note: "This one" });
  await page.getByRole("note").waitFor();
  await page.locator("dialog").evaluate((dialog) => dialog.showModal());
  await page.getByRole("button", { name: "Add agent" }).click();
  await page.getByRole("button", { name: "Create agent" }).click();
  await page.getByRole("button", { name: "Copy" }).first().waitFor();
  assert.deepEqual([await page.evaluate(() => violations), page.errors], [[], []]);
});

test("a root that arrives after its children takes them in", async (t) => {
  const { page, agent } = await visit(t, "late.html");
  await page.evaluate(() => document.body.append(document.createElement("apc-root")));
  await until("the script's root to leave", async () => (await page.locator("apc-root").count()) === 1);
  await markOf(page, agent).waitFor();
  assert.equal((await point(page, agent, page.locator("#o7"))).id, "o7");
});

test("an app in a frame of a page that has a root of its own keeps to its frame", async (t) => {
  const page = await openPage(await newPerson(t), `${server.origin}/shell.html`);
  const frame = page.frames()[1];
  const agent = await addAgent(t, frame);
  await markOf(frame, agent).click();
  await frame.click("#a");
  assert.equal((await nextFocus(agent)).id, "cus_1");
  await badgeOf(frame, agent).waitFor();
});

test("the bar returns after document.write has replaced the page", async (t) => {
  const { page, agent } = await visit(t);
  await page.evaluate(
    (markup) => (document.open(), document.write(markup), document.close()),
    pageOf(TABLE, ""),
  );
  await page.locator("apc-root").waitFor({ state: "attached" });
  await markOf(page, agent).click();
  await page.click("#b");
  assert.equal((await nextFocus(agent)).id, "cus_2");
});

test("nothing of ours is printed", async (t) => {
  const { page, agent } = await visit(t);
  await page.evaluate(() =>
    document.body.insertAdjacentHTML("afterbegin", `<apc-pin data-focus="note:n1">Call</apc-pin>`),
  );
  await point(page, agent, page.locator("apc-pin"));
  await badgeOf(page, agent).waitFor();
  await page.emulateMedia({ media: "print" });
  assert.equal(await page.locator("[data-apc-mark]:visible").count(), 0);
});

test("a finger still scrolls the page, also while a mark waits for its target", async (t) => {
  const { page, agent } = await visit(t, "", await newPerson(t, PHONE));
  await markOf(page, agent).tap();
  await touchDrag(page, [200, 600], [200, 300]);
  await page.waitForFunction(() => scrollY > 100);
  await page.getByRole("button", { name: "Cancel" }).waitFor();
  assert.equal((await agent.call("get_current_view")).focus, null);
});

test("a thousand mounts leave no node and no listener behind", async (t) => {
  const { page } = await visit(t, "index.html");
  const devtools = await page.context().newCDPSession(page);
  await page.evaluate(() => {
    const pinned = {
      drop: "d".repeat(16),
      target: { kind: "note", id: "n1", part: null, params: null },
      appWide: true,
    };
    const agent = document.querySelector("apc-root").agents[0];
    const state = {
      appName: "",
      scopes: [],
      viewShared: true,
      agents: [{ ...agent, grants: [{ ...agent.grants[0], pin: pinned }] }],
    };
    function connect(listener) {
      queueMicrotask(() => (listener.status("online"), listener.message({ type: "state", state })));
      return { wake() {}, send() {}, close() {} };
    }
    // It keeps the script's own root away.
    document.body.append(Object.assign(document.createElement("apc-root"), { transport: [] }));
    window.cycle = async (count) => {
      const holder = document.body.appendChild(document.createElement("div"));
      while (count-- > 0) {
        holder.innerHTML = `<apc-root><apc-agents></apc-agents><apc-view screen="a"></apc-view>
          <apc-rule selector="b" kind="b"></apc-rule><apc-pin data-focus="note:n1">Note</apc-pin></apc-root>`;
        holder.firstChild.transport = { name: "fixed", connect };
        const { shadowRoot } = holder.querySelector("apc-pin");
        const drawn = new Promise((resolve) =>
          new MutationObserver(() => shadowRoot.querySelector("[data-apc-badge]") && resolve()).observe(
            shadowRoot,
            { childList: true, subtree: true },
          ),
        );
        await drawn;
      }
      holder.remove();
    };
  });
  async function countsAfter(count) {
    await page.evaluate((count) => cycle(count), count);
    await page.evaluate(
      () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))),
    );
    await devtools.send("HeapProfiler.collectGarbage");
    return devtools.send("Memory.getDOMCounters");
  }
  const first = await countsAfter(5);
  let last = await countsAfter(1000);
  // The browser's caches may hold on to the latest one or two.
  const isFlat = () =>
    last.nodes <= first.nodes + 300 && last.jsEventListeners <= first.jsEventListeners + 100;
  await until("flat counts", async () => isFlat() || void (last = await countsAfter(0))).catch(() =>
    assert.deepEqual(last, first),
  );
});

test("the built script finds by key, and badges, what a rule or a region names", async (t) => {
  const { page, agent } = await visit(t, "declared.html");
  const root = page.locator("apc-root");
  const pin = (target) =>
    root.evaluate((root, [id, target]) => root.pin(id, target), [agent.grantId, target]);
  await root.evaluate((root) =>
    root.addRegions({
      element: document.querySelector("canvas"),
      hitTest: () => ({ kind: "month", id: "may" }),
      rect: ({ id }) => (id === "may" ? { x: 20, y: 10, width: 60, height: 60 } : null),
    }),
  );
  await pin({ kind: "month", id: "may" });
  await badgeOf(page, agent).waitFor();
  await pin({ kind: "order", id: "o7" });
  assert.equal((await agent.read()).data, "Tea");
  assert.deepEqual(page.errors, []);
});
