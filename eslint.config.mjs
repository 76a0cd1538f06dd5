import js from "@eslint/js";
import lit from "eslint-plugin-lit";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

const LAYERS = [
  "protocol",
  "engine",
  "page",
  "dom",
  "transports",
  "stores",
  "chat",
  "server",
  "dock",
  "conformance",
  "cli",
  "extension",
  "elements",
];
const NODE = ["node:*", "/ws", "libsql"];
const HTTP = ["hono", "hono/*", "@hono/*", "@modelcontextprotocol/*"];
const LIT = ["lit", "lit/*", "@lit/*"];

const WALKED =
  "parent(Node|Element)|childNodes|(first|last)(Element)?Child|(next|previous)(Element)?Sibling|assignedSlot|shadowRoot|" +
  "ownerDocument|getRootNode|localName|(get|has)Attribute|matches|querySelector(All)?|get(BoundingClientRect|ClientRects)";

/** Imports point one way: `files` reach only the layers in `mayImport`, and none of `packages`. */
function layer(files, mayImport, packages = []) {
  const others = LAYERS.filter((name) => !mayImport.includes(name)).join("|");
  // An element's folder may share its name with a layer.
  const src = files[0].startsWith("elements/") ? "src/" : "(src/)?";
  const patterns = [
    { regex: `^(\\.\\./)+${src}(${others})/`, message: `This layer imports only: ${mayImport.join(", ")}.` },
    { regex: "^(\\.\\./)+(src/)?engine/(?!index\\.js$)", message: "Import the engine from its index.js." },
    ...(packages.length > 0
      ? [{ group: packages, message: "This layer must run without that package." }]
      : []),
  ];
  return { files, rules: { "no-restricted-imports": ["error", { patterns }] } };
}

export default defineConfig(
  { ignores: ["**/dist/", ".wireit/"] },
  js.configs.recommended,
  typescript.configs.recommended,
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  { rules: { "@typescript-eslint/no-unused-vars": ["error", { ignoreRestSiblings: true }] } },
  {
    files: ["src/**/*.ts", "elements/**/*.ts", "demo/**/*.ts"],
    rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }] },
  },
  { ...lit.configs["flat/recommended"], files: ["elements/**/*.ts"] },
  {
    files: ["demo/**"],
    rules: {
      "no-restricted-imports": [
        "error",
        {
          patterns: [
            { regex: "^(\\.\\./)+(src|elements|dist)/", message: "A demo uses the public entry points." },
          ],
        },
      ],
    },
  },
  layer(["src/protocol/**"], ["protocol"], [...NODE, ...HTTP, ...LIT]),
  layer(["src/engine/**"], ["protocol", "engine"], [...NODE, ...HTTP, ...LIT]),
  layer(["src/page/**"], ["protocol", "page"], [...NODE, ...HTTP, ...LIT]),
  layer(["src/dom/**"], ["protocol", "dom"], [...NODE, ...HTTP, ...LIT]),
  layer(["src/stores/**"], ["protocol", "engine", "stores"], LIT),
  layer(["src/dock/**"], ["protocol", "engine", "stores", "server", "dock"], LIT),
  layer(["src/chat/**"], ["protocol", "engine", "chat"], [...NODE, ...HTTP, ...LIT]),
  layer(["src/server/**"], ["protocol", "engine", "stores", "chat", "server"], LIT),
  layer(["src/cli/**", "src/conformance/**", "src/codegen/**"], LAYERS),
  layer(["src/transports/**"], ["protocol", "engine", "stores", "page", "transports"], [...NODE, ...HTTP]),
  layer(["src/transports/direct.ts"], ["protocol", "page", "transports"], [...NODE, ...HTTP]),
  layer(["src/extension/**"], ["protocol", "page", "dom", "extension"], [...NODE, ...HTTP]),
  // A content script has no custom elements.
  layer(["src/extension/content/**"], ["protocol", "page", "dom", "extension"], [...NODE, ...HTTP, ...LIT]),
  layer(["elements/**"], ["protocol", "page", "dom", "transports", "elements"], [...NODE, ...HTTP]),
  {
    files: ["src/{engine,server,dock,chat,cli}/**"],
    rules: {
      "no-restricted-syntax": [
        "error",
        { selector: "MemberExpression[property.name=/^_(?!meta$)/]", message: "Use a library's public API." },
      ],
    },
  },
  {
    // What walks the host's page.
    files: ["src/dom/*.ts", "src/dom/{rendering,controls,reading}/*.ts"],
    // These two touch only our own elements.
    ignores: ["src/dom/{layer,placement}.ts"],
    rules: {
      "no-restricted-syntax": [
        "error",
        ...[
          "[object.name=document]",
          `[property.name=/^(${WALKED})$/][object.name!=/^(dom|range|words)$/][object.property.name!=dom][object.callee.name!=/^(unshadowed|documentOf)$/]`,
        ].map((member) => ({
          selector: `MemberExpression${member}`,
          message:
            "A named field or image may hide this member. Reach it through `unshadowed` or `documentOf`.",
        })),
      ],
    },
  },
  {
    files: ["src/protocol/**", "src/engine/**"],
    rules: { "no-restricted-globals": ["error", "window", "document", "process", "Buffer", "fetch"] },
  },
);
