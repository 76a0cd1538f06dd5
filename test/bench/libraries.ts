// How much of each component library's form an agent reads and fills.
import { isDeepStrictEqual } from "node:util";
import { FILLS, offerForm } from "../libraries/fills.js";
import { READINGS } from "../libraries/readings.js";
import { libraryPage } from "./filling.js";
import { benchPage, newBrowser, pin } from "./pages.js";

const ALL = { text: "all", holds: (ours, all) => ours === all };
const asSet = (value) => [value].flat().toSorted();

/** In the snapshot's favour: a label and its value count wherever they stand, and a number in any dress. */
function isInSnapshot(snapshot, [key, value]) {
  const label = key.replace(/ \(\w+\)$/, "");
  const isTicked = (name) => new RegExp(`"${name}".*\\[(checked|pressed|disabled)\\]`).test(snapshot);
  const holds = (each) =>
    snapshot.includes(each) || (each.match(/\d+/g)?.every((part) => snapshot.includes(part)) ?? false);
  if (!snapshot.includes(label)) return false;
  if (typeof value === "boolean") return isTicked(label) === value;
  if (typeof value === "string" || Array.isArray(value)) return [value].flat().every(holds);
  return Object.entries(value).every(([name, isOn]) => isTicked(name) === isOn);
}

export async function libraries(run) {
  const browser = await newBrowser(run);
  for (const [name, args] of Object.entries(FILLS)) {
    const { body, prepare } = await libraryPage(name);
    const { page, agent, server } = await benchPage(run, browser, body, { prepare });
    const section = page.locator("section#form");
    await section.evaluate((element) => element.setAttribute("data-focus", "part:form"));
    await pin(page, agent, { kind: "part", id: "form" });
    const [read] = (await agent.read()).data;
    const snapshot = await section.ariaSnapshot();
    const facts = Object.entries(READINGS[name].form[0]).filter(([, value]) => value !== "[withheld]");
    const ours = facts.filter(([key, value]) => isDeepStrictEqual(read[key], value));
    const theirs = facts.filter((fact) => isInSnapshot(snapshot, fact));
    run.report(
      `${name}: facts read`,
      `of ${facts.length}`,
      [ours.length, theirs.length],
      "ariaSnapshot(), at most",
    );

    await offerForm(page);
    await agent.call("call_action", { name: "save", args });
    const [sent = {}] = await page.evaluate(() => app.sent);
    const filled = Object.keys(args).filter((key) => isDeepStrictEqual(asSet(sent[key]), asSet(args[key])));
    run.report(
      `${name}: fields filled`,
      "fields",
      [filled.length, Object.keys(args).length],
      "those given",
      ALL,
    );
    await Promise.all([page.context().close(), server.stop()]);
  }
}
