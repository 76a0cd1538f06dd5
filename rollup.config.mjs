// Bundles what tsc wrote into the script-tag build, and the dock's page apart from it.
import { rmSync } from "node:fs";
import minifyTemplates from "@lit-labs/rollup-plugin-minify-html-literals";
import { nodeResolve } from "@rollup/plugin-node-resolve";
import terser from "@rollup/plugin-terser";
import { licences } from "./dist/src/codegen/licences.js";

function bundle(entry, dir, output) {
  rmSync(dir, { recursive: true, force: true });
  return {
    input: { apc: entry },
    output: { dir, generatedCode: "es2015", ...output },
    plugins: [
      nodeResolve({ browser: true }),
      minifyTemplates({ include: "dist/elements/**", failOnError: true }),
      terser({ ecma: 2022, module: true, compress: { passes: 2 }, format: { comments: false } }),
      licences,
    ],
  };
}

export default [
  bundle("dist/elements/script-tag.js", "dist/cdn"),
  bundle("dist/elements/dock/page.js", "dist/dock-page", { inlineDynamicImports: true }),
];
