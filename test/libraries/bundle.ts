import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import vue from "unplugin-vue/esbuild";

const LAYOUT = `body { margin: 96px 16px; max-width: 640px; font-family: sans-serif }
section { margin-block: 24px }
.stack { display: flex; flex-direction: column; gap: 8px }
.line { display: flex; align-items: center; gap: 12px }`;

/** The files of a site that shows the app in `apps/<name>`. `head` goes into its page. */
export async function bundleApp(name, head = "") {
  const { outputFiles } = await build({
    entryPoints: { app: fileURLToPath(new URL(`apps/${name}/main`, import.meta.url)) },
    outdir: "out",
    bundle: true,
    write: false,
    format: "esm",
    jsx: "automatic",
    conditions: ["style", "module"],
    loader: { ".html": "text", ".woff2": "dataurl", ".woff": "empty", ".ttf": "empty", ".eot": "empty" },
    define: { "process.env.NODE_ENV": '"production"' },
    plugins: [vue({ isProduction: true, sourceMap: false })],
    logLevel: "error",
  });
  const textOf = (ending) => outputFiles.find(({ path }) => path.endsWith(ending))?.text ?? "";
  return {
    "index.html": `<!doctype html><html lang="en"><meta charset="utf-8"><title>${name}</title>${head}
<link rel="stylesheet" href="app.css"><script type="module" src="app.js"></script><body><div id="app"></div>`,
    "app.js": textOf(".js"),
    "app.css": textOf(".css") + LAYOUT,
  };
}
