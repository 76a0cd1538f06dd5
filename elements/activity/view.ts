import { html, type LitElement, nothing } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { reveal } from "../../src/dom/reveal.js";
import type { PageUndos } from "../../src/page/actions/page-undos.js";
import type { PageSession } from "../../src/page/session.js";
import { completeTarget } from "../../src/protocol/packs.js";
import type { Ref } from "../../src/protocol/target.js";
import { panelStyles } from "../direct-agents/styles.js";
import { BackendWatch } from "../shared/backend-watch.js";
import type { RootContext } from "../shared/context.js";
import type { PanelView } from "../shared/panel.js";
import { listStyles } from "../shared/list-styles.js";
import { ignoreDoubleClicks } from "../shared/double-clicks.js";
import { titlesIn } from "../shared/titles.js";
import { failureText, languageOf, translator } from "../shared/translate.js";
import { textStyles } from "../shared/text-styles.js";
import { toCsv } from "./csv.js";
import { isDenial, renderEntry, timeFormatter } from "./entry.js";
import { Feed, type Row } from "./feed.js";
import { activityStrings } from "./strings.js";
import { activityStyles } from "./styles.js";
import { msLeftOf, UndoOffers } from "./undo-offers.js";

const PAGE = 50;
const FILTERS = {
  all: () => true,
  changes: ({ kind, outcome, begun }: Row) => kind !== "read" && (outcome === "ok" || !!begun),
  denied: isDenial,
};
type Filter = keyof typeof FILTERS;

/** All that `<apc-activity>` shows. It draws one page of entries, however many there are. */
export class ActivityView implements PanelView {
  readonly styles = [textStyles, panelStyles, listStyles, activityStyles];

  #host: LitElement & { grant?: string };
  #t;
  #backends: BackendWatch<Feed>;
  #filter: Filter = "all";
  /** The first row of an older page, which then holds still while new entries come. */
  #anchor?: Row;
  #merged = { from: [] as unknown[], rows: [] as Row[] };
  #undoStore?: unknown;
  #expiry?: ReturnType<typeof setTimeout>;
  #undoing = new Set<Row>();
  /** What came of the person's last request, and the entry that it was about. */
  #notice?: { text: string; row?: Row };

  constructor(host: LitElement & { grant?: string }) {
    this.#host = host;
    this.#t = translator(host, activityStrings);
    this.#backends = new BackendWatch(host, "activity-changed", (link, { controllers }) => {
      const ownUndos = async (): Promise<PageUndos> =>
        (await (await controllers.load()).actions.load()).runs.undos;
      return new Feed(link, new UndoOffers(link, ownUndos, () => host.requestUpdate()));
    });
    ignoreDoubleClicks(host);
    // The tab that holds an undo may have closed with no word, or come back.
    this.#backends.onReturn(() => this.#checkUndos(true));
  }

  render(context: RootContext): unknown {
    const { session } = context;
    const t = this.#t;
    this.#backends.follow(context);
    if (context.root.undos !== this.#undoStore) this.#checkUndos(false);
    this.#undoStore = context.root.undos;
    const rows = this.#rows(session);
    const start = this.#anchor ? Math.max(0, rows.indexOf(this.#anchor)) : 0;
    const isLoading = this.#loadUpTo(rows[start + PAGE]);
    const shown = rows.slice(start, start + PAGE);
    const turnTo = (index: number): void => {
      this.#anchor = index > 0 ? rows[index] : undefined;
      this.#host.requestUpdate();
      const list = this.#host.shadowRoot!.querySelector("ul")!;
      list.scrollTop = 0;
      list.focus();
    };
    const { failure } = this.#backends;
    const error = failure ? failureText(this.#host, failure) : !this.#notice?.row && this.#notice?.text;
    const formatTime = timeFormatter(languageOf(this.#host));
    const titleOf = titlesIn(context);
    this.#renderAtExpiry(shown);
    const entry = (row: Row): unknown =>
      renderEntry(row, {
        t,
        formatTime,
        titleOf,
        notice: this.#notice?.row === row ? this.#notice.text : undefined,
        isUndoing: this.#undoing.has(row),
        undo: () => void this.#undo(row),
        show: (ref) => this.#show(context, row, ref),
      });
    const isOffline = session.links.some(({ status }) => status === "offline");
    const empty = isOffline ? "activityOffline" : this.#filter === "all" ? "noActivity" : "noSuchActivity";
    return html`<div class="ui stack">
      ${this.#toolbar(session, rows.length > 0)}
      ${error ? html`<p class="danger" part="error" role="alert">${error}</p>` : nothing}
      <ul part="list" tabindex="0" aria-label=${t("activityList")} ?hidden=${shown.length === 0}>
        ${repeat(shown, (row) => row, entry)}
      </ul>
      ${shown.length === 0 && !isLoading ? html`<p class="muted" part="hint">${t(empty)}</p>` : nothing}
      <div class="row ends" part="footer" ?hidden=${rows.length <= PAGE}>
        <button
          class="outlined"
          part="button"
          data-repeats
          ?disabled=${start === 0}
          @click=${() => turnTo(start - PAGE)}
        >
          ${t("newerActivity")}
        </button>
        <button
          class="outlined"
          part="button"
          data-repeats
          ?disabled=${!rows[start + PAGE]}
          @click=${() => turnTo(start + PAGE)}
        >
          ${t("olderActivity")}
        </button>
      </div>
    </div>`;
  }

  #checkUndos(afresh: boolean): void {
    for (const feed of this.#backends.data.values()) feed.checkUndos(afresh);
  }

  #renderAtExpiry(shown: Row[]): void {
    clearTimeout(this.#expiry);
    const last = shown.findLast((row) => row.feed.undos.has(row));
    if (last) this.#expiry = setTimeout(() => this.#host.requestUpdate(), msLeftOf(last) + 1);
  }

  #toolbar(session: PageSession, hasRows: boolean): unknown {
    const t = this.#t;
    const choose = ({ target }: Event): void => {
      this.#filter = (target as HTMLSelectElement).value as Filter;
      this.#anchor = undefined;
      this.#host.requestUpdate();
    };
    return html`<div class="row">
      <select class="grow" part="field" aria-label=${t("activityFilter")} @change=${choose}>
        ${(Object.keys(FILTERS) as Filter[]).map((name) => html`<option value=${name}>${t(`show_${name}`)}</option>`)}
      </select>
      <button class="outlined" part="button" ?disabled=${!hasRows} @click=${() => this.#export(session)}>
        ${t("exportActivity")}
      </button>
    </div>`;
  }

  /** The entries that pass the filters, from every backend, newest first. */
  #rows(session: PageSession): Row[] {
    const only = this.#host.grant?.trim();
    const grantIds = only && (session.grant(only)?.agent.grants.map(({ id }) => id) ?? [only]);
    const lists = [...this.#backends.data.values()].map(({ rows }) => rows);
    const from = [this.#filter, String(grantIds), ...lists];
    if (from.length !== this.#merged.from.length || from.some((each, at) => each !== this.#merged.from[at])) {
      const rows = lists
        .flatMap((list) => list ?? [])
        .filter((row) => (!grantIds || grantIds.includes(row.grantId)) && FILTERS[this.#filter](row));
      if (lists.length > 1) rows.sort((a, b) => (a.at < b.at ? 1 : a.at > b.at ? -1 : 0));
      this.#merged = { from, rows };
    }
    return this.#merged.rows;
  }

  /** Fetches from each backend that may have entries newer than `last`. Gives whether any is awaited. */
  #loadUpTo(last: Row | undefined): boolean {
    const feeds = [...this.#backends.data.values()];
    const short = feeds.filter(
      (feed) => feed.hasOlder && feed !== last?.feed && (!last || feed.rows!.at(-1)!.at > last.at),
    );
    if (this.#backends.failure) return false;
    for (const feed of short) {
      void feed
        .loadOlder()
        .catch((error: unknown) => (this.#backends.failure = error))
        .finally(() => this.#host.requestUpdate());
    }
    return short.length > 0 || feeds.some(({ rows }) => !rows);
  }

  async #attempt(work: () => Promise<unknown>, row?: Row): Promise<void> {
    this.#notice = undefined;
    await work().catch((error: unknown) => (this.#notice = { text: failureText(this.#host, error), row }));
    this.#host.requestUpdate();
  }

  async #undo(row: Row): Promise<void> {
    if (this.#undoing.has(row)) return;
    this.#undoing.add(row);
    this.#host.requestUpdate();
    await this.#attempt(async () => {
      await row.feed.undos.run(row).finally(() => this.#undoing.delete(row));
      row.feed.undone.add(row.seq);
      // The button is about to go, and focus must not fall to the page's start.
      this.#host.shadowRoot!.querySelector("ul")!.focus();
    }, row);
  }

  #show(context: RootContext, row: Row, ref: Ref): void {
    const { session, controllers } = context;
    const init = { detail: { kind: ref.kind, id: ref.id }, bubbles: true, composed: true, cancelable: true };
    if (!this.#host.dispatchEvent(new CustomEvent("apc-activity-target", init))) return;
    const { finder, outlines } = controllers.value!;
    const target = completeTarget(ref);
    const spot = finder.find(target, undefined, true);
    this.#notice = spot
      ? undefined
      : { text: this.#t("notOnScreen", { target: titlesIn(context)(target) }), row };
    this.#host.requestUpdate();
    if (!spot) return;
    reveal(spot.element);
    const agent = session.grant(row.grantId)?.agent ?? { id: "", name: null, tint: 0, grants: [] };
    outlines.set("activity", agent, [spot], "flash");
  }

  #export(session: PageSession): Promise<void> {
    return this.#attempt(async () => {
      for (const feed of this.#backends.data.values()) while (feed.hasOlder) await feed.loadOlder();
      const file = new Blob([toCsv(this.#rows(session))], { type: "text/csv;charset=utf-8" });
      const href = URL.createObjectURL(file);
      const download = `agent-activity-${new Date().toISOString().slice(0, 10)}.csv`;
      Object.assign(document.createElement("a"), { href, download }).click();
      // Safari reads the file some time after the click.
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    });
  }
}
