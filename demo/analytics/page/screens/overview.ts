import { monthName, type Region } from "../../../shared/company.js";
import { paramsFrom } from "../../../shared/params.js";
import { figureId, METRICS, monthsOf, QUARTERS, type Figure, type Metric } from "../../figures.js";
import { CHARTED, overviewOf, overviewParams, type Overview } from "../../screens.js";
import { h, pointable } from "../dom.js";
import { METRIC_NAMES, periodName } from "../format.js";
import { barChart, cardHeader, customerTable, heading, menu, regionMenu } from "../parts.js";
import { linkTo, linkWith, type Route, type Screen } from "../route.js";

const listOf = (figure: Figure): string =>
  linkTo("/customers", { figure: figureId(figure), region: figure.region });
const keyOf = (figure: Figure): Record<string, string> =>
  pointable({ kind: "figure", id: figureId(figure) }, figure.region);

function tile(figure: Figure, count: number, change: number): HTMLElement {
  const earlier = QUARTERS[QUARTERS.indexOf(figure.period) - 1];
  const tone = change === 0 ? undefined : change > 0 === (figure.metric === "lost") ? "lost" : "new";
  return h(
    "a",
    { class: "card tile", href: listOf(figure), ...keyOf(figure) },
    h("span", {}, METRIC_NAMES[figure.metric], h("span", { class: "wide" }, " customers")),
    h("strong", {}, count),
    earlier &&
      h(
        "small",
        {},
        h("b", { "data-tone": tone }, `${change < 0 ? "−" : "+"}${Math.abs(change)}`),
        ` on ${periodName(earlier).slice(0, 2)}`,
      ),
  );
}

function monthly(months: Overview["by_month"], { metric, period: quarter, region }: Figure): HTMLElement {
  const tabs = CHARTED.map((name) =>
    h(
      "a",
      { id: `tab-${name}`, href: linkWith("metric", name), "aria-current": name === metric && "true" },
      METRIC_NAMES[name],
    ),
  );
  const bars = months.map(({ period, count }) => {
    const figure = { metric, period, region };
    const tone = monthsOf(quarter).includes(period) ? "active" : "quiet";
    return {
      label: monthName(period),
      value: count,
      tone,
      href: listOf(figure),
      attributes: keyOf(figure),
    };
  });
  return h(
    "section",
    { class: "card", ...pointable({ kind: "chart", id: metric }, region) },
    cardHeader("By month", h("nav", { class: "tabs", "aria-label": "Metric" }, tabs)),
    barChart(bars),
  );
}

function bridge(counts: Overview["bridge"], period: string, region?: Region): HTMLElement {
  const floats: Partial<Record<Metric, object>> = {
    new: { base: counts.opening, text: `+${counts.new}` },
    lost: { base: counts.active, text: `−${counts.lost}` },
  };
  const bars = METRICS.map((metric) => ({
    label: METRIC_NAMES[metric],
    value: counts[metric],
    tone: metric === "opening" ? "quiet" : metric,
    href: listOf({ metric, period, region }),
    attributes: pointable({ kind: "bridge", id: period, part: `step:${metric}` }, region),
    ...floats[metric],
  }));
  return h(
    "section",
    { class: "card", ...pointable({ kind: "bridge", id: period }, region) },
    cardHeader("Customer bridge", h("small", {}, periodName(period))),
    barChart(bars),
  );
}

export function overview({ query }: Route): Screen {
  const params = paramsFrom(overviewParams, query);
  const { period, region } = params;
  const shown = overviewOf(params);
  const quarters = Object.fromEntries(QUARTERS.map((quarter) => [quarter, periodName(quarter)]));
  return {
    name: "overview",
    title: "Overview",
    params,
    content: [
      heading(
        "Overview",
        "Who joined, who left and who may be next.",
        menu("period", "Quarter", quarters, period),
        regionMenu(region),
      ),
      h(
        "div",
        { class: "tiles" },
        shown.tiles.map(({ metric, count, change }) => tile({ metric, period, region }, count, change ?? 0)),
      ),
      h("div", { class: "split" }, monthly(shown.by_month, params), bridge(shown.bridge, period, region)),
      h(
        "section",
        { class: "card" },
        cardHeader(
          "Largest accounts at risk",
          h(
            "a",
            { href: linkTo("/customers", { status: "at_risk", region }) },
            `See all ${shown.at_risk_count}`,
          ),
        ),
        customerTable(shown.largest_at_risk),
      ),
    ],
  };
}
