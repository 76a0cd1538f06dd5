// What an app may import. These read the build, so they need `npm run build` first.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { build } from "esbuild";
import { elementsOf, entryPointsOf } from "../support/entry-points.js";

const entryPoints = entryPointsOf(".");
const elements = elementsOf(".");
const defineOf = ({ folder }) => `apc-elements/elements/${folder}/define`;
const importing = (specifiers) => specifiers.map((name) => `await import("${name}");`).join("\n");

/** Runs a module in a new process, and gives what it returns. An error that nothing catches fails it. */
function run(script, { jsdom = false } = {}) {
  const flags = [...(jsdom ? ["--import", "./test/support/in-jsdom.mjs"] : []), "--input-type=module"];
  const input = `process.stdout.write(JSON.stringify(await (async () => {${script}})() ?? null), () => process.exit());`;
  return JSON.parse(execFileSync(process.execPath, flags, { input, encoding: "utf8", stdio: "pipe" }));
}

const leaveOutLazy = {
  name: "leave-out-lazy",
  setup: ({ onResolve }) =>
    onResolve({ filter: /./ }, ({ kind }) => (kind === "dynamic-import" ? { external: true } : undefined)),
};

/** The files whose code is in a bundle of `contents`. `lazy` counts what it may load later as well. */
async function bundledBy(contents, { lazy = false } = {}) {
  const { metafile } = await build({
    stdin: { contents, resolveDir: "." },
    bundle: true,
    format: "esm",
    outdir: "out",
    write: false,
    metafile: true,
    plugins: lazy ? [] : [leaveOutLazy],
    logLevel: "silent",
  });
  return Object.values(metafile.outputs).flatMap(({ inputs }) =>
    Object.keys(inputs).filter((file) => inputs[file].bytesInOutput > 0),
  );
}

test("every entry point imports under Node, and in jsdom", () => {
  for (const known of [
    "",
    "/define",
    "/elements/pin/define",
    "/server/workers",
    "/stores/sqlite",
    "/types/vue",
  ]) {
    assert.ok(entryPoints.includes(`apc-elements${known}`), known);
  }
  const script = `${importing(entryPoints)} return typeof document;`;
  assert.equal(run(script), "undefined");
  assert.equal(run(script, { jsdom: true }), "object");
});

test("the script-tag build, which needs a DOM, runs in jsdom", () => {
  const script = `${importing(["apc-elements/cdn/apc.js"])} return typeof customElements.get("apc-root");`;
  assert.equal(run(script, { jsdom: true }), "function");
});

test("the inner files of transports and stores are not public", async () => {
  const inner = entryPoints.filter((name) => /^apc-elements\/(transports|stores)\/.+\//.test(name));
  assert.deepEqual(inner, [], "Close each with a null in `exports`.");
  for (const path of ["transports/parts/socket", "stores/sqlite/tables", "dist/src/engine/engine.js"]) {
    await assert.rejects(import(`apc-elements/${path}`), { code: "ERR_PACKAGE_PATH_NOT_EXPORTED" });
  }
});

test("only the define files register elements", () => {
  const others = entryPoints.filter((name) => !name.endsWith("/define"));
  const tags = JSON.stringify(elements.map(({ tagName }) => tagName));
  assert.deepEqual(
    run(`${importing(others)} return ${tags}.filter((tag) => customElements.get(tag));`, { jsdom: true }),
    [],
  );
});

test("every element can be made, attached and removed in jsdom, beside an agent with a pin", () => {
  // Loaded first, so that each lazy half is drawn within a turn of the event loop.
  const modules = readdirSync("dist/elements", { recursive: true })
    .filter((file) => file.includes("/") && file.endsWith(".js"))
    .map((file) => `./dist/elements/${file}`);
  const script = `${importing(modules)}
    const { memoryTransport } = await import("apc-elements/transports/memory");
    const turn = () => new Promise((resolve) => setImmediate(resolve));
    document.body.innerHTML = '<apc-root bar><apc-pin data-focus="a:1">One</apc-pin></apc-root>';
    const root = document.querySelector("apc-root");
    root.transport = memoryTransport();
    const { grantId } = await root.createAgent({ name: "Scout" });
    await root.pin(grantId, { kind: "a", id: "1" });
    const drawn = [];
    for (const tag of ${JSON.stringify(elements.map(({ tagName }) => tagName))}) {
      const element = root.appendChild(document.createElement(tag));
      await element.updateComplete;
      await turn();
      await element.updateComplete;
      if (element.hasUpdated) drawn.push(tag);
      element.remove();
    }
    const pinned = root.agents[0].grants[0].pin.target.id;
    root.remove();
    await turn();
    return { drawn, pinned };`;
  const drawn = elements.map(({ tagName }) => tagName);
  assert.deepEqual(run(script, { jsdom: true }), { drawn, pinned: "1" });
});

// Frameworks rely on both. An element gets them by extending ApcBase.
test('every boolean starts as false, and its attribute sets it unless it says "false"', () => {
  const script = `${importing(elements.map(defineOf))}
    return ${JSON.stringify(elements.map(({ tagName }) => tagName))}.flatMap((tag) =>
      [...customElements.get(tag).elementProperties]
        .filter(([, { type, attribute }]) => type === Boolean && attribute !== false)
        .map(([name, { attribute }]) => {
          const element = document.createElement(tag);
          function after(text) {
            element.setAttribute(typeof attribute === "string" ? attribute : name, text);
            return element[name];
          }
          return [tag + "." + name, element[name], ...["", "false", "true"].map(after)];
        }));`;
  const flags = run(script, { jsdom: true });
  assert.ok(flags.length > 0);
  for (const [name, ...values] of flags) assert.deepEqual(values, [false, true, false, true], name);
});

test("a bundler keeps each define file", async () => {
  for (const element of elements) {
    const files = await bundledBy(`import "${defineOf(element)}";`);
    assert.ok(files.includes(`dist/elements/${element.folder}/define.js`), element.tagName);
  }
});

test("a bundler leaves out the elements that a page does not use", async () => {
  const files = await bundledBy(
    `import { focusAttributes } from "apc-elements"; console.log(focusAttributes);`,
  );
  assert.ok(files.includes("dist/src/protocol/target.js"));
  assert.deepEqual(
    files.filter((file) => /^dist\/elements\/.+\/|node_modules/.test(file)),
    [],
  );
});

const ALL_ELEMENTS = `import "apc-elements/define"; export * from "apc-elements";`;

test("a page that imports only elements can never load server code", async () => {
  const files = await bundledBy(ALL_ELEMENTS, { lazy: true });
  assert.ok(files.includes("dist/src/transports/parts/socket.js"));
  const server =
    /^dist\/src\/(server|cli|stores\/(sqlite|redis))|node_modules\/(hono|@modelcontextprotocol)\//;
  assert.deepEqual(
    files.filter((file) => server.test(file)),
    [],
  );
});

// Only a backend that runs in the page, such as WebMCP's, loads them, and on first use.
test("it loads no engine or zod, at first or once it has an agent", async () => {
  const live = ["elements/root/pointing", "elements/agents/list", "src/transports/parts/socket"];
  const files = await bundledBy(
    ALL_ELEMENTS + live.map((file) => `export * from "./dist/${file}.js";`).join(""),
  );
  assert.ok(files.includes("dist/elements/root/define.js"));
  const engine = /^dist\/src\/(engine|stores)\/|node_modules\/zod\//;
  assert.deepEqual(
    files.filter((file) => engine.test(file)),
    [],
  );
});
