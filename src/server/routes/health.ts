import { json } from "../http.js";
import type { Router } from "../router.js";
import type { Services } from "../services.js";

export function healthRoute({ basePath, engine, profiles }: Services, router: Router): void {
  async function status(): Promise<string> {
    if (profiles.length === 0) return "profiles_misconfigured";
    return engine.core.store.records.get("installation").then(
      () => "ok",
      () => "store_unavailable",
    );
  }

  router.at(`${basePath}/health`, "monitor").get(async () => {
    const word = await status();
    return json({ status: word }, word === "ok" ? 200 : 503);
  });
}
