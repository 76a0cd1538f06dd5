// Compiles the code in the README and docs/ against the built package. Each block is a module of its own.
//
// - A `ts` block is checked strictly. What it takes from the reader's app goes in a comment just before it,
//   which readers do not see: <!-- declare const users: Map<string, User>; -->
// - A `js` block, or a module script in an `html` block, may use names that it does not declare.
//   `root` is an <apc-root>, so what it asks of that is checked.
// - A `json` block must parse. For a fragment, use another language tag.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import ts from "typescript";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const BLOCK = /(?:^<!--(\s*declare(?:(?!-->)[^])*)-->\s*)?^ *```(\w*).*\n([^]*?)^ *```$/dgm;
const MODULE_SCRIPT = /<script type="module">([^]*?)<\/script>/g;

const AMBIENT = `
declare const root: import("apc-elements").ApcRoot;
declare module "cloudflare:workers" {
  export class DurableObject<Env> {
    ctx: { storage: import("apc-elements/stores/durable-object").DurableStorage };
    env: Env;
  }
}`;

/** Undeclared names, missing annotations and unchecked nulls, which are no faults in JavaScript. */
const ALLOWED_IN_JS = new Set([2304, 2552, 18004, 7006, 7031, 2531, 18047, 18048]);
const UNCHECKED_NULL = /Type '(null|undefined)' is not assignable/;

function blocksOf(page, markdown) {
  return [...markdown.matchAll(BLOCK)].flatMap((match) => {
    const [, given = "", language, code] = match;
    const line = markdown.slice(0, match.indices[3][0]).split("\n").length;
    if (language !== "html") return { page, line, language, code, given };
    return [...code.matchAll(MODULE_SCRIPT)].map(([, script]) => ({
      page,
      line,
      language: "js",
      code: script,
      given,
    }));
  });
}

/** Gives a line for each fault. */
function compile(blocks) {
  const modules = new Map(
    blocks.map((block, index) => [join(ROOT, `docs/example-${index}.${block.language}`), block]),
  );
  const ambient = join(ROOT, "docs/ambient.d.ts");
  const options = {
    strict: true,
    checkJs: true,
    noEmit: true,
    skipLibCheck: true,
    target: ts.ScriptTarget.ES2022,
    module: ts.ModuleKind.NodeNext,
    types: ["node"],
    paths: { "/apc/apc.js": [join(ROOT, "dist/elements/script-tag.d.ts")] },
  };
  const host = ts.createCompilerHost(options);
  const { readFile } = host;
  host.readFile = (file) => {
    const block = modules.get(file);
    if (block) return `${block.code}\n${block.given}\nexport {};`;
    return file === ambient ? AMBIENT : readFile(file);
  };
  const program = ts.createProgram([...modules.keys(), ambient], options, host);
  return ts.getPreEmitDiagnostics(program).flatMap(({ file, start, code, messageText }) => {
    const block = modules.get(file?.fileName);
    const message = ts.flattenDiagnosticMessageText(messageText, " ");
    if (block?.language === "js" && (ALLOWED_IN_JS.has(code) || UNCHECKED_NULL.test(message))) return [];
    const place = block
      ? `${block.page}:${block.line + file.getLineAndCharacterOfPosition(start).line}`
      : file?.fileName;
    return `${place}: TS${code} ${message}`;
  });
}

const pages = [
  "README.md",
  ...readdirSync(join(ROOT, "docs"), { recursive: true }).map((name) => `docs/${name}`),
].filter((page) => page.endsWith(".md") && existsSync(join(ROOT, page)));
const blocks = pages.flatMap((page) => blocksOf(page, readFileSync(join(ROOT, page), "utf8")));

test("the code in the docs compiles, and wrong code would not", () => {
  const wrong = blocksOf(
    "wrong.md",
    '```ts\nimport { missing } from "apc-elements/server";\n```\n\n```js\nroot.noSuchMethod();\n```\n',
  );
  const faults = compile([...blocks.filter(({ language }) => /^[jt]s$/.test(language)), ...wrong]);
  assert.deepEqual(
    faults.filter((fault) => !fault.startsWith("wrong.md")),
    [],
  );
  assert.deepEqual(faults.map((fault) => fault.split(": ")[0]).sort(), ["wrong.md:2", "wrong.md:6"]);
});

test("each link leads to a file and a heading that exist, and the manual lists every page", () => {
  const textOf = (page) => readFileSync(join(ROOT, page), "utf8").replace(BLOCK, "");
  const anchorsOf = (page) =>
    [...textOf(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
      heading
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const linksOf = (page) =>
    [
      ...textOf(page)
        .replace(/`[^`\n]*`/g, "")
        .matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g),
    ].map(([, path, anchor]) => ({
      page,
      file: path ? join(dirname(page), path) : page,
      anchor,
    }));
  const broken = [...pages, "CHANGELOG.md", "CONTRIBUTING.md"]
    .flatMap(linksOf)
    .filter(
      ({ file, anchor }) => !existsSync(join(ROOT, file)) || (anchor && !anchorsOf(file).includes(anchor)),
    );
  assert.deepEqual(broken, []);
  const listed = linksOf("docs/README.md").map(({ file }) => file);
  assert.deepEqual(
    pages.filter((page) => !page.endsWith("README.md") && !listed.includes(page)),
    [],
  );
});

test("the JSON in the docs parses", () => {
  for (const { page, line, code } of blocks.filter(({ language }) => language === "json")) {
    assert.doesNotThrow(() => JSON.parse(code), `${page}:${line}`);
  }
});
