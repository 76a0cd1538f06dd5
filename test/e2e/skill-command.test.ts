import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { runCommand } from "../support/command.js";
import { tempFolder } from "../support/files.js";

test("skill prints or installs the guide, and overwrites nothing", async (t) => {
  const name = 'Ledger: "beta"';
  const { stdout } = await runCommand(t, ["skill", "--name", name]);
  const [, description] = /^---\nname: apc\ndescription: (.+)\n---\n[^]*wait_for_focus/.exec(stdout);
  assert.ok(JSON.parse(description).includes(name));
  const folder = tempFolder();
  await runCommand(t, ["skill", "--name", name, "--to", folder]);
  assert.match((await runCommand(t, ["skill", "--to", folder])).stderr, /^apc: .*exists.*\n$/);
  assert.equal(readFileSync(join(folder, "apc/SKILL.md"), "utf8"), stdout);
});
