import assert from "node:assert/strict";
import { test } from "node:test";
import { startSite } from "../support/browser.js";

const setLang = (page, lang) => page.evaluate((tag) => (document.documentElement.lang = tag), lang);

/** The text of every script that the page has loaded. */
const scriptsOf = (page) =>
  page.evaluate(async () => {
    const urls = performance.getEntriesByType("resource").map(({ name }) => name);
    const scripts = urls.filter((url) => url.endsWith(".js"));
    return (await Promise.all(scripts.map(async (url) => (await fetch(url)).text()))).join();
  });

test("Spanish loads when lang asks for it, and gives way to the author", async (t) => {
  const { page } = await startSite(t);
  assert.doesNotMatch(await scriptsOf(page), /Añadir agente/);
  await page.evaluate(async () =>
    (await import("/apc/apc.js")).registerStrings("es", { create: "Dar de alta" }),
  );

  await setLang(page, "es_MX");
  await page.getByRole("switch", { name: "Decir a tu agente en qué pantalla estás" }).waitFor();
  await page.getByRole("button", { name: "Añadir agente" }).click();
  await page.getByRole("heading", { name: "Añade tu agente de IA" }).waitFor();
  await page.getByRole("button", { name: "Dar de alta" }).waitFor();

  await setLang(page, "fr");
  await page.getByRole("heading", { name: "Add your AI agent" }).waitFor();
  assert.deepEqual(page.errors, []);
});

test("an element follows the nearest lang, inside a shadow root too", async (t) => {
  const body = `<div><template shadowrootmode="open"><p lang="en"><apc-agents></apc-agents></p></template></div>`;
  const { page } = await startSite(t, body);
  await setLang(page, "es");
  await page.getByRole("button", { name: "Add agent" }).waitFor();
  await page.locator("p[lang]").evaluate((holder) => (holder.lang = "ES"));
  await page.getByRole("button", { name: "Añadir agente" }).waitFor();
});
