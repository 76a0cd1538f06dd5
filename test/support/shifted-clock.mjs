// Loaded into a child process. Its time of day is off by the milliseconds in CLOCK_SHIFT_FILE, while its timers
// run on, as when a machine's clock is set.
import { readFileSync } from "node:fs";

const RealDate = Date;
const now = () => RealDate.now() + Number(readFileSync(process.env.CLOCK_SHIFT_FILE, "utf8"));

globalThis.Date = new Proxy(RealDate, {
  construct: (_, args, target) => Reflect.construct(RealDate, args.length > 0 ? args : [now()], target),
  get: (_, name) => (name === "now" ? now : RealDate[name]),
});
