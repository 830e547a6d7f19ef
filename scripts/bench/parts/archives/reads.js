// Reads in a new process, with their times and the peak memory: reads.js MODE ARGUMENTS_AS_JSON.
import fs from "node:fs";
import process from "node:process";
import { api } from "../../../../tests/support/local.js";
import { median, timed } from "../../timing.js";

const [mode, input] = [process.argv[2], JSON.parse(process.argv[3])];
const newTool = () => api.createReadTool({ dedupe: false });
const peak = () => /VmHWM:\s+(\d+)/.exec(fs.readFileSync("/proc/self/status", "utf8"))[1] / 1024;

async function medianOf(runs, work) {
  const samples = [];
  while (samples.length < runs) samples.push(await timed(work));
  return median(samples);
}

const modes = {
  /** A tool's first read of the file, and the same read again. */
  async repeat() {
    let tool;
    const first = await medianOf(3, () => (tool = newTool()).read(input));
    return { first, again: await medianOf(51, () => tool.read(input)) };
  },
  /** Every page, with the time and the peak memory of each half. */
  async walk() {
    const tool = newTool();
    const marks = [];
    for (let next = input; next;) {
      let cursor;
      const ms = await timed(async () => ({ cursor } = await tool.read(next)));
      marks.push({ ms, peak: marks.length % 16 ? marks.at(-1).peak : peak() });
      next = cursor && { file_path: cursor };
    }
    const halves = [marks.slice(0, marks.length >> 1), marks.slice(marks.length >> 1)];
    return halves.map((half) => ({ ms: half.reduce((sum, { ms }) => sum + ms, 0), peak: half.at(-1).peak }));
  },
  /** The bytes that one read fetches of a file that counts as remote. */
  async fetched() {
    const { metered } = await import("../../../../tests/support/archives.js");
    const { diskFiles } = await import("#src/runtimes/server/disk");
    const cost = { bytes: 0 };
    await api.createReadTool({ fileSystem: metered(diskFiles, cost) }).read(input);
    return cost;
  },
};

console.log(JSON.stringify(await modes[mode]()));
