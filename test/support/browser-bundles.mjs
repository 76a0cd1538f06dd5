// What Web Test Runner serves: each test as one bundle, beside the script-tag build.
import { exec } from "node:child_process";
import { promisify } from "node:util";
import { build } from "esbuild";

const SCRIPT = "/dist/cdn/apc.js";

const leaveOutScript = {
  name: "leave-out-script",
  setup: ({ onResolve }) =>
    onResolve({ filter: /^apc-elements\/cdn\/apc\.js$/ }, () => ({ path: SCRIPT, external: true })),
};

/** A browser takes longer to fetch hundreds of modules, for each test file, than to run its tests. */
async function bundle(path) {
  const { outputFiles } = await build({
    entryPoints: [`.${path}`],
    outfile: `.${path}.js`,
    bundle: true,
    write: false,
    format: "esm",
    target: "es2022",
    conditions: ["production"],
    sourcemap: "inline",
    sourcesContent: false,
    external: ["/__web-dev-server__web-socket.js"],
    plugins: [leaveOutScript],
  });
  return outputFiles[0].text;
}

export function browserBundles() {
  let built;
  return {
    name: "browser-bundles",
    async serve({ path }) {
      // So that no test meets a stale script, and those that need none wait for no build.
      if (path === SCRIPT) await (built ??= promisify(exec)("npm run build"));
      if (path.endsWith(".ts")) return { body: await bundle(path), type: "js" };
    },
  };
}
