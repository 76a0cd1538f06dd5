// The script-tag build: it registers the elements, and gives a page with no root one of its own.
import "./define-early.js";
import { mountRoot } from "./root/mount.js";

export { ApcError } from "../src/protocol/errors.js";
export { registerStrings } from "./shared/translate.js";

if (globalThis.document) mountRoot(import.meta.url);
