import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

const ROOT = fileURLToPath(new URL("../../", import.meta.url));

/** A page's script with its imports. `supported` is esbuild's: the syntax that may stay as it is. So are `conditions`. */
export function bundle(contents, supported = {}, conditions = []) {
  const stdin = { contents, loader: "jsx", resolveDir: ROOT };
  const options = {
    stdin,
    supported,
    conditions,
    bundle: true,
    format: "esm",
    jsx: "automatic",
    write: false,
  };
  return buildSync(options).outputFiles[0].text;
}

export const packageFile = (path) => readFileSync(`${ROOT}node_modules/${path}`, "utf8");
