// The double-dummy solver beside libdds, each on one thread; and importing into the deal library.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { dealBoard } from "../../dist/formats/bridge/deal.js";
import { writeBoards } from "../../dist/formats/bridge/files/index.js";
import { dealText } from "../../dist/formats/bridge/files/pbn-write.js";
import { solveDeal } from "../../dist/formats/bridge/solver/index.js";
import { starterDeals } from "../../dist/node/bridge/starters.js";
import { CLI, runNode } from "../command.js";
import { cpuSeconds } from "../cpu.js";

const DEALS = Number(process.env.BRIDGE_DEALS ?? 50);

/** Null where the driver cannot be built. */
function solveWithDds(folder, deals) {
  const program = join(folder, "tables");
  const source = fileURLToPath(new URL("../dds/tables.c", import.meta.url));
  try {
    execFileSync(process.env.CC ?? "cc", ["-O2", source, "-o", program, "-ldds"], { stdio: "pipe" });
  } catch {
    return null;
  }
  const input = deals.map((hands) => `${dealText(hands)}\n`).join("");
  const lines = execFileSync(program, { input, encoding: "utf8", cwd: folder }).trim().split("\n");
  return { seconds: Number(lines.pop()), tables: lines.map((line) => line.trim()) };
}

function solver(folder, report) {
  const deals = Array.from({ length: DEALS }, (_, at) => dealBoard(2024, at + 1).hands);
  const before = cpuSeconds();
  const tables = deals.map((hands) => solveDeal(hands).flat().join(" "));
  const seconds = cpuSeconds() - before;
  const ours = {
    name: `20-cell table, mean of ${DEALS} random deals`,
    value: (1000 * seconds) / DEALS,
    unit: "ms of CPU",
  };
  const dds = solveWithDds(folder, deals);
  if (!dds) {
    report(ours);
    report({ name: "libdds", value: "not found", unit: "(libdds-dev)" });
    return;
  }
  const theirs = (1000 * dds.seconds) / DEALS;
  const ratio = ours.value / theirs;
  const differing = tables.filter((table, at) => table !== dds.tables[at]).length;
  report({ name: "the same by libdds", value: theirs, unit: "ms of CPU" });
  report({ ...ours, ratio, target: "at most 5", met: ratio <= 5 });
  report({ name: "tables that differ from libdds", value: differing, target: 0, met: differing === 0 });
}

function importing(folder, report) {
  const played = starterDeals().map(({ board }) => board);
  const measure = (count) => {
    const file = join(folder, `${count}.pbn`);
    const boards = Array.from({ length: count }, (_, at) => ({
      ...played[at % played.length],
      number: String(at + 100),
    }));
    writeFileSync(file, [...writeBoards(boards, "pbn")].join(""));
    // An import that held on to its boards would die in a heap this small.
    const meter = ["--max-old-space-size=48", "--import", new URL("../peak-memory.js", import.meta.url).href];
    const { stderr, milliseconds } = runNode([...meter, CLI, "bridge", "import", file, "--library", `${file}.sqlite`]);
    return { seconds: milliseconds / 1000, megabytes: Number(/peak (\d+) kB/.exec(stderr)[1]) / 1024 };
  };
  const [small, large] = [measure(10_000), measure(50_000)];
  const [time, memory] = [large.seconds / small.seconds, large.megabytes / small.megabytes];
  const name = "importing 50,000 played boards, against 10,000";
  report({ name, value: large.seconds, unit: "s", ratio: time, target: "at most 6", met: time <= 6 });
  report({ name: "its peak memory, with the heap capped at 48 MB", value: large.megabytes, unit: "MB", ratio: memory });
}

export default async function bridge({ report }) {
  const folder = mkdtempSync(join(tmpdir(), "cardwright-bench-"));
  try {
    solver(folder, report);
    importing(folder, report);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
