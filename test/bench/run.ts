// npm run bench -- [--quick] [--json] [--release DIR] [NAME…]
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { exitOnSignals, withCleanUp } from "../support/clean-up.js";
import { filling } from "./filling.js";
import { firstUse } from "./first-use.js";
import { onTheServer } from "./growth.js";
import { inThePage, inTheWorkspace } from "./growth-in-pages.js";
import { inFront } from "./in-front.js";
import { libraries } from "./libraries.js";
import { listing } from "./listing.js";
import { longTasks } from "./long-tasks.js";
import * as mainThread from "./main-thread.js";
import * as pageCalls from "./page-calls.js";
import { reading } from "./reading.js";
import * as serverCost from "./server-cost.js";
import { tokens, weight } from "./weight.js";

const BENCHMARKS = {
  weight,
  idle: mainThread.idle,
  rerender: mainThread.rerender,
  drag: mainThread.dragFrame,
  scroll: mainThread.scrolling,
  "first-use": firstUse,
  "long-tasks": longTasks,
  latency: serverCost.dropLatency,
  "dock-latency": serverCost.dockLatency,
  throughput: serverCost.throughput,
  "page-call": pageCalls.pageCall,
  reading,
  filling,
  libraries,
  listing,
  mounting: pageCalls.mounting,
  memory: serverCost.agentMemory,
  tokens,
  "in-front": inFront,
  "grow-server": onTheServer,
  "grow-page": inThePage,
  "grow-workspace": inTheWorkspace,
};

const { values: flags, positionals } = parseArgs({
  options: { quick: { type: "boolean" }, json: { type: "boolean" }, release: { type: "string" } },
  allowPositionals: true,
});
const unknown = positionals.find((name) => !Object.hasOwn(BENCHMARKS, name));
if (unknown) {
  console.error(`There is no benchmark ${unknown}. Choose from: ${Object.keys(BENCHMARKS).join(", ")}.`);
  process.exit(1);
}

const rounded = (value) => Number(value.toPrecision(3));
const machine = `${cpus().length} × ${cpus()[0].model}, Node ${process.versions.node}`;
const figures = [];

function report(what, unit, [ours, baseline], against, goal?) {
  const ratio = baseline ? rounded(ours / baseline) : null;
  const figure = {
    what,
    unit,
    ours: rounded(ours),
    baseline: rounded(baseline),
    against,
    ratio,
    goal: goal?.text,
    reached: goal?.holds(ours, baseline),
  };
  figures.push(figure);
  if (flags.json) return;
  const verdict = goal ? `; goal ${goal.text}: ${figure.reached ? "reached" : "MISSED"}` : "";
  console.log(
    `${what}\n  ${figure.ours} against ${figure.baseline} ${unit} (${against})${ratio === null ? "" : `: ${ratio}×`}${verdict}`,
  );
}

exitOnSignals();
if (!flags.json) console.log(`${machine}\n`);
for (const name of positionals.length > 0 ? positionals : Object.keys(BENCHMARKS)) {
  await withCleanUp((scope) => BENCHMARKS[name]({ ...scope, ...flags, report })).catch((error) => {
    console.error(`The ${name} benchmark failed:`, error);
    process.exitCode = 1;
  });
}
if (flags.json) console.log(JSON.stringify({ machine, quick: Boolean(flags.quick), figures }, null, 2));
