// Compressed logs beside gzip, the cost of a remote zip, and archives that are made to exhaust a reader.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { setTimeout } from "node:timers/promises";
import { ask, RUNTIMES } from "../processes.js";
import { figure, median, printTable, timed } from "../timing.js";
import { input } from "./archives/inputs.js";

const OURS = Object.keys(RUNTIMES);
const reads = (runtime, mode, call) => ask(runtime, "parts/archives/reads.js", mode, JSON.stringify(call));
const marked = (text, isMet) => isMet ? text : `${text} SHORT`;
/** Nothing is remembered of a file that was written a moment ago. */
const SETTLE_MS = 2100;

const HOSTILE = [
  ["64 GB of empty lines in gzip", "lines.gz"],
  ["the same, its tail", "lines.gz", { tail: 1 }],
  ["64 GB of zeros in gzip", "zeros.gz"],
  ["the same in zstd", "zeros.zst"],
  ["the same in bzip2", "zeros.bz2"],
  ["the same in xz", "zeros.xz"],
  ["64 GB of PDF in gzip", "pdf.gz"],
  ["8 GB of zeros in a tar.gz", "zeros.tgz", { part: "next" }],
  ["4 GB of zeros in a zip", "zeros.zip", { part: "zeros" }],
  ["the same, claiming 1 MB", "lying.zip", { part: "zeros" }],
  ["zips 50 deep", "deep.zip", { part: Array(50).fill("z").join("/") }],
  ["gzip 50 deep", "deep.gz"],
  ["1,000,000 entries in a zip", "million.zip"],
  ["499,000 entries in a zip, wrong part", "half million.zip", { part: "missing" }],
  ["1,000,000 entries in a tar.gz", "million.tgz"],
  ["the same, wrong part", "million.tgz", { part: "missing" }],
];

async function tail(file_path) {
  const samples = [];
  const pipeline = () => execFileSync("sh", ["-c", 'gzip -dc "$0" | tail -n 100', file_path]);
  while (samples.length < 3) samples.push(await timed(pipeline));
  const peer = median(samples);
  const rows = OURS.map((runtime) => {
    const { first, again } = reads(runtime, "repeat", { file_path, tail: 100 });
    const ratios = [marked(figure(peer / first), peer >= 2 * first), marked(figure(peer / again), peer >= 100 * again)];
    return [runtime, figure(peer), figure(first), figure(again), ...ratios];
  });
  const head = ["runtime", "gzip and tail", "first read", "repeat", "first: floor 2 ×", "repeat: floor 100 ×"];
  printTable("The last 100 lines of a 200 MB gzipped log (ms)", head, rows);
}

function walk(file_path) {
  const rows = OURS.map((runtime) => {
    const [first, second] = reads(runtime, "walk", { file_path });
    const growth = marked(figure(second.ms / first.ms), second.ms <= 1.5 * first.ms);
    return [runtime, figure(first.ms), figure(second.ms), growth, figure(first.peak), figure(second.peak)];
  });
  const head = [
    "runtime",
    "first half (ms)",
    "second half (ms)",
    "ratio: at most 1.5",
    "peak halfway (MB)",
    "at the end",
  ];
  printTable("Every page of a 40 MB gzipped log", head, rows);
}

function remoteZip() {
  const file_path = input("1 GB.zip");
  const { bytes } = reads("Deno", "fetched", { file_path, part: "500.txt" });
  fs.rmSync(file_path);
  const row = ["one small member of 1,001", marked(figure(bytes / 1000), bytes < 1e6)];
  printTable("A remote zip of 1 GB", ["read", "KB fetched: under 1,000"], [row]);
}

function hostile() {
  const rows = HOSTILE.map(([title, name, call]) => {
    const results = OURS.map((runtime) =>
      ask(runtime, "one_read.js", JSON.stringify({ file_path: input(name), ...call }))
    );
    const cells = results.map(({ ms, peak }) =>
      marked(`${figure(ms)} ms, ${figure(peak)} MB`, ms < 5000 && peak < 512)
    );
    return [title, [...new Set(results.map(({ outcome }) => outcome))].join(", "), ...cells];
  });
  printTable("Hostile archives: within 5 s and 512 MB", ["archive", "outcome", ...OURS], rows);
}

export async function run() {
  const [large, small] = [input("200 MB.log.gz"), input("40 MB.log.gz")];
  await setTimeout(SETTLE_MS);
  await tail(large);
  walk(small);
  remoteZip();
  hostile();
}
