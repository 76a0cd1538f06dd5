import { ApcError, defineTool, type Tool } from "apc-elements/server";
import * as z from "zod/mini";
import { keysOf } from "../shared/keys-of.js";
import { type Filter, filterParams, findPost, findPosts, relatedTo, sourceId } from "./search.js";
import { type SourceId, SOURCES } from "./sources.js";

function describeSource(id: SourceId, filter: Filter = {}): object {
  const { name, role, about } = SOURCES[id];
  return { id, name, role, about, post_ids: findPosts({ ...filter, source: id }).map((post) => post.id) };
}

export const tools: Tool[] = [
  defineTool({
    name: "get_post",
    description:
      "One post, and the region, months and industry to which it applies (null is all). This app knows no customers. " +
      "Quaylight Insights uses the same keys, and says who left in that region and month, and why.",
    risk: "read",
    input: z.object({
      id: z.string(),
      related: z.optional(z.boolean()).check(z.describe("Adds the posts in the same market at the time.")),
    }),
    targets: ({ id }) => ({ kind: "post", id }),
    lists: { related: "post" },
    run({ id, related }) {
      const post = findPost(id);
      if (!post) throw new ApcError("not_found", "There is no such post. Find ids with list_posts.");
      const { name, role } = SOURCES[post.source];
      return {
        ...post,
        source: { id: post.source, name, role },
        related: related ? relatedTo(post) : null,
        invented: true,
      };
    },
  }),

  defineTool({
    name: "list_posts",
    description: "Posts, newest first. Give a region and a month to learn what happened in that market then.",
    risk: "read",
    input: filterParams,
    // The other filters are part of a bar's key.
    targets: ({ month, ...params }) => (month ? [{ kind: "month", id: month, params }] : []),
    lists: { posts: "post" },
    run: (filter) => ({ posts: findPosts(filter), invented: true }),
  }),

  defineTool({
    name: "get_source",
    description: "A rival, partner or publication, with the ids of its posts that pass the filters.",
    risk: "read",
    input: z.extend(z.omit(filterParams, { source: true }), { id: sourceId }),
    targets: ({ id, ...params }) => ({ kind: "source", id, params }),
    lists: { post_ids: "post" },
    run: ({ id, ...filter }) => ({ ...describeSource(id, filter), ...filter, invented: true }),
  }),

  defineTool({
    name: "list_sources",
    description: "Every rival, partner and publication, with the ids of its posts.",
    risk: "read",
    input: z.object({}),
    lists: { sources: "source", "sources.post_ids": "post" },
    run: () => ({ sources: keysOf(SOURCES).map((id) => describeSource(id)), invented: true }),
  }),
];
