// What everyday jobs cost a model, in tokens and calls, with each read tool alone.
import { Buffer } from "node:buffer";
import process from "node:process";
import { loadTokenCounter } from "#src/kernels/tokens";
import { api } from "../../../tests/support/local.js";
import { code, notebook, stream } from "../../../tests/support/notebooks.js";
import { lines, pdf } from "../../../tests/support/pdf.js";
import { font, input, logText, photo, prose, source } from "../inputs.js";
import { PEERS } from "../peers/peers.js";
import { printTable } from "../timing.js";

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const MAX_CALLS = 1000;

/** 2,800 lines of real code, which end between two functions. */
function program() {
  const rows = source.split("\n");
  return `${rows.slice(0, rows.findIndex((row, at) => at >= 2800 && /^function /.test(row))).join("\n")}\n`;
}
const functionsOf = (text) => [...text.matchAll(/^ {0,2}function (\w+)\(/gm)].map(([, name]) => name);
const WANTED = functionsOf(program()).at(-12);

const PASSAGES = {
  40: "The warranty lasts two years",
  181: "The warranty excludes frost",
  333: "Claims under the warranty",
};

/** Each is done once all of `facts` have been shown. `ours` is our one call, and `most` its allowance of tokens. */
const JOBS = [
  {
    name: "a function in 2,800 lines",
    file: ["program.js", program],
    ours: { find: `function ${WANTED}(` },
    facts: [`function ${WANTED}(`],
    most: 1000,
  },
  {
    name: "the outline of 2,800 lines",
    file: ["program.js", program],
    ours: { view: "outline" },
    facts: functionsOf(program()),
    most: 5000,
  },
  {
    name: "the error after a progress bar",
    file: [
      "build.log",
      () =>
        `${logText(40)}${
          times(4000, (at) => `\r\x1b[32mBuilding\x1b[0m ${"#".repeat(at / 100).padEnd(40)} ${at}/4000`).join("")
        }\n\x1b[31merror\x1b[0m: linker failed\n`,
    ],
    ours: { tail: 10 },
    facts: ["linker failed"],
    most: 1000,
  },
  {
    name: "a line in a 200,000-line log",
    file: ["long.log", () => `${logText(150_000)}2027-01-02T10:59:59.000Z FATAL pool exhausted\n${logText(49_999)}`],
    ours: { find: "FATAL" },
    facts: ["pool exhausted"],
    most: 500,
  },
  {
    name: "text after an inline picture",
    file: [
      "inline.md",
      async () =>
        `# Notes\n\n![chart](data:image/jpeg;base64,${
          (await photo(800, 600)).toString("base64")
        })\n\nThe total is 42.\n`,
    ],
    ours: {},
    facts: ["The total is 42."],
    most: 300,
  },
  {
    name: "every cell of a notebook with four 3,000-line outputs",
    file: [
      "training.ipynb",
      () =>
        notebook(times(4, (cell) =>
          code(
            `train(fold=${cell})`,
            stream(times(3000, (at) => `step ${at} loss ${(1 / (at + 1)).toFixed(5)}\n`)),
          ))),
    ],
    ours: {},
    facts: times(4, (cell) => `train(fold=${cell})`),
    most: 12_000,
  },
  {
    name: "three passages in a 350-page PDF",
    file: [
      "manual.pdf",
      async () =>
        pdf(times(350, (page) => lines(prose(40, page).with(20, PASSAGES[page + 1] ?? "."), 9)), {
          font: await font(),
        }),
    ],
    ours: { find: "warranty" },
    facts: Object.values(PASSAGES),
    most: 1500,
    pages: 350,
  },
];

/** Where a peer's own notice says to go on from. A page that it cannot show at all is passed over. */
function nextOffset({ text, linesShown }, offset) {
  const [, next] = /offset=(\d+)|start_line: (\d+)/.exec(text.slice(0, 600) + text.slice(-300))?.filter(Boolean) ?? [];
  if (next || linesShown) return Math.max(offset + 1, Number(next ?? linesShown[1] + 1));
  return /exceeds .* limit/.test(text.slice(0, 300)) ? offset + 1 : undefined;
}

/** Reads from the top, as the tool's notices direct, until the facts have been seen. */
async function costOfPeer(read, path, { facts, pages }, count) {
  let [tokens, missing, offset] = [0, facts, 1];
  for (let calls = 1; calls <= MAX_CALLS && offset; calls++) {
    const range = pages ? { pages: `${offset}-${Math.min(pages, offset + 9)}` } : offset > 1 ? { offset } : {};
    const result = await read(path, range).catch(() => undefined);
    if (!result) break;
    if (typeof result.text !== "string") return "not as text";
    if (result.text.startsWith("%PDF")) break;
    tokens += count(result.text);
    missing = missing.filter((fact) => !result.text.includes(fact));
    if (!missing.length) return `${tokens} in ${calls}`;
    offset = pages ? offset + 10 <= pages && offset + 10 : nextOffset(result, offset);
  }
  return "cannot";
}

export async function run() {
  const counter = await loadTokenCounter(api.wasm);
  const count = (text) => counter.count(Buffer.from(text));
  // Text is the cheapest way to each of these facts, so a peer that can be told to send no pictures is.
  const peers = await Promise.all(Object.values(PEERS).map((load) => load({ sees: false })));
  const rows = [];
  for (const job of JOBS) {
    const file_path = await input(...job.file);
    const text = (await api.createReadTool().call({ file_path, ...job.ours })).content.map((block) => block.text).join(
      "\n",
    );
    const holds = count(text) <= job.most && job.facts.every((fact) => text.includes(fact));
    if (!holds) process.exitCode = 1;
    const theirs = [];
    for (const read of peers) theirs.push(await costOfPeer(read, file_path, job, count));
    rows.push([job.name, `${count(text)} in 1${holds ? "" : " SHORT"}`, job.most, ...theirs]);
  }
  printTable("Tokens and calls for a job", ["job", "ours", "allowance", ...Object.keys(PEERS)], rows);
}
