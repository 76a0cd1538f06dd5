<script setup lang="ts">
import { focusAttributes } from "apc-elements/protocol";
import { computed, ref } from "vue";
import { useRouter } from "vue-router";
import { monthName, REGIONS, YEAR } from "../../shared/company.js";
import { keysOf } from "../../shared/keys-of.js";
import { TOPICS } from "../posts.js";
import { findPosts, type Filter } from "../search.js";
import { SOURCES } from "../sources.js";
import { feedOf, useFilter } from "./filter.js";
import MonthChart from "./MonthChart.vue";
import PostCard from "./PostCard.vue";
import SourceLogo from "./SourceLogo.vue";

const router = useRouter();
const filter = useFilter();
const narrow = (change: Filter) => router.push(feedOf({ ...filter.value, ...change }));
const region = computed({ get: () => filter.value.region, set: (region) => narrow({ region }) });

// What the person types is no key, so it stays out of the address and the view. Agents get what it finds.
const typed = ref("");
const posts = computed(() => {
  const words = typed.value.toLowerCase().split(/\s+/);
  return findPosts(filter.value).filter(({ headline, body, source }) => {
    const text = `${headline} ${body} ${SOURCES[source].name}`.toLowerCase();
    return words.every((word) => text.includes(word));
  });
});

/** A source's row counts its posts under the other filters, so those are part of its key. */
const sources = computed(() => {
  const { source: _chosen, ...params } = filter.value;
  return keysOf(SOURCES).map((source) => ({
    ...SOURCES[source],
    source,
    count: findPosts({ ...params, source }).length,
    mark: focusAttributes({ kind: "source", id: source, params }),
  }));
});
</script>

<template>
  <main class="feed">
    <template v-if="typed.trim()">
      <apc-view screen="search" />
      <apc-context name="found_posts" description="What the person's search shows." :value="posts" />
    </template>
    <apc-view v-else screen="feed" :params="filter" />
    <header class="heading">
      <div>
        <h1>Market feed</h1>
        <p>What rivals, partners and the press did in {{ YEAR }}.</p>
      </div>
      <input v-model="typed" type="search" placeholder="Search posts" aria-label="Search posts" />
      <select v-model="region" aria-label="Region">
        <option :value="undefined">All regions</option>
        <option v-for="(name, id) in REGIONS" :key="id" :value="id">{{ name }}</option>
      </select>
    </header>

    <div class="posts">
      <div class="filters">
        <button :aria-pressed="!filter.topic" @click="narrow({ topic: undefined })">All</button>
        <button
          v-for="(name, topic) in TOPICS"
          :key="topic"
          :aria-pressed="filter.topic === topic"
          @click="narrow({ topic })"
        >
          {{ name }}
        </button>
        <button
          v-if="filter.month"
          class="chip"
          title="Remove this filter"
          @click="narrow({ month: undefined })"
        >
          {{ monthName(filter.month) }} ×
        </button>
        <button
          v-if="filter.source"
          class="chip"
          title="Remove this filter"
          @click="narrow({ source: undefined })"
        >
          {{ SOURCES[filter.source].name }} ×
        </button>
        <small role="status">{{ posts.length }} {{ posts.length === 1 ? "post" : "posts" }}</small>
      </div>
      <PostCard v-for="post in posts" :key="post.id" :post />
      <p v-if="posts.length === 0" class="card empty">
        No post matches. <a href="/" @click.prevent="((typed = ''), router.push('/'))">Show them all</a>
      </p>
    </div>

    <div class="rail">
      <section class="card panel">
        <h2>Whom did it cost us?</h2>
        <p>
          Radar knows no customers, and Insights knows no news. Pair an agent of your dock with both, drop it
          on
          <RouterLink to="/posts/post_010">Rotabeam’s August offer</RouterLink> and ask.
        </p>
      </section>
      <MonthChart :filter />
      <section class="card panel">
        <h2>Following</h2>
        <button
          v-for="{ name, role, source, count, mark } in sources"
          :key="source"
          class="source"
          v-bind="mark"
          :aria-pressed="filter.source === source"
          @click="narrow({ source: filter.source === source ? undefined : source })"
        >
          <SourceLogo :id="source" />
          <span
            >{{ name }} <small>{{ role }}</small></span
          >
          <small>{{ count }}</small>
        </button>
      </section>
    </div>
  </main>
</template>
