// The work that a page has put off in answer to a fill. No event tells of it, so its functions are watched meanwhile.
import { onAbort } from "../../protocol/lifetime.js";

/** A shorter timer only plans a redraw, and a longer one hides a message or saves a draft. */
const DEBOUNCE_MS = { least: 20, most: 1_000 };

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- whatever the wrapped function takes and gives
type Call = (original: () => any, args: any[], self: any) => unknown;

/** Has `call` stand in for a function until `signal` aborts. */
export function intercept<Owner extends object>(
  owner: Owner,
  name: keyof Owner,
  signal: AbortSignal,
  call: Call,
): void {
  const original = owner[name] as (...args: unknown[]) => unknown;
  const standIn = new Proxy(original, {
    apply: (_, self, args: unknown[]) =>
      signal.aborted ? original.apply(self, args) : call(() => original.apply(self, args), args, self),
  });
  Reflect.set(owner, name, standIn);
  // If the page has wrapped it meanwhile, it stays and only passes calls on.
  onAbort(signal, () => owner[name] === standIn && Reflect.set(owner, name, original));
}

/** Runs `edit`, and gives the time by which the debouncing timers that it set off will have fired. */
export async function debouncedUntil(view: Window, edit: () => void): Promise<number> {
  const watch = new AbortController();
  let time = 0;
  for (const name of ["setTimeout", "setInterval"] as const)
    intercept(view, name, watch.signal, (original, [, delay]) => {
      if (delay >= DEBOUNCE_MS.least && delay <= DEBOUNCE_MS.most)
        time = Math.max(time, performance.now() + delay);
      return original();
    });
  try {
    edit();
    // Vue's watchers and React's effects run in a microtask.
    await Promise.resolve();
  } finally {
    watch.abort();
  }
  return time;
}

export interface PageRequest {
  isWrite: boolean;
  /** Unset while it is under way, and 0 if it got no answer. */
  status?: number;
}

/** Lists the requests that the page makes until `signal` aborts. It sees nothing of what they hold. */
export function watchRequests(view: Window & typeof globalThis, signal: AbortSignal): PageRequest[] {
  const requests: PageRequest[] = [];
  const begin = (method = "GET"): PageRequest =>
    (requests[requests.length] = { isWrite: !/^(get|head)$/i.test(method) });
  intercept(view, "fetch", signal, (original, [resource, init]) => {
    const request = begin(init?.method ?? resource?.method);
    return Promise.resolve<Response>(original()).then(
      (response) => ((request.status = response?.status ?? 0), response),
      (error: unknown) => ((request.status = 0), Promise.reject(error)),
    );
  });
  intercept(view.XMLHttpRequest.prototype, "open", signal, (original, [method], xhr: XMLHttpRequest) => {
    const follow = (): void => {
      const request = begin(method);
      xhr.addEventListener("loadend", () => (request.status = xhr.status), { once: true });
    };
    xhr.addEventListener("loadstart", follow, { once: true });
    return original();
  });
  return requests;
}

export const isUnderWay = ({ status }: PageRequest): boolean => status === undefined;
