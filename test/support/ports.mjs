import { randomInt } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:net";

let nextPort = randomInt(20_000, 32_000);

/** The system hands out no port this low, so it stays free until its server starts, or starts again. */
export async function freePort() {
  const port = nextPort++;
  const probe = createServer().listen(port, "127.0.0.1");
  if (!(await once(probe, "listening").catch(() => false))) return freePort();
  await once(probe.close(), "close");
  return port;
}
