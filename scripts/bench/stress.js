// The default limits from both sides, oversized inputs, a soak, and a long run of the seeded tests.
import { Buffer } from "node:buffer";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import process from "node:process";
import { parseArgs } from "node:util";
import { samples } from "../../tests/samples/all.js";
import { code, notebook, stream } from "../../tests/support/notebooks.js";
import { numberedPages, pdf } from "../../tests/support/pdf.js";
import { zip } from "../../tests/support/zip.js";
import { must, NODE } from "../tools.js";
import { oneEdgeRead } from "./edge.js";
import { bigNotebook, FOLDER, input, photo, repeated, sharp, source } from "./inputs.js";
import { ask, RUNTIMES } from "./processes.js";
import { figure, printTable } from "./timing.js";

const MIB = 2 ** 20;
const [MAX_MS, MAX_PEAK_MB, MAX_EDGE_PEAK_MB, MAX_REFUSAL_MS] = [32_000, 2048, 128, 1000];

const blank = (width, height) =>
  sharp({ create: { width, height, channels: 3, background: "teal" }, limitInputPixels: false });
const padded = (bytes, size, filler) => Buffer.concat([Buffer.from(bytes), Buffer.alloc(size - bytes.length, filler)]);
const pdfOfSize = (size) => padded(pdf(numberedPages(1), { padding: size - 2000 }), size, "\n");
const sample = (name) => samples.find(({ format }) => format === name).content();
const zipOf = (count) => execFileSync("python3", ["-c", MAKE_ZIP, count], { maxBuffer: 2 ** 30 });
const MAKE_ZIP = `import io, sys, zipfile
with zipfile.ZipFile(out := io.BytesIO(), "w") as archive: [archive.writestr(str(n), "") for n in range(int(sys.argv[1]))]
sys.stdout.buffer.write(out.getvalue())`;
const tooLarge = "file_too_large";

/** The file, the outcome that it must have, how to make it, and any more arguments. */
const CASES = [
  ["120mp.jpg", "image", () => photo(12_000, 10_000)],
  ["120mp.png", "image", () => blank(12_000, 10_000).png().toBuffer()],
  ["120mp-over.png", tooLarge, () => blank(12_000, 10_001).png().toBuffer()],
  ["256m.jpg", "image", async () => padded(await photo(800, 600), 256 * MIB)],
  ["256m-over.jpg", tooLarge, async () => padded(await photo(800, 600), 256 * MIB + 1)],
  ["1g.pdf", "parts", () => pdfOfSize(1024 * MIB)],
  ["1g-over.pdf", tooLarge, () => pdfOfSize(1024 * MIB + 1)],
  ["256m.ipynb", "notebook", async () => padded(Buffer.from(await bigNotebook(255 * MIB)), 256 * MIB, " ")],
  ["256m-over.ipynb", tooLarge, () => padded(notebook([]), 256 * MIB + 1, " ")],
  ["one-output.ipynb", "notebook", () => notebook([code("", stream("\r50%|#####     |".repeat(10e6)))])],
  ["endless.pdf", "timeout", () => pdf(["0 0 m 612 792 l 0 792 l 612 0 l f*\n".repeat(600_000)]), { pages: "1" }],
  ["50mp.webp", "image", async () => sharp(await photo(8000, 6000)).webp({ effort: 0 }).toBuffer()],
  ["12.5mp.gif", "image", () => blank(5000, 2500).gif({ effort: 1 }).toBuffer()],
  ["12.5mp-over.gif", tooLarge, () => blank(5000, 2501).gif({ effort: 1 }).toBuffer()],
  ["20000-pages.pdf", "parts", () => pdf(numberedPages(20_000)), { pages: "19981-20000" }],
  [
    "100000-shapes.svg",
    "image",
    () =>
      `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 99 99">${
        '<circle cx="9" cy="9" r="1"/>'.repeat(1e5)
      }</svg>`,
  ],
  ["4m.js", "outline", () => padded(Buffer.from(source.slice(0, 4e6)), 4 * MIB, " "), { view: "outline" }],
  ["4m-over.js", tooLarge, () => padded([], 4 * MIB + 1, " "), { view: "outline" }],
  ["64m-over.xls", tooLarge, async () => padded(await sample("xls"), 64 * MIB + 1)],
  ["256m-over.rtf", tooLarge, async () => padded(Buffer.from(await sample("rtf")), 256 * MIB + 1, " ")],
  ["500000.zip", "document", () => zipOf(500_000), { tail: 1 }],
  ["500000-over.zip", tooLarge, () => zipOf(500_001)],
  ["256m-held.zip", "parts", () => zip({ "a.pdf": pdfOfSize(256 * MIB) }), { part: "a.pdf" }],
  ["256m-held-over.zip", tooLarge, () => zip({ "a.pdf": pdfOfSize(256 * MIB + 1) }), { part: "a.pdf" }],
  ["1g-base64.md", "text", (path) => repeated(path, Buffer.from("QUJDabcd".repeat(MIB)), 1024 * MIB)],
  [
    "1g-redraws.log",
    "text",
    (
      path,
    ) => (repeated(path, Buffer.from(`\r${"#".repeat(99)}`.repeat(1e5)), 1024 * MIB), fs.appendFileSync(path, "\n")),
    { tail: 1 },
  ],
  ["1g-line.txt", "matches", (path) => repeated(path, Buffer.from("word ".repeat(MIB)), 1024 * MIB), {
    find: "needle",
  }],
  [
    "10g-line.txt",
    "text",
    (path) => (fs.writeFileSync(path, "x".repeat(1e5)), fs.truncateSync(path, 10 * 1024 * MIB)),
    { tail: 1 },
  ],
];

const EDGE_CASES = [
  ["50mp.jpg", "image", () => blank(10_000, 5000).jpeg().toBuffer()],
  ["50mp.png", "image", () => blank(10_000, 5000).png().toBuffer()],
  ["50mp-over.png", tooLarge, () => blank(10_000, 5001).png().toBuffer()],
  ["40m-decoded.png", "image", () => blank(4096, 2048).png({ progressive: true }).toBuffer()],
  ["40m-decoded-over.png", tooLarge, () => blank(4096, 2049).png({ progressive: true }).toBuffer()],
  ["12m.jpg", "image", async () => padded(await photo(4032, 3024), 12 * MIB)],
  ["12m-over.jpg", tooLarge, async () => padded(await photo(800, 600), 12 * MIB + 1)],
  ["24m.pdf", "parts", () => pdfOfSize(24 * MIB)],
  ["24m-over.pdf", tooLarge, () => pdfOfSize(24 * MIB + 1)],
  ["12m.ipynb", "notebook", async () => padded(Buffer.from(await bigNotebook(11 * MIB)), 12 * MIB, " ")],
  ["12m-over.ipynb", tooLarge, () => padded(notebook([]), 12 * MIB + 1, " ")],
];

function check(holds, what) {
  if (!holds) process.exitCode = 1;
  return holds ? what : `${what} FAILED`;
}

async function tryCases(title, cases, maxPeak, read) {
  const rows = [];
  for (const [name, expected, make, more] of cases) {
    const file_path = await input(name, make);
    const { outcome, ms, peak } = await read(file_path, more);
    fs.rmSync(file_path);
    const inTime = ms < (expected === tooLarge ? MAX_REFUSAL_MS : MAX_MS);
    rows.push([
      name,
      check(outcome === expected, outcome),
      check(inTime, figure(ms)),
      check(peak < maxPeak, figure(peak)),
    ]);
  }
  printTable(title, ["file", "outcome", "ms", "peak RSS, MB"], rows);
}

async function limits() {
  const onNode = (file_path, more) => ask("Node 26", "one_read.js", JSON.stringify({ file_path, ...more }));
  await tryCases("Limits and oversized inputs", CASES, MAX_PEAK_MB, onNode);
  await tryCases("Limits on workerd", EDGE_CASES, MAX_EDGE_PEAK_MB, oneEdgeRead);
}

function soak() {
  fs.mkdirSync(FOLDER, { recursive: true });
  const rows = Object.keys(RUNTIMES).map((runtime) => {
    const { outcomes, samples: taken } = ask(runtime, "soak.js", FOLDER, "25000");
    const series = (name, slack) => {
      const values = taken.map((sample) => sample[name]);
      return check(values.at(-1) <= Math.max(...values.slice(0, 2)) * slack, values.join(", "));
    };
    return [
      runtime,
      series("rss", 1.25),
      series("descriptors", 1.25),
      series("records", 1.25),
      Object.entries(outcomes).map((entry) => entry.join(" ")).join(", "),
    ];
  });
  printTable("Soak, after each 5,000 reads", ["runtime", "RSS, MB", "descriptors", "records", "outcomes"], rows);
}

function fuzz() {
  const env = { FUZZ_SCALE: "40", FUZZ_SEED: "1", ...process.env };
  must(NODE, [
    "--test",
    "--test-reporter=spec",
    "--test-name-pattern=fuzz|property",
    "tests/local/scenarios.test.js",
  ], { env });
}

const { values } = parseArgs({ options: { only: { type: "string", default: "limits,soak,fuzz" } } });
for (const part of values.only.split(",")) await { limits, soak, fuzz }[part]();
