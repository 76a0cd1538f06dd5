import { findCustomer, monthName, REGIONS } from "../../../shared/company.js";
import { similarTo } from "../../screens.js";
import { h, pointable, type Child } from "../dom.js";
import { periodName } from "../format.js";
import { barChart, cardHeader, customerTable, heading, statusChip, usedShare } from "../parts.js";
import { linkTo, type Screen } from "../route.js";

export function customer(id: string): Screen {
  const found = findCustomer(id);
  const back = h("a", { class: "back", href: linkTo("/customers") }, "← Customers");
  if (!found) {
    const title = "No such customer";
    return {
      name: "not_found",
      title,
      content: [back, heading(title, "Check the address, or search the list.")],
    };
  }

  const { name, industry, region, plan, seats, since, lost, usage } = found;
  const facts: [string, Child][] = [
    ["Status", statusChip(found)],
    ["Plan", plan],
    ["Seats", `${seats} (${usedShare(found)}% in use)`],
    ["Region", REGIONS[region]],
    ["Customer since", periodName(since)],
    ["Left", lost && `${periodName(lost.month)}: ${lost.reason.toLowerCase()}`],
  ];
  const bars = Object.entries(usage).map(([month, value]) => ({
    label: monthName(month),
    value,
    tone: month === lost?.month ? "lost" : "active",
    attributes: pointable({ kind: "customer", id, part: `usage:${month}` }),
  }));
  return {
    name: "customer",
    title: name,
    selection: `customer:${id}`,
    content: [
      back,
      heading(name, `${industry} · ${id}`),
      h(
        "dl",
        { class: "card facts", ...pointable({ kind: "customer", id }) },
        facts.map(([term, value]) => value && h("div", {}, h("dt", {}, term), h("dd", {}, value))),
      ),
      h(
        "section",
        { class: "card" },
        cardHeader("Seats in use", h("small", {}, `of ${seats}`)),
        barChart(bars),
      ),
      h("section", { class: "card" }, cardHeader("Similar accounts"), customerTable(similarTo(found))),
    ],
  };
}
