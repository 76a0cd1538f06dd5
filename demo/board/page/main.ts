import "apc-elements/define";
import { bootstrapApplication } from "@angular/platform-browser";
import { provideRouter } from "@angular/router";
import { ignoreDoubleClicks } from "../../shared/double-clicks.js";
import { Archive } from "./archive.js";
import { Board } from "./board.js";
import { Shell } from "./shell.js";

const routes = [
  { path: "", component: Board, title: "Board · Slipway" },
  { path: "archive", component: Archive, title: "Archive · Slipway" },
  { path: "**", redirectTo: "" },
];

ignoreDoubleClicks();
await bootstrapApplication(Shell, { providers: [provideRouter(routes)] });
