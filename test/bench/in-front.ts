// What `apc serve URL` adds to fetching a page.
import assert from "node:assert/strict";
import { request } from "undici";
import { standInFront } from "../support/command.js";
import { pageOf } from "../support/pointing.js";
import { medians, timeMs } from "./measure.js";
import { table } from "./pages.js";
import { startServer } from "./servers.js";

const NAVIGATION = { "sec-fetch-dest": "document", "sec-fetch-mode": "navigate" };
const fetchPage = async (origin) => (await request(origin, { headers: NAVIGATION })).body.text();

export async function inFront(run) {
  for (const rows of [200, 2_000, 20_000]) {
    const page = pageOf(table(rows, 8), "");
    const app = await startServer(run, "apc", { page });
    const front = await standInFront(run, app.origin);
    assert.match(await fetchPage(front), /data-pointing="any"/);
    const samplers = [front, app.origin].map((origin) => () => timeMs(() => fetchPage(origin)));
    const what = `A page of ${Math.round(page.length / 1000).toLocaleString("en")} kB through apc serve URL`;
    run.report(what, "ms", await medians(run.quick ? 11 : 41, samplers), "straight from the app");
  }
}
