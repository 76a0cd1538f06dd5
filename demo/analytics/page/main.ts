import "apc-elements/define";
import { ignoreDoubleClicks } from "../../shared/double-clicks.js";
import { titleOf } from "./format.js";
import { mountInspector } from "./inspector/panel.js";
import { currentRoute, definedOf, type Route, type Screen } from "./route.js";
import { customer } from "./screens/customer.js";
import { customers } from "./screens/customers.js";
import { overview } from "./screens/overview.js";
import { revenue } from "./screens/revenue.js";

const root = document.querySelector("apc-root")!;
const main = document.querySelector("main")!;
const view = document.querySelector("apc-view")!;
let shownPath: string | undefined;

function screenFor(route: Route): Screen {
  const [, section, id] = route.path.split("/");
  if (section === "customers") return id ? customer(id) : customers(route);
  return section === "revenue" ? revenue() : overview(route);
}

function draw(): void {
  const route = currentRoute();
  const { name, title, params = {}, selection, content } = screenFor(route);
  const focused = document.activeElement?.id;
  main.replaceChildren(...content);
  document.title = `${title} · Quaylight Insights`;

  Object.assign(view, { screen: name, params: definedOf(params), selection });

  for (const link of document.querySelectorAll<HTMLAnchorElement>(".top nav a")) {
    link.ariaCurrent = name.startsWith(link.dataset.screen!) ? "page" : null;
  }
  if (route.path === shownPath) {
    if (focused) document.getElementById(focused)?.focus();
  } else if (shownPath) {
    main.focus({ preventScroll: true });
    scrollTo(0, 0);
  }
  shownPath = route.path;
}

ignoreDoubleClicks();
addEventListener("hashchange", draw);
draw();
root.titleOf = titleOf;
mountInspector(root);
