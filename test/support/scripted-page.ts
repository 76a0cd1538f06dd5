import { randomUUID } from "node:crypto";
import { presenceIn } from "../../src/protocol/presence.js";
import { parseTarget } from "../../src/protocol/target.js";

export const viewAt = (origin, path = "/customers", more = {}) => ({
  screen: "customers",
  params: {},
  selection: null,
  app_url: origin + path,
  ...more,
});

/**
 * The page's side of the messages, with no DOM. Give `hear` what the backend sends. `tools` answers
 * calls by name, and `request` rejects with the failure's fields.
 */
export function scriptedPage(origin, send, tools = {}) {
  const replies = new Map();
  const awaited = new Map();
  let lastId = 0;
  const page = {
    heard: [],
    state: undefined,
    tools: {
      read_target: ({ target }) => ({ data: `Content of ${target.id}`, source: "element" }),
      ...tools,
    },
    lastReport: {
      type: "report",
      pageId: randomUUID(),
      visible: true,
      view: viewAt(origin),
      holds: [],
      shows: [],
      reads: "pin",
    },
    send,
    report: (change = {}) => send((page.lastReport = { ...page.lastReport, ...change })),
    presence: () => page.heard.flatMap(presenceIn),
    waitStates: () => page.presence().flatMap((event) => (event.kind === "wait" ? [event.state] : [])),
    pinOf: (grantId) =>
      page.state.agents.flatMap(({ grants }) => grants).find(({ id }) => id === grantId)?.pin,

    /** Gives the next message that `matches`. */
    next: (matches) => new Promise((resolve) => awaited.set(matches, resolve)),

    request(type, fields = {}) {
      return new Promise((resolve, reject) => {
        replies.set(++lastId, ({ value, failure }) =>
          failure ? reject(Object.assign(new Error(), failure)) : resolve(value),
        );
        send({ type, id: lastId, ...fields });
      });
    },
    /** Settles once all that was sent before has been handled. */
    settled: () => page.request("unpin", { grantId: "none" }).catch(() => {}),

    async pin(grantId, target, drop = randomUUID()) {
      const pinned = parseTarget(typeof target === "string" ? { kind: "customer", id: target } : target);
      await page.request("pin", { grantId, target: pinned, drop, view: page.lastReport.view });
      return drop;
    },

    async hear(message) {
      page.heard.push(message);
      for (const [matches, resolve] of awaited)
        if (matches(message) && awaited.delete(matches)) resolve(message);
      if (message.type === "state") page.state = message.state;
      if (message.type === "reply") replies.get(message.id)?.(message);
      if (message.type !== "call") return;
      const value = await page.tools[message.tool](message.args, message);
      send({ type: "result", call: message.call, ...(value.failure ? value : { value }) });
    },
  };
  return page;
}
