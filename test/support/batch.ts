// Runs the test files that it is given in turn, in one process, so that they share a browser and servers.
import { describe, test } from "node:test";
import { pathToFileURL } from "node:url";
// Loaded here, so that what it shares is closed after the last file and not after the first.
import "./browser.js";

test("batch", async () => {
  // A suite for each file keeps the file's hooks to itself.
  for (const path of process.argv.slice(2)) await describe(path, () => import(pathToFileURL(path).href));
});
