import type { Target } from "apc-elements/protocol";
import { findCustomer, isRegion, monthName, REGIONS } from "../../shared/company.js";
import { parseFigureId, QUARTERS, type Figure, type Metric } from "../figures.js";

export const METRIC_NAMES: Record<Metric, string> = {
  opening: "Opening",
  new: "New",
  lost: "Lost",
  active: "Active",
};

export const periodName = (period: string): string =>
  `${QUARTERS.includes(period) ? period.slice(5).toUpperCase() : monthName(period)} ${period.slice(0, 4)}`;

export const figureName = ({ metric, period }: Figure): string =>
  `${METRIC_NAMES[metric]} in ${periodName(period)}`;

/** What the activity and packs call a key. */
export function titleOf({ kind, id, params }: Target): string | undefined {
  if (kind === "customer") return findCustomer(id)?.name;
  const figure = parseFigureId(id);
  const names: Record<string, string | undefined> = {
    figure: figure && figureName(figure),
    bridge: QUARTERS.includes(id ?? "") ? `Bridge of ${periodName(id!)}` : undefined,
    chart: `${METRIC_NAMES[id as Metric]} by month`,
  };
  return names[kind] && names[kind] + (isRegion(params?.region) ? `, ${REGIONS[params.region]}` : "");
}

export const dollars = (amount: number): string => `$${amount.toLocaleString("en-US")}`;
