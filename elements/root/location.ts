import type { LitElement } from "lit";
import { listen } from "../../src/dom/listen.js";
import { watchLocation } from "../../src/dom/location.js";
import { tolerate } from "../../src/dom/tolerate.js";
import { digestsOf, viewOfUrl } from "../../src/page/address.js";
import { keyOf } from "../../src/page/keys.js";
import type { PageLocation, Reporter } from "../../src/page/reporter.js";
import type { PageSession } from "../../src/page/session.js";
import { MAX_SCREEN_LENGTH } from "../../src/protocol/constants.js";
import { isJsonObject } from "../../src/protocol/json.js";
import type { ViewReport } from "../../src/protocol/payloads.js";
import { parseParams, splitFocusAttributes } from "../../src/protocol/target.js";
import type { DeclaredView, RootHost } from "../shared/declarations.js";
import { whileConnected } from "../shared/lifetime.js";

function declare(view: ViewReport, source: DeclaredView): void {
  const { screen, params, selection } = source;
  view.screen = screen?.trim().slice(0, MAX_SCREEN_LENGTH) || view.screen;
  const declareParams = (): void => {
    if (!params) return;
    const written: unknown = typeof params === "string" ? JSON.parse(params) : params;
    view.params = isJsonObject(written) ? {} : parseParams(written);
    // One at a time, so that a mistake costs only its own entry.
    for (const [name, value] of Object.entries(written as object))
      tolerate(
        source,
        () => (view.params = parseParams({ ...view.params, [name]: value })),
        "leaves a param out",
      );
  };
  const declareSelection = (): void => {
    if (!selection) return;
    const { kind, id } = keyOf(
      splitFocusAttributes(
        typeof selection === "string" ? selection : `${selection.kind}:${selection.id ?? ""}`,
      ),
    );
    view.selection = { kind, id: id! };
  };
  tolerate(source, declareParams, "reports no params");
  tolerate(source, declareSelection, "reports no selection");
}

/** Reads where the page is from its URL, the root's settings and each `<apc-view>`. */
export function locationOf(
  root: Pick<RootHost, "urlParams" | "report" | "read" | "groups">,
  sources: Iterable<DeclaredView>,
): PageLocation {
  const views = [...sources].sort((a, b) =>
    a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1,
  );
  const view = viewOfUrl(location.href, root.urlParams?.split(/[\s,]+/));
  for (const source of views) declare(view, source);
  const isOff = root.report?.trim().toLowerCase() === "off" || views.some(({ off }) => off);
  return {
    visible: document.visibilityState !== "hidden",
    view: isOff ? null : view,
    reads: root.read === "marked" ? "marked" : "pin",
    groupKind: root.groups?.kind,
    // An app may change its screen and keep its URL.
    ...digestsOf(location.href, view.screen, view.params),
    href: location.href,
    appUrl: view.app_url,
  };
}

/** Has the page report again whenever its location may have changed. */
export function followLocation(host: LitElement, session: PageSession, reporter: Reporter): void {
  host.addController({ hostUpdated: () => reporter.report() });
  whileConnected(host, (signal) => {
    watchLocation(session.notify, signal);
    listen(window, "visibilitychange storage", () => reporter.report(), signal);
    // Of two windows side by side, the one in use is the person's view.
    listen(window, "focus", () => reporter.report(true), signal, false);
  });
}
