// An agent's pose, and its drag onto an app in another window.
import { html, type TemplateResult } from "lit";
import { DOCK_DRAG_TYPE, type DockDrop } from "../../src/protocol/dock.js";
import type { DockAgentState } from "../../src/protocol/dock-owner.js";
import type { PetState } from "../pet/state.js";
import type { DockController } from "./controller.js";

const JUST_READ_MS = 6_000;
const PET_PARTS =
  "pet,pet-dragging,pet-pairing,pet-offline,pet-pinned,pet-calling,pet-read,pet-waiting,pet-idle,pet-art,pet-shadow,pet-body,pet-ear,pet-limb,pet-face,pet-eyes,pet-mouth,pet-cheek,pet-prop";

export const pet = (tint: number, pose: PetState): TemplateResult =>
  html`<apc-pet tint=${tint} state=${pose} exportparts=${PET_PARTS}></apc-pet>`;

export class Pets {
  #dragged?: string;
  /** Each agent's latest call, and whether it is still news. */
  readonly #lastCalls = new Map<string, { at?: string; fresh: boolean }>();

  constructor(private readonly dock: DockController) {}

  poseOf(agent: DockAgentState): PetState {
    const { hub, state } = this.dock;
    const justRead = this.#justRead(agent);
    if (this.#dragged === agent.id) return "dragging";
    if (hub.offline) return "offline";
    const isPairing = agent.pairings.some(({ status }) => status === "pending" || status === "connecting");
    if (
      isPairing ||
      [...state.requests, ...(state.approved ?? [])].some((request) => request.agent === agent.id)
    )
      return "pairing";
    if (agent.pointing && !agent.pointing.read && !agent.pointing.asOf) return "pinned";
    if (agent.waiting) return "waiting";
    return justRead ? "read" : "idle";
  }

  /** Makes `picture` the agent's drag source. */
  handle(agent: DockAgentState, picture: TemplateResult): TemplateResult {
    const { dock } = this;
    const start = ({ dataTransfer }: DragEvent): void => {
      const drop: DockDrop = { v: 1, agent: agent.id, hub: dock.state.hub, ticket: agent.ticket };
      dataTransfer!.setData(DOCK_DRAG_TYPE, JSON.stringify(drop));
      dataTransfer!.effectAllowed = "all";
      this.#dragged = agent.id;
      dock.update();
    };
    const end = (): void => {
      this.#dragged = undefined;
      // Whichever page it fell on has seen the ticket.
      dock.hub.refresh();
      dock.update();
    };
    const label = dock.t("dockDragLabel", { name: dock.nameOf(agent) });
    return html`<div
      class="handle"
      part="handle"
      draggable="true"
      role="img"
      aria-label=${label}
      title=${label}
      @dragstart=${start}
      @dragend=${end}
    >
      ${picture}
    </div>`;
  }

  #justRead({ id, calls }: DockAgentState): boolean {
    const known = this.#lastCalls.get(id);
    const at = calls[0]?.at;
    if (known && known.at === at) return known.fresh;
    const latest = { at, fresh: Boolean(known && at) };
    this.#lastCalls.set(id, latest);
    if (latest.fresh) setTimeout(() => ((latest.fresh = false), this.dock.update()), JUST_READ_MS);
    return latest.fresh;
  }
}
