import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import fc from "fast-check";
import { parsePolicy } from "../../src/engine/index.js";
import { readPolicyFile } from "../../src/server/node/policy-file.js";
import { ApcError } from "../../src/protocol/errors.js";
import { tempFolder } from "../support/files.js";

const CLEAN =
  '{\n"unknownTool": "destructive",\n"tools": { "add_task": "write" },\n"rateLimit": { "perToolPerMin": 30 }\n}';
const read = async (content) =>
  parsePolicy(await readPolicyFile(join(tempFolder({ "policy.json": content }), "policy.json")));

test("a policy reads the same however it was saved or typed", async () => {
  const expected = { unknownTool: "destructive", tools: new Map([["add_task", "write"]]), perToolPerMin: 30 };
  const utf16 = Buffer.from(`\ufeff${CLEAN}`, "utf16le");
  const variants = [
    CLEAN,
    `\ufeff${CLEAN}`,
    utf16,
    Buffer.from(utf16).swap16(),
    CLEAN.replaceAll("\n", "\r\n"),
    Buffer.from(`// caf\xe9\n${CLEAN.replace("30 }", "30, /* a minute */ },")}`, "latin1"),
    CLEAN.replace('"write"', '"Write "'),
  ];
  for (const variant of variants) assert.deepEqual(await read(variant), expected);
});

test("anything unclear names its line and cause", async () => {
  const cases = [
    [CLEAN.replace('"write"', '"wirte"'), /line 3: tools.add_task is "wirte"/],
    [CLEAN.replace("rateLimit", "ratelimit"), /line 4: there is no setting "ratelimit"/],
    [CLEAN.replace("30", '"30"'), /line 4: .*no quotes/],
    [CLEAN.replace("30", "0"), /line 4: .*from 1/],
    [CLEAN.replace("add_task", "add-task"), /line 3: "add-task" is no tool's name/],
    [CLEAN.replace('"write"', '"destructive", "add_task": "read"'), /line 3: "add_task" is given twice/],
    [CLEAN.replace('"destructive",', '"destructive"'), /line 3: this is not JSON: comma expected/],
    [CLEAN.replace('"destructive"', "null"), /line 2: unknownTool is null/],
    ['{ "tools": ["add_task"] }', /line 1: tools must be an object/],
    ["", /line 1: this is not JSON/],
    ["[".repeat(100_000), /nests too deeply/],
  ];
  for (const [content, cause] of cases) await assert.rejects(read(content), cause);
  await assert.rejects(readPolicyFile("no-such-policy.json"), /no policy file/);
});

test("a damaged policy is refused with a line, or still means a policy", async () => {
  const damage = fc.tuple(
    fc.nat(CLEAN.length),
    fc.nat(4),
    fc.string({ unit: fc.constantFrom(...'{}[]",:/*\n\\a1“'), maxLength: 3 }),
  );
  await fc.assert(
    fc.asyncProperty(damage, async ([at, cut, insert]) => {
      const result = await read(CLEAN.slice(0, at) + insert + CLEAN.slice(at + cut)).catch((error) => error);
      if (result instanceof Error)
        assert.ok(result instanceof ApcError && /line \d+: /.test(result.message), result);
      else assert.equal(result.unknownTool, "destructive");
    }),
    { seed: 2027, numRuns: 300 },
  );
});
