import { newId, updateRecord } from "../../engine/index.js";
import { json } from "../http.js";
import type { Router } from "../router.js";
import type { Services } from "../services.js";

const PROBE_LIFE_MS = 60_000;

export function healthRoute({ basePath, engine, profiles, installation }: Services, router: Router): void {
  const { store, revokes, audit } = engine.core;
  const probeKey = `health:${newId("node")}`;
  let probing: Promise<void> | undefined;

  /** A store that can be read may still lose a revoke, so this writes. */
  async function probe(): Promise<void> {
    await updateRecord<number>(store.records, probeKey, (count) => (count ?? 0) + 1, {
      ttlMs: PROBE_LIFE_MS,
    });
    await Promise.all([installation.refresh(), revokes.save(), audit.flush()]);
  }

  async function status(): Promise<string> {
    if (profiles.length === 0) return "profiles_misconfigured";
    // Anyone may ask, so those who ask together share one write.
    return (probing ??= probe().finally(() => (probing = undefined))).then(
      () => "ok",
      () => "store_unavailable",
    );
  }

  router.at(`${basePath}/health`, "monitor").get(async () => {
    const word = await status();
    return json({ status: word }, word === "ok" ? 200 : 503);
  });
}
