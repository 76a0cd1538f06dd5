import type { App } from "apc-elements/server";
import { MONTHS } from "../shared/company.js";
import { findPost } from "./search.js";
import { SOURCES } from "./sources.js";
import { tools } from "./tools.js";

export const app: App = {
  name: "Quaylight Radar",
  tools,
  screens: {
    feed: "list_posts",
    // The server never learns what the person typed, so the page shares what it found.
    search: "list_actions",
    post: ({ selection }) => selection && { tool: "get_post", args: { id: selection.id, related: true } },
    sources: "list_sources",
  },
  kinds: {
    post: {
      read: ({ id }) => ({ tool: "get_post", args: { id } }),
      exists: ({ id }) => findPost(id) !== undefined,
    },
    source: {
      read: ({ id, params }) => ({ tool: "get_source", args: { ...params, id } }),
      exists: ({ id }) => Object.hasOwn(SOURCES, id ?? ""),
    },
    month: {
      read: ({ id, params }) => ({ tool: "list_posts", args: { ...params, month: id } }),
      exists: ({ id }) => MONTHS.includes(id ?? ""),
    },
  },
};
