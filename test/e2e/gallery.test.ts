import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import { SECTIONS } from "../../demo/gallery/page/states/index.js";
import { THEMES } from "../../demo/gallery/page/themes/index.js";
import { hostSite, newPerson, openPage, pageOf } from "../support/browser.js";
import { startDemos } from "../support/demos.js";
import { until } from "../support/until.js";

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
const ELEMENTS = JSON.parse(readFileSync("custom-elements.json", "utf8")).modules.flatMap(
  ({ declarations }) => declarations,
);
const documented = (list) => new Set(ELEMENTS.flatMap((each) => each[list] ?? []).map(({ name }) => name));

async function violationsOf(page, options = {}) {
  const found = [];
  await page.evaluate(AXE);
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await page.evaluate(
      (given) => window.axe.run({ ...given, resultTypes: ["violations"] }),
      options,
    );
    for (const { id, nodes } of violations) found.push(`${colorScheme}: ${id} at ${nodes[0].target}`);
  }
  return found;
}

/** Runs in the page. Gives what we draw that no `::part()` rule of the page's can restyle. */
function unreachablePieces(parts) {
  CSS.registerProperty({ name: "--reached", syntax: "*", inherits: false });
  const style = document.head.appendChild(document.createElement("style"));
  style.textContent = parts.map((name) => `::part(${name}) { --reached: 1; --${name}: 1 }`).join("");
  for (const name of parts) CSS.registerProperty({ name: `--${name}`, syntax: "*", inherits: false });

  const faults = [];
  const roots = [document];
  for (const root of roots) {
    for (const element of root.querySelectorAll("*")) {
      if (element.shadowRoot) roots.push(element.shadowRoot);
      if (root === document || !element.checkVisibility({ opacityProperty: true })) continue;
      const look = getComputedStyle(element);
      const lost = [...element.part].filter((name) => !look.getPropertyValue(`--${name}`));
      if (lost.length > 0) faults.push(`${lost} is not documented, or not exported`);

      const isForReaders = element.closest(".spoken");
      const paints =
        element.matches("svg, button, input, select, textarea") ||
        [...element.childNodes].some((node) => node instanceof Text && node.data.trim()) ||
        look.backgroundColor !== "rgba(0, 0, 0, 0)" ||
        look.borderWidth !== "0px";
      // A model's Markdown is styled through the part around it.
      const isProse = element.parentElement?.closest("[part~=agent-message]");
      if (paints && !isForReaders && !isProse && !look.getPropertyValue("--reached")) {
        faults.push(`no part on ${element.cloneNode().outerHTML}`);
      }
    }
  }
  return [...new Set(faults)];
}

test("the gallery", async (t) => {
  const { gallery } = await startDemos(t, "gallery");
  // With no transitions, axe never measures a colour that is on its way.
  const person = await newPerson(t, {
    viewport: { width: 560, height: 760 },
    reducedMotion: "reduce",
    permissions: ["clipboard-read", "clipboard-write"],
  });
  const page = await openPage(person, "about:blank");
  async function show(query) {
    await page.goto(`${gallery}/?${query}`);
    await page.locator("body[data-ready]").waitFor({ state: "attached" });
  }

  await t.test("shows every element", () => {
    const shown = SECTIONS.flatMap(({ tags }) => tags);
    assert.deepEqual(
      ELEMENTS.map(({ tagName }) => tagName).filter((tag) => !shown.includes(tag)),
      [],
    );
  });

  for (const id of SECTIONS.flatMap(({ states }) => Object.keys(states))) {
    await t.test(`${id}: axe finds nothing, and every piece has a part within reach`, async () => {
      await show(`state=${id}`);
      assert.deepEqual(await violationsOf(page), []);
      assert.deepEqual(await page.evaluate(unreachablePieces, [...documented("cssParts")]), []);
      assert.deepEqual(page.errors.splice(0), []);
    });
  }

  await t.test("each theme uses only documented parts and tokens, and keeps its contrast", async () => {
    for (const { id, css } of THEMES.slice(1)) {
      const selectors = css.match(/[^{}]+(?={)/g).flatMap((list) => list.split(","));
      for (const selector of selectors.map((each) => each.trim())) {
        const part = /^::part\(([\w-]+)\)(::\w+)?$/.exec(selector)?.[1];
        assert.ok(selector === ":root" || documented("cssParts").has(part), selector);
      }
      for (const token of css.match(/--[\w-]+/g)) assert.ok(documented("cssProperties").has(token), token);
      await show(`state=bar-menu&theme=${id}`);
      assert.deepEqual(await violationsOf(page), [], id);
    }
  });

  await t.test("the editor restyles a live state, and copies that CSS", async () => {
    await page.goto(gallery);
    await page.locator("iframe[name=bar-empty]").scrollIntoViewIfNeeded();
    const bar = page.frameLocator("iframe[name=bar-empty]").locator("[part=bar]");
    const styleOf = (name) => bar.evaluate((box, key) => getComputedStyle(box)[key], name);
    await bar.waitFor();
    await page.getByLabel("Terminal").check();
    await page.getByLabel("Corners").fill("10");
    await until("the corners", async () => (await styleOf("borderRadius")) === "15px");
    assert.equal(await styleOf("borderStyle"), "dashed");
    await page.getByLabel("Español").check();
    await bar.getByText("Añadir agente").waitFor();
    await page.getByRole("button", { name: "Copy CSS" }).click();
    await page.getByText("Copied.").waitFor();
    assert.match(
      await page.evaluate(() => navigator.clipboard.readText()),
      /::part\(bar\)[^]*--apc-radius: 10px;/,
    );
    assert.deepEqual(await violationsOf(page, { iframes: false }), []);
  });

  const box = page.getByLabel("Your CSS");

  await t.test(
    "a designer's CSS outlasts a theme and a reload, and a control changes only its own value",
    async () => {
      const written = `@import url("data:text/css,");
/* --apc-radius: 1px; was too sharp */
.other { content: "--apc-accent: red"; }
:root {
  --apc-radius: 0.5rem /* as our cards */;
  --apc-accent: rebeccapurple;
  --apc-text: light-dark(rgb(0 0 0 / 50%), Ivory) !important;
  --apc-border: silver;
}
@media (prefers-color-scheme: dark) { :root { --apc-border: gray } }`;
      await box.fill(written);
      await page.getByLabel("Gazette").check();
      await page.reload();
      assert.deepEqual(
        [await box.inputValue(), await page.getByLabel("Gazette").isChecked()],
        [written, true],
      );
      const shown = ["Corners", "Accent, light", "Text, dark", "Lines, light", "Lines, dark"];
      assert.deepEqual(await Promise.all(shown.map((name) => page.getByLabel(name).inputValue())), [
        "8",
        "#663399",
        "#fffff0",
        "#c0c0c0",
        "#808080",
      ]);

      await page.getByLabel("Corners").fill("12");
      for (const name of ["Accent, dark", "Text, light", "Lines, dark", "Surface, light"])
        await page.getByLabel(name).fill("#112233");
      assert.equal(
        await box.inputValue(),
        written
          .replace("0.5rem", "0.75rem")
          .replace("rebeccapurple", "light-dark(rebeccapurple, #112233)")
          .replace("rgb(0 0 0 / 50%)", "#11223380")
          .replace("gray", "#112233")
          .replace(":root {", ":root {\n  --apc-surface: light-dark(#112233, #26201a);"),
      );
    },
  );

  await t.test("what is copied gives a blank page the look of the preview", async () => {
    const blank = await openPage(person, "about:blank");
    const { origin } = await hostSite(t, { "index.html": pageOf("<apc-agents></apc-agents>") });
    const lookOf = (within) =>
      within.locator("[part=bar], [part=add-button]").evaluateAll((all) =>
        all.map((each) => {
          const { color, backgroundColor, font, border, borderRadius, boxShadow, colorScheme } =
            getComputedStyle(each);
          return { color, backgroundColor, font, border, borderRadius, boxShadow, colorScheme };
        }),
      );
    await page.getByLabel("English").check();
    await box.fill(":root { --apc-radius: 0.25rem }");
    await page.locator("iframe[name=bar-empty]").scrollIntoViewIfNeeded();
    const preview = page.frameLocator("iframe[name=bar-empty]");
    await preview.locator("[part=add-button]").waitFor();
    await blank.goto(origin);
    await blank.locator("[part=add-button]").waitFor();
    await page.bringToFront();
    for (const [{ title }, scheme, system] of [
      ...THEMES.map((theme) => [theme, "System", "dark"]),
      [THEMES[0], "Dark", "light"],
      [THEMES[2], "Light", "dark"],
    ]) {
      for (const each of [page, blank]) await each.emulateMedia({ colorScheme: system });
      for (const name of [title, scheme]) await page.getByRole("radio", { name, exact: true }).check();
      await page.getByRole("button", { name: "Copy CSS" }).click();
      await page.getByText("Copied.").waitFor();
      const style = await blank.addStyleTag({
        content: await page.evaluate(() => navigator.clipboard.readText()),
      });
      assert.deepEqual(await lookOf(blank), await lookOf(preview), `${title}, ${scheme}`);
      await style.evaluate((element) => element.remove());
    }
  });

  await t.test(
    "in each theme, a floating bar hides what is under it, and rows hold their content",
    async () => {
      for (const { id } of THEMES.slice(1)) {
        await show(`state=bar-floating&theme=${id}`);
        const grounds = await page
          .locator("[part=bar], [part=add-button]")
          .evaluateAll((all) => all.map((each) => getComputedStyle(each).backgroundColor));
        assert.ok(
          grounds.some((colour) => colour.startsWith("rgb(")),
          id,
        );
        await show(`state=bar-busy&theme=${id}`);
        const spare = await page.locator("[part=bar]").evaluate((bar) => {
          const [whole, last] = [bar, bar.querySelector("[part=add-button]")];
          return whole.getBoundingClientRect().bottom - last.getBoundingClientRect().bottom;
        });
        assert.ok(spare < 24, `${id} leaves ${spare}px under five agents`);
        await show(`state=pets-list&theme=${id}`);
        const rows = await page.locator("apc-pets [part=agent]").all();
        assert.ok(rows.length > 0);
        for (const row of rows) {
          const { room, radius } = await row.evaluate((each) => ({
            room: each.getBoundingClientRect().right - each.lastElementChild.getBoundingClientRect().right,
            radius: parseFloat(getComputedStyle(each).borderRadius),
          }));
          assert.ok(room >= radius / 2, `${id} lets a row's corner cut its text`);
        }
        await show(`state=dock-pairing&theme=${id}`);
        for (const card of await page.locator("[part=agent]").all()) {
          const { rotate, radius } = await card.evaluate((each) => {
            const { rotate, borderRadius } = getComputedStyle(each);
            return { rotate, radius: parseFloat(borderRadius) };
          });
          assert.ok(rotate === "none" && radius <= 32, `${id} turns or cuts off a card`);
        }
      }
    },
  );
});
