import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { SHIPPED } from "../../elements/shared/translate.js";

/** Every `export const …Strings` under elements/. */
const sets = [];
for (const file of readdirSync("elements", { recursive: true }).filter((name) => name.endsWith(".ts"))) {
  const source = readFileSync(`elements/${file}`, "utf8");
  for (const [, name] of source.matchAll(/^export const (\w+Strings) = {/gm)) {
    sets.push([name, (await import(`../../elements/${file}`))[name]]);
  }
}

const gapsOf = (message) => [...new Set(JSON.stringify(message).match(/{\w+}/g))].sort();

/** The modules whose failures a person is shown, and not only an agent or an operator. */
const REFUSERS = [
  "src/page/lazy.ts",
  "src/page/link.ts",
  "src/transports/direct.ts",
  "src/engine/agents/agents.ts",
  "src/engine/pins/changes.ts",
  "src/protocol/pins.ts",
  "src/engine/agents/owner.ts",
  "src/engine/pages/open-pages.ts",
  "src/engine/storage/records.ts",
];

test("a key means one thing wherever it is used", () => {
  const seen = new Map();
  for (const [name, english] of sets) {
    for (const [key, message] of Object.entries(english)) {
      assert.deepEqual(seen.get(key) ?? message, message, `${name}.${key} is another set's key too`);
      seen.set(key, message);
    }
  }
  assert.ok(seen.has("addAgent") && seen.has("firstPrompt"));
});

for (const [lang, locale] of SHIPPED) {
  test(`${lang} has every string, with the same gaps and with plural forms`, async () => {
    const translated = (await locale.load()).default;
    for (const [name, english] of sets) {
      for (const [key, message] of Object.entries(english)) {
        assert.ok(translated[key], `${lang} lacks ${name}.${key}`);
        assert.deepEqual(gapsOf(translated[key]), gapsOf(message), `the gaps of ${key}`);
        if (message.other) assert.ok(translated[key].other, `${key} needs plural forms`);
      }
    }
  });

  test(`${lang} has a sentence for each failure that a person can meet`, async () => {
    const translated = (await locale.load()).default;
    const source = REFUSERS.map((file) => readFileSync(file, "utf8")).join();
    const codes = [...source.matchAll(/(?:ApcError\(\s*|error: )"(\w+)"/g)].map(([, code]) => code);
    assert.ok(codes.includes("out_of_scope") && codes.includes("signed_out"));
    assert.deepEqual(
      codes.filter((code) => !translated[`error_${code}`]),
      [],
    );
  });
}
