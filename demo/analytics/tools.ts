// What an agent can ask the server. No tool knows revenue: that exists only in the person's browser.
import type { TargetInit } from "apc-elements/protocol";
import { ApcError, defineTool, type Tool, type ToolCall } from "apc-elements/server";
import * as z from "zod/mini";
import { findCustomer, isRegion, MONTHS, type Customer, type Region } from "../shared/company.js";
import {
  customersBehind,
  figureId,
  LAST_QUARTER,
  MEANINGS,
  METRICS,
  PERIODS,
  QUARTERS,
  type Figure,
} from "./figures.js";
import {
  bridgeOf,
  chartOf,
  customersOf,
  customersParams,
  overviewOf,
  overviewParams,
  region,
  similarTo,
} from "./screens.js";

const JOIN_HINT =
  "The server holds no revenue. If the person gave you a revenue file, join it on customer_id.";

/** The region that a call covers: the one asked for, held within the agent's own. */
function regionFor(asked: Region | undefined, call: ToolCall): Region | undefined {
  if (call.scope === null) return asked;
  if (!isRegion(call.scope) || (asked && asked !== call.scope)) {
    throw new ApcError("permission_denied", `You may see only the region "${call.scope}".`);
  }
  if (!asked) call.trimmed();
  return call.scope;
}

function explain(figure: Figure): object {
  const ids = customersBehind(figure).map(({ id }) => id);
  const { metric, period, region = "all" } = figure;
  return { metric, meaning: MEANINGS[metric], period, region, count: ids.length, customer_ids: ids };
}

/** The region is part of a number's key, so that reading one region's bar never lights up another's. */
const keyOf = (kind: string, id: string, region?: Region): TargetInit => ({
  kind,
  id,
  params: region ? { region } : {},
});

/** As a table shows it. */
const rowOf = ({ usage, ...customer }: Customer): object => ({
  ...customer,
  seats_in_use: Object.values(usage).at(-1),
});

export const tools: Tool[] = [
  defineTool({
    name: "get_dashboard",
    description:
      "What the Overview screen shows for a quarter: its tiles, one metric by month, its bridge and the largest accounts at risk.",
    risk: "read",
    input: overviewParams,
    handlesScope: true,
    lists: { largest_at_risk: "customer" },
    run(args, call) {
      const region = regionFor(args.region, call);
      const shown = overviewOf({ ...args, region });
      return {
        ...args,
        region: region ?? "all",
        ...shown,
        largest_at_risk: shown.largest_at_risk.map(rowOf),
      };
    },
  }),

  defineTool({
    name: "get_chart",
    description: "One metric's count for each month.",
    risk: "read",
    input: z.object({ metric: z.enum(METRICS), region }),
    handlesScope: true,
    targets: ({ metric, region }) => keyOf("chart", metric, region),
    run({ metric, ...args }, call) {
      const region = regionFor(args.region, call);
      return {
        metric,
        meaning: MEANINGS[metric],
        region: region ?? "all",
        by_month: chartOf(metric, region),
      };
    },
  }),

  defineTool({
    name: "get_overview",
    description: "Customer counts for each month and quarter: opening, new, lost and active.",
    risk: "read",
    input: z.object({ region }),
    handlesScope: true,
    run(args, call) {
      const region = regionFor(args.region, call);
      const counts = (periods: string[]): object[] =>
        periods.map((period) => ({ period, ...bridgeOf(period, region) }));
      return { region: region ?? "all", months: counts(MONTHS), quarters: counts(QUARTERS) };
    },
  }),

  defineTool({
    name: "get_figure",
    description: `The ids of the customers behind one bar or headline number. ${JOIN_HINT}`,
    risk: "read",
    input: z.object({ metric: z.enum(METRICS), period: z.enum(PERIODS), region }),
    handlesScope: true,
    targets: (args) => keyOf("figure", figureId(args), args.region),
    lists: { customer_ids: "customer" },
    run: (args, call) => explain({ ...args, region: regionFor(args.region, call) }),
  }),

  defineTool({
    name: "get_bridge",
    description: `How a quarter's opening customers became its active ones. With a step, also the ids behind it. ${JOIN_HINT}`,
    risk: "read",
    input: z.object({
      period: z.prefault(z.enum(QUARTERS), LAST_QUARTER),
      step: z.optional(z.enum(METRICS)),
      region,
    }),
    handlesScope: true,
    targets: ({ period, region }) => keyOf("bridge", period, region),
    lists: { customer_ids: "customer" },
    run({ period, step, ...args }, call) {
      const region = regionFor(args.region, call);
      const behind = step ? explain({ metric: step, period, region }) : { customer_ids: null };
      return { period, region: region ?? "all", bridge: bridgeOf(period, region), ...behind };
    },
  }),

  defineTool({
    name: "list_customers",
    description:
      "Customers, largest first, with their industry, plan, seats and status, and when and why they left. Give ids to look up several at once.",
    risk: "read",
    input: z.extend(customersParams, { ids: z.optional(z.array(z.string()).check(z.maxLength(500))) }),
    handlesScope: true,
    lists: { customers: "customer" },
    run({ ids, ...args }, call) {
      const listed = customersOf({ ...args, region: regionFor(args.region, call) });
      const found = listed.filter(({ id }) => ids?.includes(id) ?? true);
      return { total: found.length, customers: found.map(rowOf) };
    },
  }),

  defineTool({
    name: "get_customer",
    description: "One customer: plan, seats, status, and the seats in use each month.",
    risk: "read",
    input: z.object({
      id: z.string().check(z.regex(/^cus_\d{4}$/)),
      similar: z.optional(z.boolean()).check(z.describe("Adds the accounts that are most like it.")),
    }),
    targets: ({ id }) => ({ kind: "customer", id }),
    async run({ id, similar }, call) {
      const customer = findCustomer(id);
      if (!customer)
        throw new ApcError("not_found", `There is no customer ${id}. Find ids with list_customers.`);
      if (!similar) return customer;
      const others = similarTo(customer);
      const seen = await Promise.all(others.map(({ id }) => call.sees({ kind: "customer", id })));
      if (call.scope !== null) call.trimmed();
      return { ...customer, similar: others.filter((_, index) => seen[index]).map(rowOf) };
    },
  }),
];
