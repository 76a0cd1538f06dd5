import { serveApp } from "./shared/serve-app.js";
import { serveFolder } from "./shared/serve-folder.js";

export interface Place {
  /** 0 picks a free one. */
  port: number;
  /** The folder that keeps this demo's agents. */
  data: string;
  /** The origin of the dock that runs beside the demos, and vouches for them. */
  dock: string;
}

export interface Demo {
  /** Its folder under demo/. */
  name: string;
  title: string;
  stack: string;
  summary: string;
  /** What a visitor should do first. */
  tryThis: string;
  /** Gives the demo's origin once it is listening. */
  start(place: Place): Promise<string>;
}

/** Each takes the port after the one before it. Add at the end, so that agents' URLs stay valid. */
export const DEMOS: Demo[] = [
  {
    name: "analytics",
    title: "Quaylight Insights",
    stack: "HTML and TypeScript",
    summary:
      "Customer analytics with server tools of its own. A bar leads to the customers behind it, and an agent can be limited to one region.",
    tryThis: "No agent at hand? Connect the test client in the side panel.",
    start: async (place) => serveApp("analytics", place, (await import("./analytics/app.js")).app),
  },
  {
    name: "static",
    title: "Ninefold Roasters",
    stack: "One HTML file",
    summary: "A wholesale price list with one script tag and no JavaScript of its own, served by apc serve.",
    tryThis: "Drop your agent on a price and ask what 40 kg would cost.",
    start: (place) => serveFolder("static", place),
  },
  {
    name: "gallery",
    title: "Gallery",
    stack: "For designers",
    summary:
      "Every element in every state, with a live theme editor and three themes made only of parts and tokens.",
    tryThis: "Choose the Sticker theme, move a slider and copy the CSS.",
    start: (place) => serveApp("gallery", place, { name: "Gallery" }),
  },
  {
    name: "board",
    title: "Slipway",
    stack: "Angular",
    summary:
      "A task board whose actions change with the screen. An agent adds, moves and archives tasks through the app's own forms and handlers.",
    tryThis: "Ask your agent to purge the archive, and see it wait for your approval.",
    start: async (place) => serveApp("board", place, (await import("./board/app.js")).app, "angular"),
  },
  {
    name: "workspace",
    title: "Fieldbook",
    stack: "React",
    summary:
      "A notebook that lives in the browser and works from any static host. You choose what an agent may read and write, and can undo what it did.",
    tryThis: "Ask your agent to add a task, then open Agent access and undo it.",
    async start(place) {
      const { POLICY } = await import("./workspace/policy.js");
      // The notebook is in the browser, so the page shares what it shows as context.
      const screens = { notebook: () => ({ tool: "list_actions", args: {} }) };
      return serveApp("workspace", place, { name: "Fieldbook", policy: POLICY, screens }, "react");
    },
  },
  {
    name: "feed",
    title: "Quaylight Radar",
    stack: "Vue",
    summary:
      "A market feed that shares only keys with Insights. One agent, paired with both through the dock, joins a post to the customers whom it cost.",
    tryThis: "Drop the dock’s pet on Rotabeam’s August offer, and ask whom it cost us.",
    start: async (place) => serveApp("feed", place, (await import("./feed/app.js")).app, "vue"),
  },
  {
    name: "report",
    title: "Saltmarsh Ferries",
    stack: "No marks",
    summary:
      "A yearly report in which nothing is marked. Its cards, rows, words and chart can all be pointed at, several at once.",
    tryThis: "Drop your agent on the chart and ask why it dips in July.",
    start: (place) => serveFolder("report", place),
  },
];
