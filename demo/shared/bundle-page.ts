import { mkdir, readdir, readFile, rename, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { bundlingFor, type Framework } from "./bundling.js";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** When the demos, the library or a dependency last changed. A folder's own time tells of a removed file. */
async function lastChange(): Promise<string> {
  const paths = [join(ROOT, "package-lock.json")];
  for (const folder of ["demo", "dist/src", "dist/elements"].map((path) => join(ROOT, path)))
    paths.push(folder, ...(await readdir(folder, { recursive: true })).map((path) => join(folder, path)));
  return String(Math.max(...(await Promise.all(paths.map(async (path) => (await stat(path)).mtimeMs)))));
}

/**
 * Bundles `index.html`, `main.ts` (or `.tsx`) and `styles.css` of demo/NAME/page, unless nothing has changed
 * since the last time. Gives the folder of the result.
 */
export async function bundlePage(name: string, framework?: Framework): Promise<string> {
  const outdir = join(ROOT, "dist/demo", name);
  const stamp = { path: join(outdir, ".stamp"), contents: await lastChange() };
  if ((await readFile(stamp.path, "utf8").catch(() => "")) === stamp.contents) return outdir;

  const page = join(ROOT, "demo", name, "page");
  const { outputFiles } = await build({
    absWorkingDir: page,
    entryPoints: [
      "./main",
      "styles.css",
      ...(await readdir(page)).filter((file) => /^index\.html$|\.(md|txt)$/.test(file)),
    ],
    loader: { ".html": "copy", ".md": "copy", ".txt": "copy" },
    bundle: true,
    splitting: true,
    minify: true,
    sourcemap: true,
    format: "esm",
    outdir,
    write: false,
    ...(framework && (await bundlingFor(framework, page))),
  });
  await mkdir(outdir, { recursive: true });
  for (const { path, contents } of [...outputFiles!, stamp]) {
    // Renamed into place, since another run may be serving this folder.
    const draft = `${outdir}-${process.pid}.draft`;
    await writeFile(draft, contents);
    await rename(draft, path);
  }
  return outdir;
}
