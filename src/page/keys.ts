// Any id works: one that the standard's grammar refuses travels as an opaque key, and the page's own code gets it back.
import { isJsonObject } from "../protocol/json.js";
import { ID, OPAQUE, parseTarget, type Target } from "../protocol/target.js";
import { digestOf } from "./digest.js";
import { randomId } from "./random.js";
import { recall, remember } from "./storage.js";

const SALT_KEY = "apc:salt";

const opaqueIds = new Map<string, string>();
const originalIds = new Map<string, string>();
let salt: string | undefined;

/** The same in each tab of this browser, and not to be worked out from a guess at the id. */
function opaqueIdOf(original: string): string {
  let id = opaqueIds.get(original);
  if (id) return id;
  if (!salt)
    remember(SALT_KEY, (salt = recall<string>(SALT_KEY, "localStorage") ?? randomId()), "localStorage");
  id = OPAQUE + digestOf([salt, original, salt]);
  opaqueIds.set(original, id);
  originalIds.set(id, original);
  return id;
}

/** The key that travels for what an author wrote. Throws `invalid_target`. */
export function keyOf(init: unknown): Target {
  if (!isJsonObject(init) || (typeof init.id !== "string" && typeof init.id !== "number"))
    return parseTarget(init);
  const id = String(init.id).trim();
  return parseTarget({ ...init, id: !id ? null : ID.test(id) ? id : opaqueIdOf(id) });
}

/** A key as its author wrote it, if this document has met it. */
export function asWritten<Key extends Pick<Target, "id">>(key: Key): Key {
  const id = key.id && originalIds.get(key.id);
  return id ? { ...key, id } : key;
}
