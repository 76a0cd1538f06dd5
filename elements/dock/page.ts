// The script of the page that `apc dock` serves.
import { SHIPPED } from "../shared/translate.js";
import "./define.js";

const spoken = globalThis.navigator?.languages?.map((tag) => tag.split("-")[0]!);
const lang = spoken?.find((tag) => tag === "en" || SHIPPED.has(tag));
if (lang && globalThis.document) document.documentElement.lang = lang;
