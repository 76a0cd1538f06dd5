// All that the server tells the library: its tools, which of them reads each key, and what a region may see.
import type { App } from "apc-elements/server";
import { findCustomer, REGIONS } from "../shared/company.js";
import { parseFigureId, QUARTERS } from "./figures.js";
import { tools } from "./tools.js";

export const app: App = {
  name: "Quaylight Insights",
  tools,
  screens: {
    overview: "get_dashboard",
    customers: "list_customers",
    // The server never learns what the person typed, so the page shares what it found.
    customer_search: "list_actions",
    customer: ({ selection }) =>
      selection && { tool: "get_customer", args: { id: selection.id, similar: true } },
  },

  kinds: {
    customer: {
      read: ({ id }) => ({ tool: "get_customer", args: { id } }),
      exists: ({ id }) => findCustomer(id) !== undefined,
      parts: { usage: "The seats that this customer used in that month." },
    },
    figure: {
      read: ({ id, params }) => ({ tool: "get_figure", args: { ...parseFigureId(id), ...params } }),
      exists: ({ id }) => parseFigureId(id) !== undefined,
    },
    chart: {
      read: ({ id, params }) => ({ tool: "get_chart", args: { metric: id, ...params } }),
    },
    bridge: {
      read: ({ id, part, params }) => ({
        tool: "get_bridge",
        args: { period: id, ...(part && { step: part.replace("step:", "") }), ...params },
      }),
      exists: ({ id }) => QUARTERS.includes(id ?? ""),
      parts: { step: "One step of the bridge: opening + new - lost = active." },
    },
  },

  scopes: {
    options: Object.entries(REGIONS).map(([id, name]) => ({ id, label: `${name} only` })),
    // A figure over all regions may be pointed at. Its tool then counts only the agent's own.
    sees: ({ kind, id, params }, { scope }) =>
      kind === "customer" ? findCustomer(id)?.region === scope : (params?.region ?? scope) === scope,
    view: (view, { scope }) =>
      (view.params.region ?? scope) === scope ? view : { ...view, screen: "other_region", params: {} },
  },
};
