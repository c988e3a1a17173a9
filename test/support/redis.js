import { once } from "node:events";
import { createServer } from "node:net";
import { findProgram, startProgram } from "./programs.js";

/** Undefined where there is none: use `describe.skipIf(!REDIS)`. CI installs it. */
export const REDIS = findProgram("redis-server");

/** A loopback port that nothing listens on. */
export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** A real Redis on loopback that keeps nothing on disk. The caller must `stop` it. */
export async function startRedis({ port, password } = {}) {
  port ??= await freePort();
  const flags = [
    "--port",
    String(port),
    "--bind",
    "127.0.0.1",
    "--save",
    "",
    ...(password ? ["--requirepass", password] : []),
  ];
  const stop = await startProgram(REDIS, flags, { ready: "Ready to accept connections", stream: "stdout" });
  return {
    port,
    url: `redis://${password ? `:${password}@` : ""}127.0.0.1:${port}`,
    stop,
  };
}
