import "apc-elements/define";
import type {} from "apc-elements/types/vue";
import { createApp } from "vue";
import { createRouter, createWebHistory } from "vue-router";
import { ignoreDoubleClicks } from "../../shared/double-clicks.js";
import App from "./App.vue";
import FeedScreen from "./FeedScreen.vue";
import PostScreen from "./PostScreen.vue";
import SourcesScreen from "./SourcesScreen.vue";

const router = createRouter({
  history: createWebHistory(),
  routes: [
    { path: "/", component: FeedScreen },
    { path: "/posts/:id", component: PostScreen, props: true },
    { path: "/sources", component: SourcesScreen },
    { path: "/:unknown(.*)", redirect: "/" },
  ],
  scrollBehavior: (to, from, saved) => saved ?? (to.path !== from.path && { top: 0 }),
});

ignoreDoubleClicks();
createApp(App).use(router).mount("#app");
