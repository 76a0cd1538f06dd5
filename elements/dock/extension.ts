// How to install the browser extension, and what it has sent.
import { html, nothing, type TemplateResult } from "lit";
import { READER_ZIP_PATH, type ReadingEntry } from "../../src/protocol/reader.js";
import { languageOf } from "../shared/translate.js";
import type { DockController } from "./controller.js";

const PLACE = "readings";

function history(dock: DockController): unknown {
  const { readings = [] } = dock.state;
  if (readings.length === 0) return nothing;
  const language = languageOf(dock.host);
  const clock = new Intl.DateTimeFormat(language, { dateStyle: "medium", timeStyle: "short" });
  const size = new Intl.NumberFormat(language, { style: "unit", unit: "kilobyte", maximumFractionDigits: 1 });
  const row = ({ site, at, bytes }: ReadingEntry): TemplateResult =>
    html`<li class="call" part="call">
      <time class="muted" part="hint" datetime=${at}>${clock.format(new Date(at))}</time>
      <span part="text" dir="ltr">${site}</span>
      <span class="muted" part="hint">${size.format(bytes / 1000)}</span>
    </li>`;
  const clear = (): void =>
    dock.ask({
      title: dock.t("dockClearReadings"),
      text: dock.t("dockClearReadingsText"),
      action: dock.t("dockClear"),
      place: PLACE,
      run: () => dock.hub.send("clear-readings", {}).then(() => dock.focus(".extension summary")),
    });
  return html`<details part="details">
    <summary part="summary">${dock.t("dockReadings", { count: readings.length })}</summary>
    <ul>
      ${readings.map(row)}
    </ul>
    <button class="outlined" part="button" @click=${clear}>${dock.t("dockClearReadings")}</button>
  </details>`;
}

export function extensionCard(dock: DockController): TemplateResult {
  const { t, state } = dock;
  const steps = [
    html`<a part="link" href=${READER_ZIP_PATH} download>${t("dockInstallDownload")}</a>`,
    t("dockInstallOpen"),
    t("dockInstallLoad"),
    t("dockInstallAddress", { address: state.hub }),
    t("dockInstallDrop"),
  ];
  return html`<section class="card extension stack" part="extension" aria-labelledby="extension">
    <h2 id="extension" part="heading">${t("dockExtension")}</h2>
    <p class="muted" part="hint">${t("dockExtensionHint")}</p>
    <details part="details">
      <summary part="summary">${t("dockInstall")}</summary>
      <ol>
        ${steps.map((step) => html`<li part="text">${step}</li>`)}
      </ol>
    </details>
    ${history(dock)}
  </section>`;
}
