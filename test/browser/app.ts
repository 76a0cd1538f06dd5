import { fixture, waitUntil } from "@open-wc/testing";
import { sendMouse } from "@web/test-runner-commands";
import { memoryTransport } from "../../src/transports/memory.js";

// The script mounts a root of its own unless it finds one as it loads.
const standIn = Object.assign(document.createElement("apc-root"), { transport: [] });
document.body.append(standIn);
/** The elements are the shipped script's, so a test takes these from it and not from the source. */
export const { ApcError, registerStrings } = await import("apc-elements/cdn/apc.js");
standIn.remove();

export const TABLE = `<table><thead><tr><th>Customer</th><th>Seats</th></tr></thead><tbody>
<tr id="a" data-focus="customer:cus_1"><td>Harbour Freightways</td><td>25</td></tr>
<tr id="b" data-focus="customer:cus_2"><td>Juniper Dental</td><td>8</td></tr></tbody></table>`;

export async function until(what, probe) {
  let value;
  await waitUntil(async () => (value = await probe()), `waiting for ${what}`, {
    timeout: 45_000,
    interval: 15,
  });
  return value;
}

/** Every match in the page, shadow roots and our own layer included. */
export function deepAll(selector, root: ParentNode = document) {
  return [...root.querySelectorAll("*")].flatMap((element) => [
    ...(Element.prototype.matches.call(element, selector) ? [element] : []),
    ...(element.shadowRoot ? deepAll(selector, element.shadowRoot) : []),
  ]);
}

export const shown = (selector) =>
  deepAll(selector).find((element) => element.checkVisibility({ visibilityProperty: true }));
export const part = (name) => until(`the ${name} part`, () => shown(`[part~=${name}]`));

export function centre(element): [number, number] {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [Math.round(x + width / 2), Math.round(y + height / 2)];
}

/** Aims once the page is painted, as a person does: a popover that has just grown is placed anew in that frame. */
export async function click(element) {
  await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
  await sendMouse({ type: "click", position: centre(element) });
}

export async function openPopover(button, name) {
  await click(await part(button));
  return until(`the ${name}`, () => {
    const popover = shown(`[part=${name}]`);
    return popover && shown("[part=heading]") && popover;
  });
}

/** Presses `mark` and carries it to an element or a point, without letting go. */
export async function carry(mark, to) {
  await sendMouse({ type: "move", position: centre(mark) });
  await sendMouse({ type: "down" });
  await sendMouse({ type: "move", position: Array.isArray(to) ? to : centre(to) });
}

export async function drag(mark, to) {
  await carry(mark, to);
  await sendMouse({ type: "up" });
}

/** Mounts `body` in a root on the memory transport, with one agent. */
export async function mountApp(
  body = TABLE,
  { attributes = "bar", app = undefined, scope = undefined } = {},
) {
  const transport = memoryTransport({ app });
  const holder = await fixture(`<div style="margin: 96px 16px"></div>`);
  holder.innerHTML = `<apc-root ${attributes}>${body}</apc-root>`;
  const root = holder.firstElementChild;
  root.transport = transport;

  async function addAgent(name, scope = undefined) {
    const { grantId } = await root.createAgent({ name, scope });
    const grant = () => root.agents.flatMap(({ grants }) => grants).find(({ id }) => id === grantId);
    /** A tool's answer, or its failure. */
    const call = async (tool, args = {}) => {
      const outcome = await transport.call(grantId, tool, args);
      return outcome.ok ? outcome.value : outcome.failure;
    };
    const mark = () => shown(`[data-grant="${grantId}"]:not([data-apc-badge])`);
    await until("the mark", mark);
    return {
      grantId,
      call,
      mark,
      badge: () => shown(`[data-grant="${grantId}"][data-apc-badge]`),
      pin: () => grant().pin,
      pinned: async () => (await until("a pin", () => grant().pin)).target,
      async read() {
        const { focus } = await call("get_current_view");
        return call(focus.next, focus.next_args);
      },
    };
  }

  return {
    root,
    transport,
    addAgent,
    agent: await addAgent("Scout", scope),
    $: (selector) => deepAll(selector)[0],
  };
}
