import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

const folders = [];
process.on("exit", () =>
  folders.forEach((folder) => rmSync(folder, { recursive: true, force: true, maxRetries: 3 })),
);

export function writeFiles(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}

/** A new folder that holds `files` (path to content), removed when the test file ends. */
export function tempFolder(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "apc-test-"));
  folders.push(folder);
  writeFiles(folder, files);
  return folder;
}
