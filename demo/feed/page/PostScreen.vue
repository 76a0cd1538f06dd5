<script setup lang="ts">
import { computed } from "vue";
import { findPost, relatedTo } from "../search.js";
import PostCard from "./PostCard.vue";

const { id } = defineProps<{ id: string }>();
const post = computed(() => findPost(id));
const related = computed(() => (post.value ? relatedTo(post.value) : []));
</script>

<template>
  <main class="posts single">
    <RouterLink to="/">← Feed</RouterLink>
    <template v-if="post">
      <apc-view screen="post" :selection="{ kind: 'post', id }" />
      <PostCard :post opened />
      <h2 v-if="related.length > 0">In the same market at the time</h2>
      <PostCard v-for="other in related" :key="other.id" :post="other" />
    </template>
    <template v-else>
      <apc-view screen="not_found" />
      <h1>No such post</h1>
      <p>Check the address, or search the feed.</p>
    </template>
  </main>
</template>
