import { paramsFrom } from "../../../shared/params.js";
import { parseFigureId, STATUSES } from "../../figures.js";
import { customersOf, customersParams } from "../../screens.js";
import { h } from "../dom.js";
import { figureName } from "../format.js";
import { customerTable, heading, menu, regionMenu } from "../parts.js";
import { linkWith, type Route, type Screen } from "../route.js";

export function customers({ query }: Route): Screen {
  const params = paramsFrom(customersParams, query);
  const figure = parseFigureId(params.figure);
  const listed = customersOf(params);

  const count = h("span", { role: "status" });
  const results = h("div");
  // What the person types is no key, so it stays out of the address and the view. Agents get what it finds.
  const searching = h("apc-view", { screen: "customer_search", params: "{}" });
  const shared = h("apc-context", {
    name: "found_customers",
    description: "What the person's search shows.",
  });
  const search = h("input", {
    type: "search",
    placeholder: "Search by name or id",
    "aria-label": "Search",
    input: draw,
  });

  function draw(): void {
    const words = search.value.trim().toLowerCase();
    const found = listed.filter(({ name, id }) => `${name} ${id}`.toLowerCase().includes(words));
    count.textContent = `${found.length} ${found.length === 1 ? "account" : "accounts"}, largest first.`;
    shared.value = found.map(({ id, name }) => ({ id, name }));
    results.replaceChildren(customerTable(found), ...(words ? [searching, shared] : []));
  }
  draw();

  const clear =
    figure &&
    h(
      "a",
      { class: "chip", href: linkWith("figure", undefined), title: "Remove this filter" },
      `${figureName(figure)} ×`,
    );
  return {
    name: "customers",
    title: "Customers",
    params,
    content: [
      heading(
        "Customers",
        count,
        menu("status", "Status", { "": "Any status", ...STATUSES }, params.status),
        regionMenu(params.region),
      ),
      h("section", { class: "card" }, h("header", {}, search, clear), results),
    ],
  };
}
