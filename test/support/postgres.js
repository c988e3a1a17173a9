import { execFile, execFileSync } from "node:child_process";
import { chownSync, existsSync, mkdtempSync, readdirSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { findProgram, startProgram } from "./programs.js";
import { freePort } from "./redis.js";

const DEBIAN = "/usr/lib/postgresql";

function findInitdb() {
  const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN).sort((a, b) => b - a) : [];
  return versions.map((version) => join(DEBIAN, version, "bin", "initdb")).find(existsSync) ?? findProgram("initdb");
}

/** Undefined where there is none: use `describe.skipIf(!POSTGRES)`. CI installs it. */
export const POSTGRES = findInitdb();
if (!POSTGRES) console.warn("PostgreSQL is not installed, so the tests that need it are skipped.");

/** PostgreSQL refuses to run as root. */
function owner() {
  if (process.getuid?.() !== 0) return {};
  const id = (flag) => Number(execFileSync("id", [flag, "nobody"], { encoding: "utf8" }));
  return { uid: id("-u"), gid: id("-g") };
}

/** A real PostgreSQL on loopback, with an empty database. The caller must `stop` it. */
export async function startPostgres() {
  const folder = mkdtempSync(join(tmpdir(), "cardwright-postgres-"));
  const options = { ...owner(), cwd: folder };
  if (options.uid !== undefined) chownSync(folder, options.uid, options.gid);
  const creation = ["--pgdata", folder, "--username", "cardwright", "--auth", "trust", "--encoding", "UTF8"];
  await promisify(execFile)(POSTGRES, [...creation, "--no-locale", "--no-sync"], options);
  const port = await freePort();
  const flags = ["-D", folder, "-p", String(port), "-h", "127.0.0.1", "-c", "unix_socket_directories="];
  const program = join(dirname(realpathSync(POSTGRES)), "postgres");
  const ready = "ready to accept connections";
  const stop = await startProgram(program, flags, { ...options, ready, stream: "stderr", signal: "SIGINT" });
  return {
    port,
    url: `postgres://cardwright@127.0.0.1:${port}/postgres`,
    async stop() {
      await stop();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
