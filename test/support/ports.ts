import { randomInt } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:net";

let nextPort = randomInt(20_000, 32_000);

/** For a server that comes back on its port: the system hands out none this low while it is down. */
export async function freePort() {
  const port = nextPort++;
  const probe = createServer().listen(port, "127.0.0.1");
  if (!(await once(probe, "listening").catch(() => false))) return freePort();
  await once(probe.close(), "close");
  return port;
}
