import { ApcError } from "apc-elements";
import { customer, type Scene, type Section, TABLE } from "../scene.js";

const html = `<header><b>Customers</b><apc-agents></apc-agents></header>${TABLE}`;
const height = 340;
const CHART = `<svg data-focus="chart:seats" viewBox="0 0 300 110" role="img" aria-label="Seats by month">
  <polyline points="10,90 66,70 122,74 178,30 234,80 290,20" fill="none" stroke="currentColor" stroke-width="2" />
</svg>`;

/** A pointer of the scene's own, so that the visitor's does not end its drag. */
function pointer(target: Element, type: string, at: Element = target): void {
  const { x, y, width, height } = at.getBoundingClientRect();
  const place = { clientX: x + width / 2, clientY: y + height / 2 };
  const init = { ...place, pointerId: 99, isPrimary: true, buttons: 1, bubbles: true, composed: true };
  target.dispatchEvent(new PointerEvent(type, init));
}

async function carry(scene: Scene, onto = "[data-focus$=juniper]"): Promise<HTMLElement> {
  const mark = await scene.part("mark");
  const target = await scene.find(onto);
  pointer(mark, "pointerdown");
  pointer(mark, "pointermove", target);
  await scene.part("outline");
  return target;
}

export default {
  title: "Pointing",
  tags: ["apc-root", "apc-pin", "apc-rule", "apc-view"],
  states: {
    dragging: {
      title: "Dragging a mark",
      html,
      height,
      play: (scene) => scene.agent("Scout").then(() => carry(scene)),
    },
    unmarked: {
      title: "Dragging over unmarked content",
      html: html.replace(/ data-focus=".*?"/g, ""),
      root: { pointing: "any" },
      height,
      play: (scene) => scene.agent("Scout").then(() => carry(scene, "tbody tr:nth-child(2) td")),
    },
    picture: {
      title: "Dragging over a chart whose picture will go",
      html: `<header><b>Seats</b><apc-agents></apc-agents></header>${CHART}`,
      root: { pictures: "" },
      height,
      play: (scene) => scene.agent("Scout").then(() => carry(scene, "[data-focus^=chart]")),
    },
    missed: {
      title: "A drop on nothing",
      html,
      height,
      async play(scene) {
        await (await scene.agent("Scout")).pin(customer("juniper"));
        const heading = await scene.find("header b");
        const mark = await scene.part("mark");
        pointer(mark, "pointerdown");
        pointer(mark, "pointermove", heading);
        await scene.part("pointable");
        pointer(heading, "pointerup");
        await scene.part("missed");
      },
    },
    choosing: {
      title: "Choosing by tap or keyboard",
      html,
      height,
      async play(scene) {
        await scene.agent("Scout");
        await scene.press("mark");
        await scene.part("toast");
        const row = await scene.find("[data-focus$=harbour]");
        pointer(row, "pointermove");
        await scene.part("outline");
      },
    },
    badges: {
      title: "Badges, unread and read, on a pin and by a rule",
      html: `<apc-view screen="overview"></apc-view>
        <apc-rule selector="[data-total]" kind="figure" id-from="data-total"></apc-rule>
        <header><b>Overview</b></header>
        <div class="shelf">
          <apc-pin data-focus="figure:seats"><div class="tile"><small>Seats</small><b>47</b></div></apc-pin>
          <div class="tile" data-total="customers"><small>Customers</small><b>3</b></div>
        </div>`,
      height: 200,
      async play(scene) {
        await (await scene.agent("Scout")).pin({ kind: "figure", id: "seats" });
        await (await scene.agent("Ledger")).pin({ kind: "figure", id: "customers" });
        const reader = await scene.agent("Drafts");
        await reader.pin({ kind: "figure", id: "seats" });
        await reader.call("get_current_view");
        await scene.find("[data-apc-badge=read]");
      },
    },
    "read-failed": {
      title: "A pin that its agent could not read",
      html,
      height: 200,
      async play(scene) {
        scene.root.addResolver("customer", () =>
          Promise.reject(new ApcError("offline", "The ledger is away.")),
        );
        const agent = await scene.agent("Scout");
        await agent.pin(customer("juniper"));
        await agent.call("get_current_view");
        await agent.call("read_target", { kind: "customer", id: "juniper" });
        await scene.part("failed-badge");
      },
    },
    several: {
      title: "Several things, and the pin’s editor",
      html,
      height: 420,
      async play(scene) {
        const { grantId } = await scene.agent("Scout");
        await scene.root.pin(grantId, ["tidewell", "harbour"].map(customer), {
          note: "Why did these leave?",
        });
        await scene.part("numbered-badge");
        await scene.press("agent-button");
        (await scene.find("[part~=menu] [part=button]")).click();
        await scene.part("pin-editor");
      },
    },
    words: {
      title: "Selected words",
      html: `<header><b>Notes</b><apc-agents></apc-agents></header>
        <p data-focus="note:july">Juniper Dental asked about <span>pro rata credit</span> for its unused seats.</p>`,
      height: 200,
      async play(scene) {
        await scene.agent("Scout");
        getSelection()!.selectAllChildren(await scene.find("p span"));
        pointer(await carry(scene, "p span"), "pointerup");
        await scene.part("words");
        getSelection()!.empty();
      },
    },
    flash: {
      title: "What an agent has just read, held still",
      html: TABLE,
      root: { style: "--apc-flash-duration: 3600s" },
      height: 200,
      async play(scene) {
        const agent = await scene.agent("Scout");
        await agent.pin(customer("juniper"));
        await agent.call("get_current_view");
        await agent.call("read_target", { kind: "customer", id: "juniper" });
        await scene.part("outline");
      },
    },
    note: {
      title: "An agent points back",
      html,
      height,
      async play(scene) {
        const agent = await scene.agent("Scout");
        await agent.call("point_at", {
          kind: "customer",
          id: "juniper",
          note: "They use 3 of these 8 seats.",
        });
        await scene.part("note");
      },
    },
    refusal: {
      title: "A drop outside an agent’s scope",
      html,
      height,
      app: { scopes: { options: [{ id: "north", label: "North only" }], sees: () => false } },
      async play(scene) {
        await scene.agent("Scout", { scope: "north" });
        pointer(await carry(scene), "pointerup");
        await scene.part("toast");
      },
    },
  },
} satisfies Section;
