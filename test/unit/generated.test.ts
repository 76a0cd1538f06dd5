import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { cli } from "@custom-elements-manifest/analyzer/cli.js";
import ts from "typescript";
import html from "vscode-html-languageservice";
import { readElements } from "../../src/codegen/manifest.js";
import { REFERENCE, referenceOf } from "../../src/codegen/reference.js";

const STALE = "is stale. Run `npm run generate`, and commit the result.";
const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));
const elements = readElements();
const tags = elements.map(({ tagName }) => tagName);

test("the manifest is what the source gives", async () => {
  const fresh = await cli({ argv: ["analyze", "--quiet"], noWrite: true });
  const isFresh = JSON.stringify(fresh) === JSON.stringify(readJson("custom-elements.json"));
  assert.ok(isFresh, `custom-elements.json ${STALE}`);
});

test("the reference is what the manifest gives", async () => {
  assert.ok(readFileSync(REFERENCE, "utf8") === (await referenceOf(elements)), `${REFERENCE} ${STALE}`);
});

// Apps set skipLibCheck, under which a fault here would silently turn a type into `any`.
test("the framework types compile, so every tag and event is in TypeScript's maps", () => {
  const files = readdirSync("dist/types").flatMap((file) =>
    file.endsWith(".ts") ? `dist/types/${file}` : [],
  );
  assert.equal(files.length, 3);
  const program = ts.createProgram(files, { strict: true, module: ts.ModuleKind.NodeNext, types: [] });
  const faults = files
    .map((file) => program.getSourceFile(file))
    .flatMap((file) => [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)]);
  assert.deepEqual(
    faults.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, " ")),
    [],
  );
});

test("VS Code's HTML service completes tags, attributes and values from the editor data", () => {
  const service = html.getLanguageService({
    useDefaultDataProvider: false,
    customDataProviders: [html.newHTMLDataProvider("apc", readJson("dist/editors/vscode.html-data.json"))],
  });
  function completionsAfter(text) {
    const document = html.TextDocument.create("page.html", "html", 1, text);
    const { items } = service.doComplete(
      document,
      document.positionAt(text.length),
      service.parseHTMLDocument(document),
    );
    return items.map(({ label }) => label);
  }
  assert.deepEqual(
    completionsAfter("<apc-").filter((label) => label.startsWith("apc-")),
    tags,
  );
  assert.ok(completionsAfter("<apc-root ").includes("url-params"));
  assert.ok(completionsAfter("<tr ").includes("data-focus"));
  assert.deepEqual(completionsAfter("<apc-root read="), ["pin", "marked"]);
});

test("the CSS data and the web-types hold the tokens, parts and tags", () => {
  const names = (list) => list.map(({ name }) => name);
  const { properties, pseudoElements } = readJson("dist/editors/vscode.css-data.json");
  assert.ok(names(properties).includes("--apc-accent"));
  assert.ok(names(pseudoElements).includes("::part(badge)"));

  const { contributions } = readJson(readJson("package.json")["web-types"]);
  assert.deepEqual(names(contributions.html.elements), tags);
  assert.deepEqual(names(contributions.css.properties), names(properties));
  const root = contributions.html.elements.find(({ name }) => name === "apc-root");
  assert.ok(names(root.js.events).includes("apc-presence"));
  assert.deepEqual(root.attributes.find(({ name }) => name === "bar").value, { type: "boolean" });
});

test("the published types compile, and show nothing that is marked internal", () => {
  const files = readdirSync("dist", { recursive: true })
    .filter((file) => /^(elements|src\/(page|dom|protocol|transports))\/.*\.d\.ts$/.test(file))
    .map((file) => `dist/${file}`);
  const program = ts.createProgram(files, { strict: true, module: ts.ModuleKind.NodeNext, types: [] });
  const faults = files.flatMap((file) =>
    program
      .getSemanticDiagnostics(program.getSourceFile(file))
      .map(({ messageText }) => `${file}: ${ts.flattenDiagnosticMessageText(messageText, " ")}`),
  );
  assert.deepEqual(faults, []);
  assert.deepEqual(
    files.filter((file) => readFileSync(file, "utf8").includes("@internal")),
    [],
  );
});
