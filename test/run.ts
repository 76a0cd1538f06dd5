// `npm test`: runs suites side by side, a process for each job. Arguments name suites, folders or test files.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, statSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join, relative } from "node:path";
import { exitOnSignals } from "./support/clean-up.js";

/** More than the cores, since a job spends much of its time waiting for a browser or a timer. */
const JOBS = Number(process.env.TEST_JOBS) || Math.min(availableParallelism() + 1, 8);
/** Starting a browser and a server, and loading what drives them, costs more than most files' tests. */
const E2E_FILES_PER_JOB = 5;
const JOB_LIMIT_MS = 15 * 60_000;

const script = (name, ...args) => ({
  name: [name, ...args].join(" "),
  command: ["npm", "run", "--silent", name, "--", ...args],
});
const inNode = (paths, ...entry) => ({
  name: paths.join(" "),
  command: [process.execPath, "--import", "tsx", "--test-reporter=spec", ...entry, ...paths],
});

/** `paths` are test files. */
function jobsFor(paths) {
  const within = (folder) => paths.filter((path) => path.startsWith(folder));
  const [browser, e2e] = [within("test/browser/"), within("test/e2e/")];
  const alone = paths.filter((path) => !browser.includes(path) && !e2e.includes(path));
  const jobs = browser.length > 0 ? [script("test:browser", "--files", ...browser)] : [];
  // Dealt like cards, since neighbours by name tend to be long or short together.
  const batches = Math.ceil(e2e.length / E2E_FILES_PER_JOB);
  for (let batch = 0; batch < batches; batch++) {
    const dealt = e2e.filter((_, index) => index % batches === batch);
    jobs.push(inNode(dealt, "test/support/batch.ts"));
  }
  return [...jobs, ...alone.map((path) => inNode([path]))];
}

function testFilesIn(path) {
  if (!statSync(path).isDirectory()) return path.endsWith(".test.ts") ? [path] : [];
  return readdirSync(path).flatMap((name) => (name === "node_modules" ? [] : testFilesIn(join(path, name))));
}

/** The longest jobs come first, so that short ones keep the cores busy to the end. */
const SUITES = {
  package: jobsFor(testFilesIn("test/package")),
  firefox: [script("test:firefox")],
  browser: [script("test:browser")],
  libraries: [script("test:libraries")],
  lint: [script("lint:types"), script("lint:code"), script("lint:format")],
  e2e: jobsFor(testFilesIn("test/e2e")),
  unit: jobsFor(testFilesIn("test/unit")),
};

function chosenJobs(names) {
  const isSuite = (name) => Object.hasOwn(SUITES, name);
  const paths = names.filter((name) => !isSuite(name));
  const unknown = paths.find((path) => !existsSync(path) || testFilesIn(path).length === 0);
  if (unknown) {
    console.error(`${unknown} is no test file or folder, nor one of: ${Object.keys(SUITES).join(", ")}.`);
    process.exit(2);
  }
  const files = paths.flatMap(testFilesIn).map((path) => relative(".", path));
  return [...names.filter(isSuite).flatMap((name) => SUITES[name]), ...jobsFor(files)];
}

const running = new Set();
/** As Ctrl-C would, which reaches the servers and browsers that the job started. */
const interrupt = (child) => process.kill(-child.pid, "SIGINT");
process.on("exit", () => running.forEach(interrupt));
exitOnSignals();

/** From the summary of Node's runner, or the last progress line of the browser's. */
function countsIn(output) {
  const last = (pattern) => Number([...output.matchAll(pattern)].at(-1)?.[1] ?? 0);
  // A batch counts itself as a test.
  const batch = /^(.) batch \(/m.exec(output)?.[1];
  return {
    passed: last(/ℹ pass (\d+)/g) + last(/test files \| (\d+) passed/g) - Number(batch === "✔"),
    failed:
      last(/ℹ fail (\d+)/g) +
      last(/ℹ cancelled (\d+)/g) +
      last(/ passed, (\d+) failed/g) -
      Number(batch === "✖"),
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
const queue = chosenJobs(names).values();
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
process.exitCode = failures.length > 0 ? 1 : 0;
