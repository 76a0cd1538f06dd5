// Bundles what tsc wrote into the script-tag build, and the dock's page apart from it.
import { rmSync } from "node:fs";
import minifyTemplates from "@lit-labs/rollup-plugin-minify-html-literals";
import { nodeResolve } from "@rollup/plugin-node-resolve";
import terser from "@rollup/plugin-terser";
import { licences } from "./dist/src/codegen/licences.js";

/** The script's files. Each holds these modules and all that they import, but for what an earlier one holds. */
const FEATURES = {
  // Not in the entry: the others would import `apc.js` by its bare name, and `apc.js?v=2` would run twice.
  core: ["dist/elements/define-early.js", "dist/elements/root/mount.js"],
  // The small things that several features use.
  shared: [
    "dist/elements/shared/panel-icons.js",
    "dist/elements/shared/double-clicks.js",
    "dist/elements/shared/mark.js",
    "dist/elements/shared/text-styles.js",
    "dist/src/dom/roots.js",
    "dist/src/protocol/actions.js",
    "dist/src/protocol/constants.js",
    "dist/src/protocol/control.js",
    "dist/src/protocol/dock-pages.js",
    "dist/src/protocol/group-by.js",
    "dist/src/protocol/undos.js",
    "lit/directives/repeat.js",
  ],
  pointing: [
    "dist/elements/root/pointing.js",
    "dist/elements/agents/list.js",
    "dist/src/dom/rendering/media.js",
    "dist/src/dom/reveal.js",
    "dist/src/transports/parts/socket.js",
  ],
  "bar-moving": ["dist/elements/root/bar-moving.js"],
  keyboard: ["dist/src/dom/stepping.js"],
  modals: ["dist/src/dom/modals.js"],
  popovers: ["dist/elements/shared/open-popover.js"],
  connect: ["dist/elements/direct-agents/panel.js"],
  menu: ["dist/elements/agents/menu.js"],
  editing: ["dist/elements/root/pin-editor.js", "dist/elements/root/highlights.js"],
  unnamed: ["dist/elements/root/unnamed.js"],
  pictures: ["dist/src/dom/pictures/index.js"],
  callouts: ["dist/elements/root/callout.js"],
  actions: ["dist/elements/action/page-actions.js"],
  filling: ["dist/src/dom/filling/index.js"],
  permissions: ["dist/elements/permissions/view.js", "dist/elements/activity/view.js"],
  pets: ["dist/elements/pet/view.js", "dist/elements/pets/view.js"],
  "chat-bubble": ["dist/elements/chat/bubble.js"],
  chat: ["dist/elements/chat/panel.js"],
  dock: ["dist/elements/root/docking/docking.js"],
  webmcp: ["dist/elements/root/webmcp.js"],
  engine: ["dist/src/transports/parts/webmcp/host.js"],
  es: ["dist/elements/locales/es/index.js"],
};

function bundle(entry, dir, output) {
  rmSync(dir, { recursive: true, force: true });
  return {
    input: { apc: entry },
    output: { dir, generatedCode: "es2015", hashCharacters: "hex", ...output },
    plugins: [
      nodeResolve({ browser: true }),
      minifyTemplates({ include: "dist/elements/**", failOnError: true }),
      terser({ ecma: 2022, module: true, compress: { passes: 3 }, format: { comments: false } }),
      licences,
    ],
  };
}

export default [
  bundle("dist/elements/script-tag.js", "dist/cdn", { manualChunks: FEATURES }),
  bundle("dist/elements/dock/page.js", "dist/dock-page", { inlineDynamicImports: true }),
];
