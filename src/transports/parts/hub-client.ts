// The dock page's way to its hub: commands go up by POST, and state comes down on a socket.
import { randomId } from "../../page/random.js";
import { DEFAULT_BASE_PATH } from "../../protocol/constants.js";
import {
  DOCK_OWNER_PATH,
  type DockCommands,
  type DockCommandType,
  type DockState,
  PRIVATE_PATH,
  PRIVATE_STEP_KEY,
} from "../../protocol/dock-owner.js";
import { ApcError, type Failure } from "../../protocol/errors.js";
import { tokenFrom } from "../direct.js";
import { openSocket, type Socket } from "./socket.js";

type Answer = { ok?: boolean; state: DockState } & Failure;

/** The hub sets its cookie for this path, which other servers on this machine cannot know. */
function commandPath(): string {
  if (location.protocol === "https:") return DOCK_OWNER_PATH;
  try {
    const step = localStorage.getItem(PRIVATE_STEP_KEY) ?? randomId();
    localStorage.setItem(PRIVATE_STEP_KEY, step);
    return `${PRIVATE_PATH}/${step}/dock`;
  } catch {
    return DOCK_OWNER_PATH;
  }
}

export class HubClient {
  state?: DockState;
  offline = false;
  whyOffline?: ApcError;
  /** Why the hub turns this person away, if it does. */
  refusal?: ApcError;

  #socket?: Socket<object>;
  #pushes = 0;
  #started = false;

  constructor(
    private readonly changed: () => void,
    private readonly tokenUrl?: string,
  ) {}

  start(): void {
    this.#started = true;
    if (this.#socket) return;
    // The socket's own retries also serve a hub that is not up yet.
    this.#socket = openSocket<{ type: string; state: DockState }, object>({
      url: location.origin.replace("http", "ws") + `${DEFAULT_BASE_PATH}/socket`,
      nextTicket: () => this.#ticket(),
      status: (status, reason) => {
        this.offline = status === "offline";
        this.whyOffline = reason && new ApcError(reason.error, reason.message);
        this.changed();
      },
      message: ({ type, state }) => {
        if (type !== "state") return;
        this.#pushes++;
        this.state = state;
        this.changed();
      },
    });
  }

  stop(): void {
    this.#started = false;
    this.#hangUp();
  }

  /** Asks for new drop tickets. */
  refresh(): void {
    this.#socket?.send({ type: "refresh" });
  }

  async send<Type extends DockCommandType>(
    type: Type,
    fields: DockCommands[Type][0],
  ): Promise<DockCommands[Type][1]> {
    const pushesBefore = this.#pushes;
    const answer = await this.#post({ type, ...fields }).catch(() => {
      throw new ApcError("offline", "The dock did not answer. Check that it is running, and try again.");
    });
    const { ok, state, error, message, ...rest } = answer;
    if (!ok) throw new ApcError(error, message, rest);
    // What the socket brought meanwhile may be newer, and whatever is newer still will follow it.
    if (this.#pushes === pushesBefore) this.state = state;
    if (this.#started && state.agents.length > 0) this.start();
    this.changed();
    return rest as DockCommands[Type][1];
  }

  async #post(command: object): Promise<Answer> {
    const token = this.tokenUrl && (await tokenFrom(this.tokenUrl)())?.trim();
    const response = await fetch(commandPath(), {
      method: "POST",
      headers: { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) },
      body: JSON.stringify(command),
    });
    return response.json() as Promise<Answer>;
  }

  async #ticket(): Promise<string | null> {
    try {
      const { socketTicket } = await this.send("open", {});
      this.refusal = undefined;
      if (socketTicket) return socketTicket;
    } catch (error) {
      if (!(error instanceof ApcError) || !["signed_out", "foreign_origin"].includes(error.code)) throw error;
      this.refusal = error;
    }
    // With no agent there is nothing to hear of.
    this.#hangUp();
    this.changed();
    return null;
  }

  #hangUp(): void {
    this.#socket?.close();
    this.#socket = undefined;
    this.offline = false;
  }
}
