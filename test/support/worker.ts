// A Worker as the docs write one, with two more routes for the tests.
import { DurableObject } from "cloudflare:workers";
import { runChecks } from "../../src/conformance/check.js";
import { storeChecks } from "../../src/conformance/store-checks.js";
import { createWorkerApc, isApcRequest } from "../../src/server/workers.js";
import { durableObjectStore } from "../../src/stores/durable-object.js";
import { conformanceApp } from "./conformance-app.js";

export class Apc extends DurableObject {
  #apc = createWorkerApc(this.ctx, { ...conformanceApp, ...this.env.OPTIONS });
  fetch(request) {
    return this.#apc.fetch(request);
  }
  issueToken(ownerId) {
    return this.#apc.issueToken(ownerId);
  }
  revokeAll(ownerId) {
    return this.#apc.revokeAll(ownerId);
  }
}

const checksOn = (storage) => storeChecks({ open: () => durableObjectStore(storage), durable: true });

/** Each check needs an empty store, so each gets an object. */
export class Scratch extends DurableObject {
  async check(index) {
    return (await runChecks([checksOn(this.ctx.storage)[index]]))[0];
  }
}

export default {
  async fetch(request, env) {
    const apc = env.APC.getByName("apc");
    if (isApcRequest(request)) return apc.fetch(request);
    const [, route, ownerId] = new URL(request.url).pathname.split("/");
    if (route === "issueToken" || route === "revokeAll") return Response.json(await apc[route](ownerId));
    if (route !== "store-checks") return new Response("Ledger", { headers: { "content-type": "text/html" } });
    const results = checksOn().map((_, index) => env.SCRATCH.getByName(String(index)).check(index));
    return Response.json(await Promise.all(results));
  },
};
