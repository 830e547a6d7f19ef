// The benchmark itself. See docs/benchmarks.md.
import fs from "node:fs";
import { cpus } from "node:os";
import { resolve } from "node:path";
import process from "node:process";
import { parseArgs } from "node:util";
import { edge } from "./edge.js";
import { allInputs, FOLDER } from "./inputs.js";
import { interfaces } from "./interfaces.js";
import { ask, RUNTIMES } from "./processes.js";
import { rowFor, ROWS } from "./rows.js";
import { cold, warm } from "./speed.js";
import { printTable } from "./timing.js";

/** The benchmarks that make their own inputs and tables. */
const PARTS = fs.readdirSync(new URL("parts", import.meta.url)).flatMap((name) => /^(\w+)\.js$/.exec(name)?.[1] ?? []);

const options = {
  only: { type: "string", default: ["warm", "cold", "interfaces", "resources", "edge", ...PARTS].join() },
  rows: { type: "string", default: "" },
};
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const wanted = (part) => values.only.split(",").includes(part);
const rows = (positionals.length ? positionals.map((path) => rowFor(resolve(path))) : ROWS)
  .filter(({ name }) => new RegExp(values.rows).test(name))
  .map((row) => ({ ...row, file: resolve(FOLDER, row.file) }));

console.log(`${cpus().length} cores of ${cpus()[0].model}, ${process.platform}. Inputs are in ${FOLDER}.`);
await allInputs();

if (wanted("warm") || wanted("interfaces")) warm(rows);
if (wanted("cold")) {
  const floors = {
    "45 KB source": { against: "qwen-code", floor: 1 },
    "11 KB source": {},
    "12 MP photo to 2000 px": {},
    "10 PDF pages": {},
  };
  cold(rows.filter(({ name }) => floors[name]).map((row) => ({ ...row, floor: undefined, ...floors[row.name] })));
}
if (wanted("interfaces")) await interfaces(rows);
if (wanted("resources")) {
  const runtimes = Object.keys(RUNTIMES);
  const results = ask("Node 26", "probe.js").map((
    probe,
  ) => [probe, ...runtimes.map((runtime) => ask(runtime, "probe.js", probe, FOLDER))]);
  printTable("Memory, stalls and scaling", ["measure", ...runtimes], results);
}
if (wanted("edge")) await edge();
for (const part of PARTS.filter(wanted)) {
  await (await import(`./parts/${part}.js`)).run(positionals.map((path) => resolve(path)));
}
