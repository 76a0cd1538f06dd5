import { LitElement } from "lit";

/** For every boolean property. Vue and Svelte write a false value as "false", which must not switch it on. */
export const flag = (text: string | null): boolean => text !== null && text !== "false";

/** The base of every element with properties. */
export class ApcBase extends LitElement {
  constructor() {
    super();
    // Vue sets a bare attribute as true only where it finds a boolean already, and otherwise as "".
    for (const [name, { type }] of new.target.elementProperties) {
      if (type === Boolean) Reflect.set(this, name, false);
    }
  }
}
