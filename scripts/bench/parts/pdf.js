// The text of 100 pages and a 300 dpi scan, beside poppler. Run as a script, it measures our side.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { grid, lines, pdf, placed } from "../../../tests/support/pdf.js";
import { seeded } from "../../../tests/support/suite.js";
import { ask, RUNTIMES } from "../processes.js";
import { figure, printTable, warmMedian } from "../timing.js";

const WORDS = ("the of and to in that for with as on by this be are from or which an will not shall party agreement " +
  "notice period service report result value number between following information provided customer").split(" ");

/** Prose, with a table on every fifth page. */
function report() {
  const random = seeded(1);
  const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
  const words = (count) => times(count, () => WORDS[random(WORDS.length)]).join(" ");
  const table = () => times(45, () => [words(2), ...times(5, () => `${random(100_000)}`)]);
  return pdf(
    times(100, (page) =>
      page % 5 === 4 ? placed(grid(table(), [40, 200, 280, 360, 440, 520])) : lines(
        times(55, () => words(17)),
        10,
      )),
  );
}

function scanOf(path) {
  const bytes = execFileSync("pdftoppm", ["-r", "300", "-jpeg", "-l", "1", path], { maxBuffer: 2 ** 26 });
  return pdf([{ photo: { width: 2550, height: 3300, bytes } }]);
}

/** Each read has a new tool, so that nothing kept from the last one helps it. */
async function ours(text, scan) {
  const { createReadTool } = await import(
    `#src/runtimes/${globalThis.Deno ? "deno" : globalThis.Bun ? "bun" : "node"}`
  );
  async function walk() {
    const tool = createReadTool();
    for (let file_path = text; file_path;) file_path = (await tool.read({ file_path, view: "text" })).cursor;
  }
  return {
    text: await warmMedian(walk),
    find: await warmMedian(() => createReadTool().read({ file_path: text, find: "absent" })),
    scan: await warmMedian(() => createReadTool().read({ file_path: scan, pages: "1" })),
  };
}

const ROWS = [
  ["text", "text of every page, by cursor", "pdftotext -layout", 1],
  ["find", "find in every page", "pdftotext -layout", 1],
  ["scan", "300 dpi JPEG scan, at 100 dpi", "pdftoppm -jpeg", 2],
];

/** The first PDF among `files` takes the place of the generated text. */
export async function run(files) {
  const { FOLDER } = await import("../inputs.js");
  fs.mkdirSync(FOLDER, { recursive: true });
  const [made, scan] = ["report_100.pdf", "scan_300.pdf"].map((name) => join(FOLDER, name));
  fs.writeFileSync(made, report());
  fs.writeFileSync(scan, scanOf(made));
  const text = files.find((path) => /\.pdf$/i.test(path)) ?? made;
  const time = (program, ...args) => warmMedian(() => execFileSync(program, args, { maxBuffer: 2 ** 26 }));
  const layout = await time("pdftotext", "-layout", text, "-");
  const peer = { text: layout, find: layout, scan: await time("pdftoppm", "-r", "100", "-jpeg", scan) };
  const rows = Object.keys(RUNTIMES).flatMap((runtime) => {
    const own = ask(runtime, "parts/pdf.js", text, scan);
    return ROWS.map(([key, work, name, floor]) => {
      const ratio = peer[key] / own[key];
      return [
        work,
        runtime,
        figure(own[key]),
        name,
        figure(peer[key]),
        figure(ratio),
        `${floor} ×${ratio < floor ? " SHORT" : ""}`,
      ];
    });
  });
  printTable("PDFs, warm (ms)", ["work", "runtime", "ours", "peer", "its time", "ratio", "floor"], rows);
}

const [, script, ...paths] = process.argv;
if (script === import.meta.filename) console.log(JSON.stringify(await ours(...paths)));
