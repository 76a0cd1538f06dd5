// An owner's open pages, as one lease that the nodes holding their connections keep renewing.
// Its times are lease times.
import { PAGE_GRACE_MS } from "../../protocol/constants.js";
import { ApcError } from "../../protocol/errors.js";
import type { PageReport } from "../../protocol/messages.js";
import type { ViewReport } from "../../protocol/payloads.js";
import { liesAhead } from "../clock.js";
import type { Core } from "../core.js";
import { leaseTime, readRecord, updateRecord } from "../storage/records.js";
import { returningPageIds, storeConnectedPages } from "./returning-pages.js";

export const PAGE_RENEWAL_MS = 20_000;
/** How long the pages of a node that died still count as open. */
const PAGE_LEASE_MS = 45_000;
/** How long the last view is kept once every page has closed. */
const STALE_VIEW_MS = 60 * 60_000;

/** What a page showed when it was last visible. */
export interface SeenView {
  view: ViewReport | null;
  at: number;
}

export interface OpenPage extends Pick<PageReport, "pageId" | "holds" | "shows" | "reads" | "groupKind"> {
  /** Null during the grace after its connection dropped. */
  connection: string | null;
  openUntil: number;
  seen: SeenView | null;
  /** It was connected before a restart, and may be about to connect again. */
  isReturning?: boolean;
}

export interface Pages {
  /** The page that the person saw last comes first. */
  open: OpenPage[];
  lastSeen: SeenView | null;
}

const keyOf = (ownerId: string): string => `pages:${ownerId}`;

function current(core: Core, stored: Pages | null): Pages {
  const now = leaseTime(core);
  const isOpen = ({ connection, openUntil }: OpenPage): boolean =>
    openUntil > now && (connection !== null || !liesAhead(openUntil - PAGE_GRACE_MS, now));
  return {
    open: stored?.open.filter(isOpen) ?? [],
    lastSeen: stored?.lastSeen ?? null,
  };
}

/** Nothing but its id is known until it is back. */
const returningPage = (core: Core, pageId: string): OpenPage => ({
  pageId,
  holds: [],
  shows: [],
  reads: "pin",
  connection: null,
  openUntil: leaseTime(core) + core.pagesReturnBy - core.clock.steady(),
  seen: null,
  isReturning: true,
});

export async function readPages(core: Core, ownerId: string): Promise<Pages> {
  const pages = current(core, await readRecord<Pages>(core.store.leases, keyOf(ownerId)));
  for (const id of await returningPageIds(core, ownerId))
    if (!pages.open.some(({ pageId }) => pageId === id)) pages.open.push(returningPage(core, id));
  return pages;
}

/** Call it when a page has come or gone. Those that a shutdown cuts off will be back. */
export async function rememberPages(core: Core, ownerId: string): Promise<void> {
  if (core.pagesReturnBy === -Infinity || core.running.isShutDown) return;
  const { open } = await readPages(core, ownerId);
  const connected = open.filter(({ connection, isReturning }) => connection !== null || isReturning);
  const ids = connected.map(({ pageId }) => pageId);
  // A store that cannot be written must not keep the person from their agents.
  await storeConnectedPages(core, ownerId, ids).catch((error: unknown) =>
    core.onFault(error, "noting open pages"),
  );
}

async function editPages(
  core: Core,
  ownerId: string,
  edit: (pages: Pages) => void,
  { quietly = false } = {},
): Promise<void> {
  const change = (stored: Pages | null): Pages => {
    const pages = current(core, stored);
    edit(pages);
    return pages;
  };
  await updateRecord(core.store.leases, keyOf(ownerId), change, { ttlMs: STALE_VIEW_MS });
  if (!quietly) await core.events.publish(ownerId, { type: "pages" });
}

function enter(core: Core, pages: Pages, connection: string, report: PageReport): void {
  const { pageId, holds, shows, reads, groupKind, visible, view } = report;
  const others = pages.open.filter((page) => page.pageId !== pageId);
  const { pagesPerOwner } = core.limits;
  if (others.filter((page) => page.connection !== null).length >= pagesPerOwner) {
    throw new ApcError("too_many_pages", `At most ${pagesPerOwner} pages can be open at once. Close some.`);
  }
  const now = leaseTime(core);
  // A hidden page's word is taken only when nothing else is known, as after a restart.
  const isShown = visible || (pages.lastSeen === null && view !== null);
  const earlier = pages.open.find((page) => page.pageId === pageId);
  const seen = isShown ? { view, at: now } : (earlier?.seen ?? null);
  const page = { pageId, holds, shows, reads, groupKind, connection, openUntil: now + PAGE_LEASE_MS, seen };
  if (isShown) pages.lastSeen = seen;
  pages.open = isShown
    ? [page, ...others]
    : earlier
      ? pages.open.map((old) => (old === earlier ? page : old))
      : [...others, page];
  // Pages in their grace are not counted above, so bound them too.
  const surplus = new Set(pages.open.filter((entry) => entry.connection === null).slice(pagesPerOwner));
  pages.open = pages.open.filter((entry) => !surplus.has(entry));
}

export async function reportPage(
  core: Core,
  ownerId: string,
  connection: string,
  report: PageReport,
): Promise<void> {
  await editPages(core, ownerId, (pages) => enter(core, pages, connection, report));
}

/** Extends a page's lease, or enters it again if the store has lost it or it was taken for dropped. */
export async function renewPage(
  core: Core,
  ownerId: string,
  connection: string,
  report: PageReport,
): Promise<void> {
  const renew = (pages: Pages): void => {
    const page = pages.open.find(({ pageId }) => pageId === report.pageId);
    if (!page) enter(core, pages, connection, report);
    else if ((page.connection ??= connection) === connection)
      page.openUntil = leaseTime(core) + PAGE_LEASE_MS;
  };
  await editPages(core, ownerId, renew, { quietly: true });
}

export async function leavePage(core: Core, ownerId: string, connection: string): Promise<void> {
  await editPages(core, ownerId, (pages) => {
    const page = pages.open.find((entry) => entry.connection === connection);
    if (page) Object.assign(page, { connection: null, openUntil: leaseTime(core) + PAGE_GRACE_MS });
  });
}

/** Forgets what the owner's pages showed. Those that still may connect report it again. */
export async function forgetPages(core: Core, ownerId: string): Promise<void> {
  await editPages(core, ownerId, (pages) => {
    const openUntil = leaseTime(core) + PAGE_GRACE_MS;
    pages.lastSeen = null;
    for (const page of pages.open) Object.assign(page, { connection: null, seen: null, openUntil });
  });
}

/** When, by the steady clock, the last of these pages stops counting as open, unless it is renewed. */
export function lastClosing(core: Core, pages: OpenPage[]): number {
  return Math.max(...pages.map(({ openUntil }) => openUntil)) - leaseTime(core) + core.clock.steady();
}
