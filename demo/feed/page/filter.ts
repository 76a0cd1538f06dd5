import { computed, type ComputedRef } from "vue";
import { useRoute, type RouteLocationRaw } from "vue-router";
import { paramsFrom } from "../../shared/params.js";
import { type Filter, filterParams } from "../search.js";

/** The filter in the address. */
export function useFilter(): ComputedRef<Filter> {
  const route = useRoute();
  return computed(() => paramsFrom(filterParams, route.query));
}

export const feedOf = (filter: Filter): RouteLocationRaw => ({ path: "/", query: filter });
