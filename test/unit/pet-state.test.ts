import assert from "node:assert/strict";
import { test } from "node:test";
import { stateOf } from "../../elements/pet/state.js";

function stateWhere(holding, grant = {}) {
  const has = (state) => holding.includes(state);
  const status = has("pairing") ? "handoff" : "live";
  const agent = { grants: [{ id: "g", status, path: "direct", pin: { read: !has("pinned") }, ...grant }] };
  const doing = {
    calls: new Set(has("calling") ? ["c"] : []),
    recent: has("read"),
    waiting: has("waiting"),
  };
  const marks = {
    presence: { of: () => doing },
    gestures: { activeGrant: has("dragging") ? "g" : undefined },
  };
  return stateOf(marks, { agent, link: { status: has("offline") ? "offline" : "online" } });
}

test("a pet's state is the first that holds", () => {
  const order = ["dragging", "pairing", "offline", "pinned", "calling", "read", "waiting", "idle"];
  assert.deepEqual(
    order.map((_, index) => stateWhere(order.slice(index))),
    order,
  );
  assert.equal(stateWhere([], { status: "in_flight" }), "pairing");
});

test("a pet's state is never waiting for a dock grant", () => {
  assert.equal(stateWhere(["waiting"], { path: "dock" }), "idle");
});
