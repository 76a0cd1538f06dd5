// `npm test`: runs suites side by side, a process for each job. Arguments name suites, folders or test files.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join, relative } from "node:path";
import { exitOnSignals } from "./support/clean-up.js";

/** More than the cores, since a job spends much of its time waiting for a browser or a timer. */
const JOBS = Number(process.env.TEST_JOBS) || Math.min(2 * availableParallelism(), 8);
const JOB_LIMIT_MS = 15 * 60_000;

const script = (name, ...args) => ({
  name: [name, ...args].join(" "),
  command: ["npm", "run", "--silent", name, "--", ...args],
});
const testFile = (path) => ({
  name: path,
  command: [process.execPath, "--import", "tsx", "--test-reporter=spec", path],
});

const testFilesIn = (folder) =>
  readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return entry.name === "node_modules" ? [] : testFilesIn(path);
    return path.endsWith(".test.ts") ? [testFile(path)] : [];
  });

/** The longest jobs come first, so that short ones keep the cores busy to the end. */
const SUITES = {
  lint: [script("lint")],
  package: testFilesIn("test/package"),
  firefox: [script("test:firefox")],
  browser: [script("test:browser")],
  libraries: [script("test:libraries")],
  e2e: testFilesIn("test/e2e"),
  unit: testFilesIn("test/unit"),
};

function jobsOf(name) {
  if (Object.hasOwn(SUITES, name)) return SUITES[name];
  if (!existsSync(name)) {
    console.error(`${name} is no test file or folder, nor one of: ${Object.keys(SUITES).join(", ")}.`);
    process.exit(2);
  }
  const path = relative(".", name);
  const isFile = path.endsWith(".ts");
  if (path.startsWith("test/browser"))
    return [script("test:browser", "--files", isFile ? path : `${path}/**/*.test.ts`)];
  return isFile ? [testFile(path)] : testFilesIn(path);
}

const running = new Set();
/** As Ctrl-C would, which reaches the servers and browsers that the job started. */
const interrupt = (child) => process.kill(-child.pid, "SIGINT");
process.on("exit", () => running.forEach(interrupt));
exitOnSignals();

/** From the summary of Node's runner, or the last progress line of the browser's. */
function countsIn(output) {
  const last = (pattern) => Number([...output.matchAll(pattern)].at(-1)?.[1] ?? 0);
  return {
    passed: last(/ℹ pass (\d+)/g) + last(/test files \| (\d+) passed/g),
    failed: last(/ℹ fail (\d+)/g) + last(/ℹ cancelled (\d+)/g) + last(/ passed, (\d+) failed/g),
  };
}

async function run({ name, command: [program, ...args] }) {
  const start = Date.now();
  const child = spawn(program, args, { detached: true, stdio: ["ignore", "pipe", "pipe"] });
  running.add(child.once("exit", () => running.delete(child)));
  let output = "";
  for (const stream of [child.stdout, child.stderr])
    stream.setEncoding("utf8").on("data", (text) => (output += text));
  const limit = setTimeout(() => {
    output += `\nStopped after ${JOB_LIMIT_MS / 60_000} minutes.\n`;
    interrupt(child);
  }, JOB_LIMIT_MS);
  const [code] = await once(child, "close");
  clearTimeout(limit);

  const { passed, failed } = countsIn(output);
  const seconds = ((Date.now() - start) / 1000).toFixed(1);
  console.log(`${code === 0 ? "✔" : "✖"} ${name} (${passed ? `${passed} passed, ` : ""}${seconds} s)`);
  // A job can fail with no failed test, as by a crash or a lint error.
  return { name, output, passed, failed: code === 0 ? 0 : Math.max(failed, 1) };
}

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SUITES);
const queue = names.flatMap(jobsOf).values();
const results = [];
await Promise.all(
  Array.from({ length: JOBS }, async () => {
    for (const job of queue) results.push(await run(job));
  }),
);

const failures = results.filter(({ failed }) => failed > 0);
for (const { name, output } of failures) console.log(`\n━━━ ${name}\n\n${output.trim()}`);
console.log();
for (const { name } of failures) console.log(`✖ ${name}`);
const total = (count) => results.reduce((sum, result) => sum + result[count], 0);
console.log(`${total("passed")} passed, ${total("failed")} failed`);
process.exitCode = failures.length > 0 || results.length === 0 ? 1 : 0;
