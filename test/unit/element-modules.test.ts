import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { POINTING_PARTS } from "../../elements/root/pointing-parts.js";
import { BAR_PARTS, CONNECT_PARTS } from "../../elements/shared/parts.js";

const sourcesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((file) => file.endsWith(".ts"))
    .map((file) => `${folder}/${file}`);
const sourceOf = (folder) =>
  sourcesIn(folder)
    .map((file) => readFileSync(file, "utf8"))
    .join("\n");
const elements = JSON.parse(readFileSync("custom-elements.json", "utf8")).modules.flatMap(
  (module) => module.declarations,
);
const documented = (list) =>
  new Set(elements.flatMap((element) => element[list] ?? []).map(({ name }) => name));

test("every page module imports under Node", async () => {
  const files = ["elements", "src/page", "src/dom"].flatMap(sourcesIn);
  for (const file of files) await assert.doesNotReject(import(`../../${file}`), file);
});

test("the manifest lists every token and part that the elements use", () => {
  const source = sourceOf("elements");
  const tokens = [...source.matchAll(/var\(\s*(--apc-[\w-]+)/g)].map(([, name]) => name);
  const parts = [...source.matchAll(/\spart="([\w -]+)"/g)].flatMap(([, names]) => names.split(" "));
  assert.deepEqual(
    tokens.filter((name) => !documented("cssProperties").has(name)),
    [],
  );
  assert.deepEqual(
    parts.filter((name) => !documented("cssParts").has(name)),
    [],
  );
});

test("nested elements export all of their parts", () => {
  for (const [tag, exported] of [
    ["apc-direct-agents", CONNECT_PARTS],
    ["apc-agents", BAR_PARTS],
    ["apc-root", POINTING_PARTS],
  ]) {
    const { cssParts } = elements.find(({ tagName }) => tagName === tag);
    assert.deepEqual(
      cssParts.filter(({ name }) => !exported.split(",").includes(name)),
      [],
      tag,
    );
  }
});
