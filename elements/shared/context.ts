import { createContext } from "@lit/context";
import type { Lazy } from "../../src/page/lazy.js";
import type { PageSession } from "../../src/page/session.js";
import type { Controllers } from "../root/controllers.js";
import type { Docking } from "../root/docking/docking.js";
import type { Declarations, RootHost } from "./declarations.js";

/** What a root gives to the elements that it serves. */
export interface RootContext {
  root: RootHost;
  session: PageSession;
  declared: Declarations;
  /** Loaded once there is an agent, and before any link counts as online. */
  controllers: Lazy<Controllers>;
  docking: Lazy<Docking>;
}

/** The key is a string, so that two copies of the library on one page agree. */
export const rootContext = createContext<RootContext>("apc-root");
