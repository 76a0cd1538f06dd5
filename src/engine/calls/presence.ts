import { PRESENCE_MAX_TARGETS } from "../../protocol/constants.js";
import type { CallPresence } from "../../protocol/payloads.js";
import { isRef, type NamedRef, parseParams, type Target, targetKey } from "../../protocol/target.js";
import { isoTime } from "../clock.js";
import { newId } from "../secrets.js";
import type { CallContext, EngineTool } from "./call.js";

/** A call that ends sooner would only flicker. */
const WORTH_SHOWING_MS = 150;

/** In the order in which a page has them. Those that no page could have are left out. */
function paramsOf({ params }: Target): Pick<NamedRef, "params"> | undefined {
  try {
    return params ? { params: parseParams(params) } : undefined;
  } catch {
    return undefined;
  }
}

/** The first of the distinct targets that have an id, and how many distinct ones there are. */
export function refsOf(touched: Target[]): { targets: NamedRef[]; count: number } {
  const distinct = new Map(
    touched.map((target) => [target.id === null ? targetKey(target) : `${target.kind}:${target.id}`, target]),
  );
  const targets: NamedRef[] = [];
  for (const target of distinct.values()) {
    if (targets.length === PRESENCE_MAX_TARGETS) break;
    if (isRef(target)) targets.push({ kind: target.kind, id: target.id, ...paramsOf(target) });
  }
  return { targets, count: distinct.size };
}

export function announceCall(
  { core, ownerId, grantId }: CallContext,
  tool: Pick<EngineTool, "name" | "risk">,
  touched: Target[] = [],
): void {
  const { targets, count } = refsOf(touched);
  const named = targets.some(({ params }) => params) ? targets : undefined;
  const event: CallPresence = {
    v: 1,
    grant_id: grantId,
    at: isoTime(core.clock.now()),
    tool: tool.name,
    kind: tool.risk === "read" ? "read" : "write",
    targets: named?.map(({ kind, id }) => ({ kind, id })) ?? targets,
    count,
  };
  void core.events.publish(ownerId, { type: "to-pages", message: { type: "presence", event, named } });
}

/** Tells the pages if the call is still running in a moment. Gives the function to call when it has ended. */
export function showWhileRunning({ core, ownerId, grantId }: CallContext): () => void {
  let call: string | undefined;
  const tell = (running: boolean): void => {
    call ??= newId("call");
    void core.events.publish(ownerId, {
      type: "to-pages",
      message: { type: "calling", grantId, call, running },
    });
  };
  const cancelTimer = core.clock.after(WORTH_SHOWING_MS, () => tell(true));
  return () => (call ? tell(false) : cancelTimer());
}
