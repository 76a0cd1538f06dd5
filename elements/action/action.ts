import type { PropertyDeclarations } from "lit";
import type { ActionDefinition, ActionHandler, StandardSchema } from "../../src/page/actions/definitions.js";
import type { Risk } from "../../src/protocol/actions.js";
import type { JsonObject } from "../../src/protocol/json.js";
import { flag } from "../shared/base.js";
import { ApcOffering } from "./offering.js";

/**
 * Offers agents an action while it is on screen. It fills and submits the form that it wraps, clicks the
 * button that it wraps, or calls its handler.
 *
 * @tag apc-action
 * @slot - A form, a button, or with a handler anything. The element adds no box of its own.
 */
export class ApcAction extends ApcOffering {
  static override properties: PropertyDeclarations = {
    risk: {},
    submit: {},
    disabled: { type: Boolean, converter: flag },
    rowKey: { attribute: "row-key" },
    schema: { attribute: false },
    jsonSchema: { attribute: false },
    targets: { attribute: false },
    handler: { attribute: false },
  };

  /** Raises the risk that the policy gives it. A `destructive` call waits for approval. */
  declare risk?: Risk;
  /** With `person`, a call only fills the form, and the person sends it. */
  declare submit?: "agent" | "person";
  /** While set, it is not offered. */
  declare disabled: boolean;
  /** Tells apart actions of one name. The default is the key of the marked element around it. */
  declare rowKey?: string | number;
  /** The handler's arguments, as a JSON Schema of an object or a Standard Schema. */
  declare schema?: StandardSchema | JsonObject;
  /** What agents are shown, for a Standard Schema that cannot give its own JSON Schema. */
  declare jsonSchema?: JsonObject;
  /** What the handler's arguments name. It does not run unless the agent may see all of it. */
  declare targets?: ActionDefinition["targets"];
  /** Runs in place of the form or button, with valid arguments. What it returns goes to the agent. */
  declare handler?: ActionHandler;

  constructor() {
    super();
    this.disabled = false;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    "apc-action": ApcAction;
  }
}
