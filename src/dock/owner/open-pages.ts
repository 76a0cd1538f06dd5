import { type Core, leaseTime, readRecord, updateRecord } from "../../engine/index.js";

/** Longer than a page takes to renew it. */
const LEASE_MS = 75_000;

/** Until when each page counts as open. */
type OpenPages = Record<string, number>;

const keyOf = (ownerId: string): string => `dock-pages:${ownerId}`;

export async function isDockOpen(core: Core, ownerId: string): Promise<boolean> {
  const pages = await readRecord<OpenPages>(core.store.leases, keyOf(ownerId));
  return Object.values(pages ?? {}).some((until) => until > leaseTime(core));
}

/** Gives how many pages are open. */
export async function leaseDockPage(
  core: Core,
  ownerId: string,
  pageId: string,
  ms = LEASE_MS,
): Promise<number> {
  const renew = (pages: OpenPages | null): OpenPages => {
    const now = leaseTime(core);
    return Object.fromEntries(
      Object.entries({ ...pages, [pageId]: now + ms }).filter(([, until]) => until > now),
    );
  };
  const { value } = await updateRecord(core.store.leases, keyOf(ownerId), renew, { ttlMs: LEASE_MS });
  return Object.keys(value ?? {}).length;
}
