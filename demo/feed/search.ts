// The page draws these lists and the server's tools return them, so an agent is told what the person sees.
// One schema reads both the address and a tool's arguments, so neither has a filter that the other lacks.
import * as z from "zod/mini";
import { MONTHS, REGIONS } from "../shared/company.js";
import { keysOf } from "../shared/keys-of.js";
import { POSTS, type Post, TOPICS } from "./posts.js";
import { SOURCES } from "./sources.js";

export const sourceId = z.enum(keysOf(SOURCES));

export const filterParams = z.partial(
  z.object({
    region: z.enum(keysOf(REGIONS)),
    month: z.enum(MONTHS),
    topic: z.enum(keysOf(TOPICS)),
    source: sourceId,
  }),
);
export type Filter = z.output<typeof filterParams>;

export const findPost = (id: string | null | undefined): Post | undefined =>
  POSTS.find((post) => post.id === id);

/** A post with no region applies in each. */
export const findPosts = ({ region, month, topic, source }: Filter): Post[] =>
  POSTS.filter(
    (post) =>
      (!region || (post.region ?? region) === region) &&
      (!month || post.months.includes(month)) &&
      (!topic || post.topic === topic) &&
      (!source || post.source === source),
  );

/** The other posts in the same market at the time. */
export const relatedTo = (post: Post): Post[] =>
  findPosts({ region: post.region ?? undefined }).filter(
    (other) => other !== post && other.months.some((month) => post.months.includes(month)),
  );
