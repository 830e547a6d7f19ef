// `find` beside ripgrep, and the outline, on each runtime.
import { spawnSync } from "node:child_process";
import { input, source } from "../inputs.js";
import { ask, RUNTIMES } from "../processes.js";
import { figure, printTable, warmMedian } from "../timing.js";

const FLOOR = 0.7;

export async function run() {
  const [large, small] = [await input("1g.log"), await input("45k.js")];
  const cases = [
    ["a literal in 1 GB", large, { find: "Segmentation fault" }, FLOOR],
    ["the same in any case", large, { find: "segmentation fault" }, FLOOR],
    ["a pattern with a literal, in 1 GB", large, { find: "worker-\\d+ crashed" }],
    ["a pattern with none, in 10 MB", await input("10m.log"), { find: "\\d{11}" }],
    ["a literal in 45 KB", small, { find: "function scanNumber" }],
    ["^(a+)+$ on a line of 1 MB", await input("aaa.txt", () => `${"a".repeat(1e6)}!\n`), { find: "^(a+)+$" }],
    ["the outline of 45 KB", small, { view: "outline" }],
    ["the outline of 1 MB", await input("1m.js", () => source.slice(0, 1e6)), { view: "outline" }],
  ];
  const rows = [];
  for (const [name, file_path, more, floor] of cases) {
    const grep = () => spawnSync("rg", ["--line-number", "--smart-case", "--context=2", more.find, file_path]).error;
    if (more.find && grep()) throw new Error("ripgrep is one of the peers; install it.");
    const theirs = more.find && await warmMedian(grep);
    const ours = Object.keys(RUNTIMES).map((runtime) =>
      ask(runtime, "parts/find/ours.js", JSON.stringify({ file_path, ...more }))
    );
    const most = (field) => Math.max(...ours.map((result) => result[field]));
    const ratio = theirs && `${figure(theirs / most("ms"))}–${figure(theirs / Math.min(...ours.map(({ ms }) => ms)))}`;
    const verdict = theirs / most("ms") < floor ? " SHORT" : "";
    rows.push([
      name,
      ...ours.map(({ ms }) => figure(ms)),
      figure(theirs),
      (ratio ?? "") + verdict,
      figure(most("stall")),
      figure(most("grew")),
    ]);
  }
  printTable("find and outlines (ms)", [
    "work",
    ...Object.keys(RUNTIMES),
    "ripgrep",
    "ratio",
    "longest stall",
    "RSS growth, MB",
  ], rows);
}
