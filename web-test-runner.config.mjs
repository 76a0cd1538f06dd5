import { execFileSync } from "node:child_process";
import { chromeLauncher } from "@web/test-runner-chrome";
import { sendKeysPlugin, sendMousePlugin } from "@web/test-runner-commands/plugins";
import { browserBundles } from "./test/support/browser-bundles.mjs";
import { freePort } from "./test/support/ports.mjs";

const programAt = (setting, name) =>
  process.env[setting] ?? execFileSync("which", [name], { encoding: "utf8" }).trim();

/** Opening a page takes long on a busy machine. */
async function createPage({ context }) {
  const page = await context.newPage();
  page.setDefaultNavigationTimeout(120_000);
  return page;
}

const LAUNCHERS = {
  chromium: () =>
    chromeLauncher({
      createPage,
      launchOptions: {
        executablePath: programAt("CHROME_PATH", "chromium"),
        args: process.getuid?.() === 0 ? ["--no-sandbox"] : [],
      },
    }),
  firefox() {
    const executablePath = programAt("FIREFOX_PATH", "firefox-esr");
    const launcher = chromeLauncher({
      createPage,
      launchOptions: { browser: "firefox", executablePath, timeout: 120_000 },
    });
    return Object.assign(launcher, { name: "Firefox" });
  },
  webkit: async () => (await import("./test/support/webkit.mjs")).webkitLauncher(),
};

const name = process.env.TEST_BROWSER ?? "chromium";
if (!LAUNCHERS[name]) throw new Error(`TEST_BROWSER must be one of ${Object.keys(LAUNCHERS).join(", ")}.`);

export default {
  files: "test/browser/**/*.test.ts",
  // By default, two runs that start together both choose 8000.
  port: await freePort(),
  // Real input and animation frames reach only the tab in front.
  concurrency: 1,
  browsers: [await LAUNCHERS[name]()],
  browserStartTimeout: 120_000,
  testsStartTimeout: 120_000,
  testsFinishTimeout: 600_000,
  testFramework: { config: { timeout: 60_000 } },
  plugins: [browserBundles(), sendKeysPlugin(), sendMousePlugin()],
};
