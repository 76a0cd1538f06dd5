// Drives WebKitGTK by WebDriver. It needs a display, which `npm run test:webkit` gives it.
import { spawn } from "node:child_process";
import { setTimeout as pause } from "node:timers/promises";
import { webdriverLauncher } from "@web/test-runner-webdriver";
import { freePort } from "./ports.mjs";

export async function webkitLauncher() {
  const port = await freePort();
  const driver = spawn(process.env.WEBKIT_DRIVER_PATH ?? "WebKitWebDriver", [`--port=${port}`], {
    stdio: "ignore",
  });
  process.on("exit", () => driver.kill());
  while (!(await fetch(`http://127.0.0.1:${port}/status`).catch(() => undefined))) {
    if (driver.exitCode !== null) throw new Error("WebKitWebDriver did not start.");
    await pause(50);
  }
  return webdriverLauncher({
    hostname: "127.0.0.1",
    port,
    capabilities: { browserName: "MiniBrowser", "wdio:enforceWebDriverClassic": true },
  });
}
