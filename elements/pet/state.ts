import type { LinkedGrant } from "../../src/page/session.js";
import type { MarkState } from "../shared/mark.js";

/** In order of precedence. */
export const PET_STATES = [
  "dragging",
  "pairing",
  "offline",
  "pinned",
  "calling",
  "read",
  "waiting",
  "idle",
] as const;

export type PetState = (typeof PET_STATES)[number];

/** The first state that holds for any grant of this grant's agent. */
export function stateOf({ presence, gestures }: MarkState, { agent, link }: LinkedGrant): PetState {
  const facts = agent.grants.map(({ id, status, path, pin }): Record<PetState, unknown> => {
    const { calls, recent, waiting } = presence.of(id);
    return {
      dragging: gestures.activeGrant === id,
      pairing: status === "in_flight" || status === "handoff",
      offline: link.status === "offline" || link.status === "unavailable",
      pinned: pin && !pin.read,
      calling: calls.size,
      read: recent,
      waiting: waiting && path !== "dock",
      idle: true,
    };
  });
  return PET_STATES.find((state) => facts.some((holds) => holds[state])) ?? "idle";
}
