<script setup lang="ts">
import { titleOf } from "./titles.js";
</script>

<template>
  <apc-root server="/apc" :titleOf.prop="titleOf">
    <header class="top">
      <RouterLink class="brand" to="/">
        <svg width="28" height="28" aria-hidden="true">
          <rect width="28" height="28" rx="8" fill="#4f46c8" />
          <path
            d="M9 19h.01M9 13.5a5.5 5.5 0 0 1 5.5 5.5M9 8.5A10.5 10.5 0 0 1 19.5 19"
            fill="none"
            stroke="#fff"
            stroke-width="2.5"
            stroke-linecap="round"
          />
        </svg>
        Quaylight <span>Radar</span>
      </RouterLink>
      <nav aria-label="Sections">
        <RouterLink to="/">Feed</RouterLink>
        <RouterLink to="/sources">Sources</RouterLink>
      </nav>
      <apc-pets />
      <apc-agents />
    </header>
    <RouterView />
    <footer>Every post, company and publication here is invented.</footer>
  </apc-root>
</template>
