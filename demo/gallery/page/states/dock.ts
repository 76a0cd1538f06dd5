import type { AppLabel, DockState, PairingState } from "apc-elements/protocol";
import type { Scene, Section } from "../scene.js";

const app = (host: string, name: string, verified: boolean): AppLabel => ({
  id: host.replace(".", "_"),
  kind: "mcp",
  origin: `https://${host}`,
  name,
  verified,
});
const INSIGHTS = app("insights.example", "Quaylight Insights", true);
const EMPTY: DockState = { hub: "https://dock.example", agents: [], requests: [] };

const PAIRING: DockState = {
  ...EMPTY,
  requests: [
    { id: "r1", agent: "scout", app: app("shop.example", "Shop", false), warn: true, expiresInMs: 120_000 },
  ],
  agents: [
    {
      id: "scout",
      name: "Scout",
      tint: 0,
      connected: true,
      waiting: false,
      ticket: "",
      hasReadPin: true,
      pairings: [
        { id: "p1", app: INSIGHTS, status: "paired", idle: false },
        {
          id: "p2",
          app: app("board.example", "Board", true),
          status: "pending",
          idle: false,
          expiresInMs: 120_000,
        },
      ],
      pointing: {
        app: INSIGHTS,
        target: { kind: "customer", id: "juniper", part: null, params: null },
        read: true,
      },
      calls: [{ at: "2027-01-04T09:30:00Z", tool: "get_customer", app: INSIGHTS.id, outcome: "ok" }],
    },
  ],
};

const READER: AppLabel = {
  id: "page",
  kind: "reader",
  origin: "chrome-extension://extension",
  name: "Browser extension",
  verified: false,
};

const READING: DockState = {
  ...EMPTY,
  requests: [{ id: "r2", agent: "scout", app: READER, warn: false, check: "2714", expiresInMs: 120_000 }],
  agents: PAIRING.agents.map((agent) => ({
    ...agent,
    pairings: [{ id: "p3", app: READER, status: "paired", idle: false }],
    pointing: { app: READER, target: null, read: true },
    calls: [],
  })),
  readings: [{ site: "ferries.example", at: "2027-01-04T09:30:00Z", bytes: 1_200 }],
};

const NOTES: AppLabel = { ...app("notes.example", "Notes", false), kind: "page" };
const POLICY = { unknownTool: "destructive", tools: { add_note: "write", search: "read" } } as const;
const LOOSER = {
  ...POLICY,
  tools: { ...POLICY.tools, wipe: "write" },
  rateLimit: { perToolPerMin: 30 },
} as const;

const withPage = (pairing: Omit<PairingState, "id" | "app" | "idle">): DockState => ({
  ...EMPTY,
  agents: PAIRING.agents.map((agent) => ({
    ...agent,
    pairings: [{ id: "p4", app: NOTES, idle: false, policy: POLICY, ...pairing }],
    pointing: null,
    calls: [],
  })),
});

const UNFINISHED: DockState = {
  ...EMPTY,
  approved: [{ id: "a1", agent: "scout", origin: "https://board.example", expiresInMs: 240_000 }],
  endings: [{ id: "e1", agent: "scout", kind: "mcp", origin: "https://shop.example", reason: "expired" }],
  agents: PAIRING.agents.map((agent) => ({
    ...agent,
    connected: false,
    pairings: [],
    pointing: null,
    calls: [],
  })),
};

async function show(scene: Scene, preview: DockState): Promise<void> {
  scene.root.append(Object.assign(document.createElement("apc-dock"), { preview }));
  await scene.part("pet");
}

export default {
  title: "The dock",
  tags: ["apc-dock"],
  states: {
    "dock-welcome": {
      title: "A newcomer",
      html: "",
      wide: true,
      height: 640,
      play: (scene) => show(scene, EMPTY),
    },
    "dock-extension": {
      title: "The browser extension",
      html: "",
      wide: true,
      height: 900,
      play: (scene) => show(scene, READING),
    },
    "dock-page-code": {
      title: "A page with no server: its policy and its code",
      html: "",
      wide: true,
      height: 980,
      play: (scene) => show(scene, withPage({ status: "pending", warn: true, expiresInMs: 120_000 })),
    },
    "dock-page-policy": {
      title: "A page asks for an agent, and one has changed its policy",
      html: "",
      wide: true,
      height: 980,
      play(scene) {
        // As when a page has opened the dock's tab.
        history.replaceState(null, "", "#send_to=https://atlas.example");
        window.opener = window;
        return show(scene, withPage({ status: "paired", proposal: { id: "next", policy: LOOSER } }));
      },
    },
    "dock-unfinished": {
      title: "A pairing that ran out, one that goes on in the app, and a lost address",
      html: "",
      wide: true,
      height: 900,
      play: (scene) => show(scene, UNFINISHED),
    },
    "dock-pairing": {
      title: "A code, a warning and a paired app",
      html: "",
      wide: true,
      height: 1_040,
      async play(scene) {
        await show(scene, PAIRING);
        await scene.press("summary");
      },
    },
  },
} satisfies Section;
