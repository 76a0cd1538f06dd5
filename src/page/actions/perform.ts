// Hands one call to the app's code, and turns what comes of it into what an agent may be told.
import type { ActionResult } from "../../protocol/actions.js";
import type { Undoable } from "../../protocol/control.js";
import { bareFailure } from "../../protocol/faults.js";
import type { Target, TargetInit } from "../../protocol/target.js";
import { asWritten, keyOf } from "../keys.js";
import type { ActionCall } from "./definitions.js";
import type { Offer } from "./offer.js";
import { rowKeyOf } from "./rows.js";

const MAX_TOUCHED = 200;

export interface Performance extends Pick<ActionResult, "result" | "touched"> {
  undo?: Undoable;
}

export async function perform(
  { name, key, target, performer }: Offer,
  input: unknown,
  caller: Omit<ActionCall, "key" | "target" | "touched" | "undoable">,
  confirm: () => void,
): Promise<Performance> {
  const touched: Target[] = [];
  const touch = (init: TargetInit): void => {
    try {
      if (touched.length < MAX_TOUCHED) touched.push(keyOf(init));
    } catch (error) {
      // A wrong key must not make work that was done look failed.
      console.warn(`apc: ${name} touched something that cannot be shown. ${(error as Error).message}`);
    }
  };
  let undo: Undoable | undefined;
  const call: ActionCall = {
    ...caller,
    key: target && key === rowKeyOf(target) ? rowKeyOf(asWritten(target)) : key,
    target: target && asWritten(target),
    touched: (...all) => all.forEach(touch),
    undoable: (given) => void (undo = given),
  };
  try {
    const result = await performer.perform(input, call, confirm);
    return { result, touched, undo };
  } catch (error) {
    // By name, since a handler may throw the class from another copy of this library.
    if ((error as Error | null)?.name === "ApcError") throw error;
    if (!caller.signal.aborted) console.error(error);
    throw bareFailure("action_failed");
  }
}
