// Times one contender in a process of its own: contender.js NAME warm|cold ROWS_AS_JSON.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { dirname } from "node:path";
import process from "node:process";
import { PEERS } from "./peers/peers.js";
import { timed, warmMedian } from "./timing.js";

const CONTENDERS = {
  ...PEERS,

  /** With permissions and repeat-read records on, and a new conversation each time so that no read is a stub. */
  async ours() {
    const { createReadTool } = await import(
      `#src/runtimes/${globalThis.Deno ? "deno" : globalThis.Bun ? "bun" : "node"}`
    );
    const tools = new Map();
    let calls = 0;
    return async (file_path, range, row) => {
      const options = {
        permissions: { allow: [dirname(file_path)] },
        limits: { maxImageEdge: row.edge },
      };
      if (row.fresh || !tools.has(row)) tools.set(row, createReadTool(options));
      const { content, isError } = await tools.get(row).call(
        { file_path, ...range },
        { conversation: String(calls++) },
      );
      if (isError) throw new Error(content[0].text);
      return { bytes: content.reduce((sum, block) => sum + (block.base64?.length ?? 0) * 3 / 4, 0) };
    };
  },

  pdftoppm: () => (path, { pages }) => {
    const [first, last = first] = pages.split("-");
    const flags = ["-jpeg", "-r", "100", "-f", first, "-l", last, path];
    return {
      bytes: execFileSync("pdftoppm", flags, { maxBuffer: 2 ** 30, stdio: ["ignore", "pipe", "ignore"] }).length,
    };
  },

  "JSON.parse"() {
    let text;
    return (path) => void JSON.parse(text ??= fs.readFileSync(path, "utf8"));
  },
};

// Peers log, and the output is for the results alone.
console.log = console.debug = console.info = () => {};

const [name, mode, rows] = process.argv.slice(2);
const results = [];
let read;
for (const row of JSON.parse(rows)) {
  let last;
  const work = async () => last = await (read ??= await CONTENDERS[name]())(row.file, row.range ?? {}, row);
  const ms = await (mode === "cold" ? timed : warmMedian)(work);
  results.push({ ms, edge: last?.edge, bytes: last?.bytes });
}
process.stdout.write(JSON.stringify(results), () => process.exit());
