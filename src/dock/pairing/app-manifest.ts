import { cleanName } from "../../engine/index.js";
import { type Manifest, MANIFEST_PATH, MAX_MANIFEST_BYTES, parseManifest } from "../../protocol/manifest.js";
import { type Outbound, TooLarge } from "../outbound.js";
import { refusal } from "../refusals.js";

/** Well within the 10 s for which the app waits for the hub. */
const DEADLINE_MS = 5_000;

async function download(outbound: Outbound, origin: string): Promise<unknown> {
  let response: Response | undefined;
  try {
    response = await outbound.fetch(origin + MANIFEST_PATH, {
      headers: { accept: "application/json", "cache-control": "no-cache" },
      deadlineMs: DEADLINE_MS,
      maxBytes: MAX_MANIFEST_BYTES,
    });
    if (response.ok) return await response.json();
    await response.body?.cancel();
  } catch (error) {
    const unreadable = error instanceof SyntaxError || error instanceof TooLarge;
    throw refusal(unreadable ? "apc_json_invalid" : "apc_json_unreachable");
  }
  const { status } = response;
  if (status < 400) throw refusal("apc_json_redirected");
  throw refusal(status < 500 && status !== 429 ? "apc_json_missing" : "apc_json_unreachable");
}

/** Reads an app's apc.json afresh, and refuses an app that cannot pair now. */
export async function readAppManifest(outbound: Outbound, origin: string): Promise<Manifest> {
  const manifest = parseManifest(await download(outbound, origin));
  if (!manifest) throw refusal("apc_json_invalid");
  if (manifest.origin !== origin) throw refusal("apc_json_wrong_origin");
  if (!manifest.profiles.includes("dock")) throw refusal("dock_not_offered");
  return { ...manifest, name: cleanName(manifest.name) ?? new URL(origin).host };
}
