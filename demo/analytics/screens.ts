// Each screen once: its params, and what it shows for them. The page draws that and a tool returns it, and
// the same schema reads the address and the tool's arguments. So neither can have a filter that the other lacks.
import * as z from "zod/mini";
import { CUSTOMERS, MONTHS, REGIONS, type Customer, type Region } from "../shared/company.js";
import { keysOf } from "../shared/keys-of.js";
import {
  countOf,
  customersBehind,
  figureId,
  findCustomers,
  LAST_QUARTER,
  METRICS,
  parseFigureId,
  PERIODS,
  QUARTERS,
  STATUSES,
  type Metric,
} from "./figures.js";

export const CHARTED = ["active", "new", "lost"] as const;
const FIGURES = METRICS.flatMap((metric) => PERIODS.map((period) => figureId({ metric, period })));

export const region = z.optional(z.enum(keysOf(REGIONS))).check(z.describe("Leave out for all regions."));
const largestFirst = (a: Customer, b: Customer): number => b.seats - a.seats;

export const bridgeOf = (period: string, region?: Region): Record<Metric, number> =>
  Object.fromEntries(METRICS.map((metric) => [metric, countOf({ metric, period, region })])) as never;

export const chartOf = (metric: Metric, region?: Region): { period: string; count: number }[] =>
  MONTHS.map((period) => ({ period, count: countOf({ metric, period, region }) }));

export const overviewParams = z.object({
  period: z.prefault(z.enum(QUARTERS), LAST_QUARTER),
  metric: z.prefault(z.enum(CHARTED), "new"),
  region,
});

export interface Overview {
  /** `change` is on the quarter before. */
  tiles: { metric: Metric; count: number; change: number | null }[];
  by_month: ReturnType<typeof chartOf>;
  bridge: Record<Metric, number>;
  at_risk_count: number;
  largest_at_risk: Customer[];
}

export function overviewOf({ period, metric, region }: z.output<typeof overviewParams>): Overview {
  const bridge = bridgeOf(period, region);
  const earlier = QUARTERS[QUARTERS.indexOf(period) - 1];
  const atRisk = findCustomers({ region, status: "at_risk" }).sort(largestFirst);
  return {
    tiles: CHARTED.map((metric) => ({
      metric,
      count: bridge[metric],
      change: earlier ? bridge[metric] - countOf({ metric, period: earlier, region }) : null,
    })),
    by_month: chartOf(metric, region),
    bridge,
    at_risk_count: atRisk.length,
    largest_at_risk: atRisk.slice(0, 5),
  };
}

export const customersParams = z.object({
  status: z.optional(z.enum(keysOf(STATUSES))),
  figure: z.optional(z.enum(FIGURES)).check(z.describe("Only the customers that this figure counts.")),
  region,
});

export function customersOf({ figure, ...filter }: z.output<typeof customersParams>): Customer[] {
  const behind = figure && customersBehind(parseFigureId(figure)!);
  return findCustomers(filter)
    .filter((customer) => !behind || behind.includes(customer))
    .sort(largestFirst);
}

export const similarTo = (customer: Customer): Customer[] =>
  CUSTOMERS.filter((other) => other !== customer && other.industry === customer.industry)
    .sort((a, b) => Math.abs(a.seats - customer.seats) - Math.abs(b.seats - customer.seats))
    .slice(0, 4);
