import { type Core, readRecord, updateRecord } from "../../engine/index.js";

/** Longer than a page takes to renew it. */
const LEASE_MS = 75_000;

/** Until when each page counts as open. */
type OpenPages = Record<string, number>;

const keyOf = (ownerId: string): string => `dock-pages:${ownerId}`;

export async function isDockOpen(core: Core, ownerId: string): Promise<boolean> {
  const pages = await readRecord<OpenPages>(core.store.leases, keyOf(ownerId));
  return Object.values(pages ?? {}).some((until) => until > core.clock.now());
}

/** Gives how many pages are open. */
export async function leaseDockPage(
  { store, clock }: Core,
  ownerId: string,
  pageId: string,
  ms = LEASE_MS,
): Promise<number> {
  const renew = (pages: OpenPages | null): OpenPages => {
    const now = clock.now();
    return Object.fromEntries(
      Object.entries({ ...pages, [pageId]: now + ms }).filter(([, until]) => until > now),
    );
  };
  const { value } = await updateRecord(store.leases, keyOf(ownerId), renew, { ttlMs: LEASE_MS });
  return Object.keys(value ?? {}).length;
}
