// The pieces that several screens share.
import { REGIONS, type Customer, type Region } from "../../shared/company.js";
import { h, pointable, type Child } from "./dom.js";
import { periodName } from "./format.js";
import { linkTo, linkWith } from "./route.js";

export const heading = (title: string, subtitle: Child, ...controls: Child[]): HTMLElement =>
  h(
    "div",
    { class: "heading" },
    h("div", {}, h("h1", {}, title), h("p", {}, subtitle)),
    h("div", { class: "controls" }, controls),
  );

export const cardHeader = (title: string, aside?: Child): HTMLElement =>
  h("header", {}, h("h2", {}, title), aside);

/** A menu that sets one parameter of the address. */
export function menu(name: string, label: string, options: Record<string, string>, chosen = ""): HTMLElement {
  const change = (event: Event): void =>
    location.assign(linkWith(name, (event.target as HTMLSelectElement).value));
  return h(
    "select",
    { id: `menu-${name}`, "aria-label": label, change },
    Object.entries(options).map(([value, text]) => new Option(text, value, false, value === chosen)),
  );
}

export const regionMenu = (region?: Region): HTMLElement =>
  menu("region", "Region", { "": "All regions", ...REGIONS }, region);

export const statusChip = ({ status }: Customer): HTMLElement =>
  h("span", { class: "chip", "data-status": status }, status);

export interface Bar {
  label: string;
  value: number;
  text?: string;
  /** Where a floating bar starts. */
  base?: number;
  tone?: string;
  href?: string;
  attributes: Record<string, string>;
}

/** The whole column is pointable, so a short bar is as easy to hit as a tall one. */
export function barChart(bars: Bar[]): HTMLElement {
  const top = Math.max(1, ...bars.map(({ value, base = 0 }) => base + value));
  return h(
    "div",
    { class: "chart" },
    bars.map(({ label, value, text, base = 0, tone, href, attributes }) =>
      h(
        href ? "a" : "div",
        {
          class: "column",
          href,
          "data-tone": tone,
          style: `--size:${value / top};--base:${base / top}`,
          ...attributes,
        },
        h("span", { class: "label" }, label),
        h("span", { class: "plot" }, h("b", {}, text ?? value), h("i")),
      ),
    ),
  );
}

export const usedShare = ({ usage, seats }: Customer): number =>
  Math.round((100 * Object.values(usage).at(-1)!) / seats);

export function customerTable(customers: Customer[]): HTMLElement {
  const wide = { class: "wide" };
  const rows = customers.map((customer) =>
    h(
      "tr",
      pointable({ kind: "customer", id: customer.id }),
      h("th", { scope: "row" }, h("a", { href: linkTo(`/customers/${customer.id}`) }, customer.name)),
      h("td", wide, REGIONS[customer.region]),
      h("td", wide, customer.plan),
      h("td", { class: "number" }, customer.seats),
      h(
        "td",
        wide,
        h("i", { class: "meter", style: `--size:${usedShare(customer)}%` }),
        `${usedShare(customer)}%`,
      ),
      h("td", wide, periodName(customer.since)),
      h("td", {}, statusChip(customer)),
    ),
  );
  const names = h(
    "tr",
    {},
    h("th", {}, "Customer"),
    h("th", wide, "Region"),
    h("th", wide, "Plan"),
    h("th", { class: "number" }, "Seats"),
    h("th", wide, "In use"),
    h("th", wide, "Since"),
    h("th", {}, "Status"),
  );
  if (rows.length === 0) return h("p", { class: "empty" }, "No customer matches. Try a wider filter.");
  return h("table", {}, h("thead", {}, names), h("tbody", {}, rows));
}
