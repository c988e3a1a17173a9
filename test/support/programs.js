import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The path of the first of these programs that is on PATH. */
export function findProgram(...names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
}

/** Starts a server, and waits until it says `ready` on `stream`. Gives a function that stops it. */
export async function startProgram(program, flags, { ready, stream, signal, ...options }) {
  const stdio = stream === "stdout" ? ["ignore", "pipe", "inherit"] : ["ignore", "ignore", "pipe"];
  const child = spawn(program, flags, { ...options, stdio });
  const exited = once(child, "close");
  let output = "";
  await new Promise((resolve, reject) => {
    child[stream].on("data", (text) => {
      output += text;
      if (output.includes(ready)) resolve();
    });
    exited.then(() => reject(new Error(`${program} did not start:\n${output}`)));
  });
  return () => {
    child.kill(signal);
    return exited;
  };
}
