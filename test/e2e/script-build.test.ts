import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { buildSync } from "esbuild";

test("every chunk of the script-tag build finds all that it imports", () => {
  const entryPoints = readdirSync("dist/cdn")
    .filter((name) => name.endsWith(".js"))
    .map((name) => `dist/cdn/${name}`);
  const options = {
    bundle: true,
    splitting: true,
    format: "esm",
    outdir: "unwritten",
    write: false,
    logLevel: "silent",
  };
  assert.deepEqual(buildSync({ entryPoints, ...options }).errors, []);
});
