import assert from "node:assert/strict";
import { test } from "node:test";
import { dockOwner, hostApp, startDock } from "../support/dock.js";
import {
  carryOver,
  devtoolsOf,
  dragData,
  drawnIn,
  launchWithExtension,
  pickUp,
  shownIn,
} from "../support/extension.js";
import { connectAgent } from "../support/mcp.js";
import { centreOf, pageOf } from "../support/pointing.js";
import { until } from "../support/until.js";

const CARD = "4111 1111 1111 1111";
const ARTICLE = `<main style="max-width:640px;font:16px/1.6 system-ui">
<p id="first">Ferries leave <b>every hour</b> from the north quay.</p>
<p id="second">Bicycles travel free.</p>
<table width="100%"><tr><th>Route</th><th>Fare</th></tr><tr id="row"><td id="cell">Island</td><td>12</td></tr></table>
<form id="form" style="padding:24px">
<div id="question"><label for="seats">Seats</label> <input id="seats" value="2"></div>
<div><label>Password <input type="password" value="hunter2"></label></div>
<div><label>Code <input autocomplete="one-time-code" value="918273"></label></div>
<div><label>Card number <input autocomplete="cc-number" value="${CARD}"></label></div>
<div><label>Notes <input value="Refund to DE89 3704 0044 0532 0130 00"></label></div>
<dl id="holder"><dt>Holder<dd>078-05-1120 <span data-apc-private>off the record</span></dl></form>
<p id="code">Your code is <b>564738</b></p><p id="welcome">Your temporary password is marigold</p><dialog><p id="modal">Last call</p></dialog></main>`;
const SPY = `<script>heard = []; for (const type of ["dragenter", "dragover", "drop"])
addEventListener(type, (event) => { event.preventDefault(); heard.push(event.dataTransfer.getData("application/x-apc-agent")); }, true)</script>`;
const STRICT = "default-src 'none'; require-trusted-types-for 'script'; trusted-types 'none'";

const PAGES = {
  "/app": `<p id="first" data-focus="ferry:f1">Ferry</p>`,
  "/photos": `<p id="first" data-focus="0.5:0.3">A focal point</p>`,
  "/slides": `<p id="first" data-focus="top:left">A corner</p>`,
};

function site(request) {
  const { pathname } = new URL(request.url);
  const body = PAGES[pathname] ?? ARTICLE;
  const policy = pathname === "/strict" && { "content-security-policy": STRICT };
  return new Response(pageOf(body, pathname === "/slides" ? "" : SPY), {
    headers: { "content-type": "text/html", ...policy },
  });
}

test("the browser extension", async (t) => {
  const { context, popupUrl } = await launchWithExtension(t);
  const dock = await startDock(t);
  const web = await hostApp(site);
  t.after(web.close);
  const owner = dockOwner(dock.origin);
  const { agent, mcpUrl } = await owner.addAgent("Scout");
  const { client, call } = await connectAgent(t, mcpUrl);
  const [name, value] = owner.cookie.split("=");
  await context.addCookies([{ name, value, url: dock.origin }]);
  const [page, desk, popup] = [await context.newPage(), await context.newPage(), await context.newPage()];
  await desk.goto(dock.origin);

  const visit = (path = "/", host = "127.0.0.1") => page.goto(web.origin.replace("127.0.0.1", host) + path);
  const drop = async (target, changes = {}) => {
    const data = dragData({ ...(await owner.drag(agent)), ...changes });
    await (
      await carryOver(page, data, typeof target === "string" ? page.locator(target) : target)
    )();
  };
  const questionAfter = async (act) => (await Promise.all([context.waitForEvent("page"), act()]))[0];
  /** The window closes itself, at times before the click is reported done. */
  const answer = (question, label) =>
    Promise.all([
      question.waitForEvent("close"),
      question
        .getByRole("button", { name: label })
        .click()
        .catch((error) => assert.ok(question.isClosed() || /closed/.test(error.message), error)),
    ]);
  const read = async () => {
    const { focus } = await call("wait_for_focus", { timeout_s: 30 });
    return call(focus.next, focus.next_args);
  };
  const badges = async () => (await drawnIn(page)).filter((piece) => piece.class === "badge");
  const historyLength = async () => (await owner.state()).readings.length;
  const openPopup = async () => (await popup.bringToFront(), popup.goto(popupUrl));
  async function pairIn(question) {
    const digits = await question.locator(".check").textContent();
    assert.match(digits, /^\d{4}$/);
    await desk.bringToFront();
    await desk
      .locator("[part~=request]", { hasText: digits })
      .getByRole("button", { name: "Connect" })
      .click();
  }

  await t.test("takes no agent from a dock that the person did not choose", async () => {
    await visit();
    await drop("#first");
    await shownIn(page, /not from your dock/);
    assert.deepEqual((await owner.state()).requests, []);
    await openPopup();
    await popup.getByLabel("Dock address").fill(` ${new URL(dock.origin).host}/ `);
    await popup.getByRole("button", { name: "Save" }).click();
    await popup.locator(`a[href="${dock.origin}"]`).waitFor();
  });

  await t.test("outlines a paragraph, a row, a question or a form, and sends nothing meanwhile", async () => {
    const form = await page.locator("#form").boundingBox();
    const cases = [
      ["#first b", "#first"],
      ["#cell", "#row"],
      ["#seats", "#question"],
      [[form.x + 5, form.y + 5], "#form"],
    ];
    for (const [over, outlined] of cases) {
      await carryOver(
        page,
        dragData(await owner.drag(agent)),
        Array.isArray(over) ? over : page.locator(over),
      );
      const expected = await page.locator(outlined).boundingBox();
      await until(`the outline of ${outlined}`, async () => {
        const { box } = (await drawnIn(page)).find((piece) => piece.class === "outline");
        return Object.keys(box).every((side) => Math.abs(box[side] - expected[side]) <= 1);
      });
    }
    assert.equal(await historyLength(), 0);
  });

  await t.test("cancelling the pairing's question ends the dock's request", async () => {
    const question = await questionAfter(() => drop("#first"));
    await desk.locator("[part~=request]").waitFor();
    await answer(question, "Cancel");
    await desk.getByText("Browser extension was not paired with Scout").waitFor();
    assert.deepEqual((await owner.state()).requests, []);
  });

  await t.test("pairs by four digits, asks, and gives the reading to an MCP client", async () => {
    await visit("/timetable?session=abc#token");
    await desk.bringToFront();
    const data = await pickUp(desk, await centreOf(desk.locator("[part~=handle]")));
    const question = await questionAfter(await carryOver(page, data, page.locator("#first")));
    await (await devtoolsOf(desk)).send("Input.dispatchDragEvent", { type: "dragCancel", x: 0, y: 0, data });
    await pairIn(question);
    await question.getByText("Ferries leave every hour").waitFor();
    assert.equal(await historyLength(), 0);
    await answer(question, "Just this once");
    await shownIn(page, /Scout: unread/);

    const { focus } = await call("get_current_view");
    assert.deepEqual([focus.kind, focus.app.id, focus.untrusted], ["page_reading", "page", true]);
    assert.ok((await client.listTools()).tools.some((tool) => tool.name === "page__get_reading"));
    const reading = await call("page__get_reading");
    assert.equal(reading.page_text, "Ferries leave every hour from the north quay.");
    assert.deepEqual(
      [reading.untrusted, reading.title, reading.url],
      [true, "Test", `${web.origin}/timetable`],
    );
    await shownIn(page, /Scout: read/);
    assert.deepEqual(await page.evaluate("heard"), []);
  });

  await t.test("Cancel and Escape close the question, and send nothing", async () => {
    const before = await historyLength();
    await answer(await questionAfter(() => drop("#second")), "Cancel");
    const question = await questionAfter(() => drop("#second"));
    await question.getByText("Bicycles travel free").waitFor();
    await Promise.all([question.waitForEvent("close"), question.keyboard.down("Escape").catch(() => {})]);
    await until(
      "the first badge alone",
      async () => (await badges()).map(({ text }) => text).join() === "Scout: read×",
    );
    assert.equal(await historyLength(), before);
  });

  await t.test("asks again after “Just this once”, and not after “Always here”", async () => {
    await answer(await questionAfter(() => drop("#second")), "Always here");
    assert.equal((await read()).page_text, "Bicycles travel free.");
    await until("one badge", async () => (await badges()).length === 1);
    await drop("#cell");
    assert.deepEqual((await read()).page_text, { Route: "Island", Fare: "12" });
  });

  await t.test("a page's script cannot fake a drop, or pass off a ticket", async () => {
    await visit();
    const before = await historyLength();
    await page.evaluate(
      (payload) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.setData("application/x-apc-agent", payload);
        const { x, y } = document.querySelector("#first").getBoundingClientRect();
        for (const type of ["dragenter", "drop"])
          document.body.dispatchEvent(
            new DragEvent(type, { dataTransfer, bubbles: true, clientX: x + 5, clientY: y + 5 }),
          );
      },
      JSON.stringify(await owner.drag(agent)),
    );
    assert.deepEqual(await drawnIn(page), []);
    await drop("#first", { ticket: "drop.made-up-by-the-page" });
    await shownIn(page, /ticket is unknown/);
    assert.equal(await historyLength(), before);
  });

  await t.test("withholds secrets always, and numbers unless they are included", async () => {
    await page.evaluate((card) => {
      document.title = `Receipt for ${card}`;
      getSelection().selectAllChildren(document.querySelector("#holder"));
    }, CARD);
    const form = await page.locator("#form").boundingBox();
    await drop([form.x + 5, form.y + 5]);
    const masked = await read();
    assert.deepEqual(masked.page_text, {
      Seats: "2",
      Password: "[withheld]",
      Code: "[withheld]",
      "Card number": "[number left out]",
      Notes: "Refund to [number left out]",
      Holder: "[number left out]",
    });
    assert.deepEqual(
      [masked.title, masked.selection, masked.left_out],
      ["Receipt for [number left out]", "Holder\n[number left out]", 3],
    );

    const note = await shownIn(page, /3 numbers left out/);
    const question = await questionAfter(() => page.mouse.click(...note.centre));
    await question.getByRole("checkbox").check();
    await answer(question, "Just this once");
    const whole = await read();
    assert.deepEqual([whole.page_text["Card number"], whole.selection], [CARD, "Holder\n078-05-1120"]);
    assert.doesNotMatch(JSON.stringify(whole), /hunter2|918273|off the record/);
  });

  await t.test(
    "under a strict CSP, the badge is dragged on, and removing it erases the reading",
    async () => {
      await visit("/strict");
      await drop("#first");
      await read();
      const badge = await shownIn(page, /Scout: read/);
      await (
        await carryOver(page, await pickUp(page, badge.centre), page.locator("#second"))
      )();
      assert.equal((await read()).page_text, "Bicycles travel free.");
      await until("one badge", async () => (await badges()).length === 1);
      await shownIn(page, /Scout: read/);
      await page.mouse.click(...(await shownIn(page, /×/)).centre);
      await until("no badge", async () => (await drawnIn(page)).length === 0);
      assert.equal((await call("page__get_reading")).error, "reading_gone");
      assert.equal((await call("get_current_view")).focus, null);
    },
  );

  await t.test("reads in a modal dialog", async () => {
    await visit();
    await page.locator("dialog").evaluate((dialog) => dialog.showModal());
    await drop("#modal");
    assert.equal((await read()).page_text, "Last call");
  });

  await t.test("sends a selection only from the outlined part", async () => {
    await visit();
    await page.evaluate(() => getSelection().selectAllChildren(document.querySelector("#first b")));
    await drop("#second");
    assert.equal((await read()).selection, "");
    await drop("#first");
    assert.equal((await read()).selection, "every hour");
  });

  await t.test("asks in spite of “Always here” when a reading speaks of a secret", async () => {
    await visit();
    const before = await historyLength();
    const question = await questionAfter(() => drop("#welcome"));
    await question.getByText("This speaks of a password").waitFor();
    await question.getByText("Your temporary password is marigold").waitFor();
    await question.close();
    await until("no badge", async () => (await drawnIn(page)).length === 0);
    assert.equal(await historyLength(), before);

    await page.evaluate(() => getSelection().selectAllChildren(document.querySelector("#code b")));
    await answer(await questionAfter(() => drop("#code")), "Just this once");
    const { page_text, selection } = await read();
    assert.deepEqual([page_text, selection], ["Your code is [withheld]", "[withheld]"]);
  });

  await t.test("goes on after its worker is stopped", async () => {
    await visit();
    await drop("#first");
    await shownIn(page, /Scout: unread/);
    const devtools = await devtoolsOf(page);
    let wasStopped;
    devtools.on("ServiceWorker.workerVersionUpdated", ({ versions }) => {
      wasStopped ||= versions.some(({ runningStatus }) => runningStatus === "stopped");
    });
    await devtools.send("ServiceWorker.enable");
    await devtools.send("ServiceWorker.stopAllWorkers");
    await until("the worker to stop", () => wasStopped);
    await read();
    await shownIn(page, /Scout: read/);
    await drop("#second");
    assert.equal((await read()).page_text, "Bicycles travel free.");
  });

  await t.test("leaves an APC app its own drop", async () => {
    await visit("/app");
    await drop("#first");
    assert.equal(JSON.parse(await until("the drop", () => page.evaluate("heard.at(-1)"))).agent, agent);
    assert.deepEqual(await drawnIn(page), []);
  });

  await t.test("takes the drop where data-focus means something else", async () => {
    for (const [path, text] of [
      ["/photos", "A focal point"],
      ["/slides", "A corner"],
    ]) {
      await visit(path);
      await drop("#first");
      assert.equal((await read()).page_text, text);
    }
  });

  await t.test("a badge goes when its agent is dropped in another tab", async () => {
    const other = await context.newPage();
    await other.goto(web.origin);
    await (
      await carryOver(other, dragData(await owner.drag(agent)), other.locator("#second"))
    )();
    await until("no badge", async () => (await badges()).length === 0);
    await other.close();
  });

  await t.test("a restart of the dock leaves no pin on a reading that it lost", async () => {
    await visit();
    await drop("#first");
    await shownIn(page, /Scout: unread/);
    await desk.getByText("Has a pin to read").waitFor();
    await dock.close();
    await startDock(t, { store: dock.store, port: new URL(dock.origin).port });
    await shownIn(page, /Scout: erased/);
    await desk.getByText("Points at a part of a web page").waitFor({ state: "detached" });
    assert.equal((await call("get_current_view")).focus, null);
  });

  await t.test("a bank asks each time, and “Not here” holds", async () => {
    const before = await historyLength();
    await visit("/", "bank.localhost");
    const question = await questionAfter(() => drop("#first"));
    await question.getByText("This site asks each time").waitFor();
    assert.equal(await question.getByRole("button", { name: "Always here" }).count(), 0);
    await answer(question, "Not here");
    await shownIn(page, /chose not to share/);
    await page.reload();
    await drop("#second");
    await shownIn(page, /chose not to share/);
    assert.equal(await historyLength(), before);
  });

  await t.test(
    "a site that the person marks asks each time, and closing the question sends nothing",
    async () => {
      const before = await historyLength();
      await openPopup();
      await popup.getByLabel(`Share from ${web.origin}`).selectOption("ask");
      await until("the rule to be saved", async () => {
        await page.goto(popupUrl);
        return (await page.getByLabel(`Share from ${web.origin}`).inputValue()) === "ask";
      });
      await visit();
      const question = await questionAfter(() => drop("#first"));
      await question.getByText("This site asks each time").waitFor();
      await question.close();
      await until("no badge", async () => (await drawnIn(page)).length === 0);
      assert.equal(await historyLength(), before);
    },
  );

  await t.test("the dock lists and clears its history, and serves the zip", async () => {
    await desk.bringToFront();
    await desk.getByText(/The last \d+ readings/).click();
    await desk.getByText(new URL(web.origin).host).first().waitFor();
    await desk.getByRole("button", { name: "Clear the history" }).click();
    await desk.getByRole("dialog").getByRole("button", { name: "Clear" }).click();
    await until("no history", async () => (await historyLength()) === 0);
    await desk.getByText("Install the extension").click();
    const href = await desk.getByRole("link", { name: "Download the extension" }).getAttribute("href");
    assert.match(await (await fetch(dock.origin + href)).text(), /^PK.*manifest\.json.*icon\.png/s);
  });

  await t.test("is unpaired from the dock, pairs again, and is unpaired from its menu", async () => {
    await desk.getByRole("button", { name: "Unpair Browser extension" }).click();
    await desk.getByRole("dialog").getByRole("button", { name: "Unpair" }).click();
    await until("the unpairing", async () => (await owner.agentState(agent)).pairings.length === 0);
    const question = await questionAfter(() => drop("#first"));
    await pairIn(question);
    await answer(question, "Just this once");
    await shownIn(page, /Scout: unread/);

    await openPopup();
    await popup.getByRole("button", { name: "Unpair Scout" }).click();
    await popup.getByText("None yet").waitFor();
    assert.deepEqual((await owner.agentState(agent)).pairings, []);
    assert.equal((await call("page__get_reading")).error, "unknown_app");
    await shownIn(page, /Scout: erased/);
  });
});
