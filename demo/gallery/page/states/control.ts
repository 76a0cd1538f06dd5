import type { ActionCall } from "apc-elements";
import { type Agent, customer, type Scene, type Section, TABLE } from "../scene.js";

const app = { policy: { tools: { set_seats: "write" } } } as const;
const NAMES: Record<string, string> = { harbour: "Harbour Freightways", juniper: "Juniper Dental" };
const INVOICE = `<p data-focus="invoice:inv_1042">Invoice 1042, for Juniper Dental</p>`;

/** An agent that has read, written twice, been refused and proposed a pack. */
async function busyAgent(scene: Scene): Promise<Agent> {
  const seats = new Map<string, number>();
  scene.root.groups = {
    options: [
      { id: "north", label: "North" },
      { id: "south", label: "South" },
    ],
    of: ({ id }) => [id === "harbour" ? "north" : "south"],
  };
  scene.root.titleOf = ({ id }) => NAMES[id ?? ""];
  scene.root.addResolver("customer", ({ id }) => NAMES[id ?? ""]);
  scene.root.addAction({
    name: "set_seats",
    schema: { properties: { id: { type: "string" }, seats: { type: "integer" } } },
    targets: ({ id }) => customer(id),
    handler(args: { id: string; seats: number }, call: ActionCall) {
      const before = seats.get(args.id) ?? 0;
      seats.set(args.id, args.seats);
      call.undoable({ state: () => seats.get(args.id), undo: () => seats.set(args.id, before) });
    },
  });
  const agent = await scene.agent("Scout");
  const setSeats = (id: string): Promise<unknown> =>
    agent.call("call_action", { name: "set_seats", args: { id, seats: 30 } });
  await agent.pin(customer("harbour"));
  await agent.call("read_target", customer("harbour"));
  await agent.call("propose_pack", { name: "Renewals", groups: ["north"], targets: [customer("juniper")] });
  await setSeats("harbour");
  await setSeats("juniper");
  await agent.call("read_target", customer("tidewell"));
  return agent;
}

export default {
  title: "Permissions and activity",
  tags: ["apc-permissions", "apc-activity"],
  states: {
    permissions: {
      title: "Switches, and a pack that the agent proposed",
      html: `<apc-permissions></apc-permissions>${INVOICE}`,
      app,
      height: 860,
      async play(scene) {
        await busyAgent(scene);
        await scene.press("summary");
        await scene.part("danger-button");
        (await scene.find("[part=switch]:nth-of-type(3)")).click();
        await scene.find("[part=switch][aria-checked=false]");
      },
    },
    "pack-empty": {
      title: "An agent whose pack gives it nothing",
      html: `<apc-permissions></apc-permissions>`,
      height: 600,
      async play(scene) {
        const agent = await scene.agent("Scout");
        await agent.call("propose_pack", { name: "Renewals" });
        const choice = (await scene.find("select:has(option + option)")) as HTMLSelectElement;
        choice.selectedIndex = 1;
        choice.dispatchEvent(new Event("change"));
        await scene.find("[part=hint].danger");
      },
    },
    "pack-delete": {
      title: "Asking before a pack is deleted",
      html: `<apc-permissions></apc-permissions>`,
      app,
      height: 860,
      async play(scene) {
        await busyAgent(scene);
        await scene.press("summary");
        (await scene.find("[role=checkbox][aria-checked=false]")).click();
        await scene.find("[role=checkbox][aria-checked=true] + [aria-checked=true]");
        await scene.press("danger-button");
      },
    },
    activity: {
      title: "Activity, with one write undone",
      html: `<apc-activity></apc-activity>${TABLE}`,
      app,
      height: 640,
      async play(scene) {
        await busyAgent(scene);
        await scene.find("[part=list-item]:nth-of-type(5)");
        (await scene.find("[part=list-item] > [part=button]")).click();
        await scene.find("[part=list-item]:nth-of-type(6)");
      },
    },
    "control-menu": {
      title: "In an agent’s menu",
      html: TABLE + INVOICE,
      root: { bar: "" },
      app,
      height: 760,
      async play(scene) {
        await busyAgent(scene);
        await scene.press("agent-button");
        await scene.press("summary");
        await scene.part("form");
      },
    },
    "control-empty": {
      title: "With no agent",
      html: `<apc-permissions></apc-permissions><br><apc-activity></apc-activity>`,
      height: 220,
      play: (scene) => scene.find("[part=list] + [part=hint]"),
    },
  },
} satisfies Section;
