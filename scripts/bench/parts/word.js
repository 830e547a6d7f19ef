// A short Word document and one of 10,000 paragraphs, beside anydoc. Run as a script, it measures one side.
import fs from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import process from "node:process";
import { docxParts, item, list, paragraph, run as textRun, styled, table } from "../../../tests/support/documents.js";
import { seeded } from "../../../tests/support/suite.js";
import { zip } from "../../../tests/support/zip.js";
import { ask, RUNTIMES } from "../processes.js";
import { figure, printTable, warmMedian, watching } from "../timing.js";

const WORDS = ("the of and to in that for with as on by this be are from or which an will not shall party agreement " +
  "notice period service report result value number between following information provided customer").split(" ");

/** Prose with headings, lists, emphasis and tables, and the fonts and spacing that Word writes round them. */
function report(paragraphs) {
  const random = seeded(1);
  const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
  const words = (count) => times(count, () => WORDS[random(WORDS.length)]).join(" ");
  const font = '<w:rFonts w:ascii="Calibri" w:hAnsi="Calibri"/><w:sz w:val="22"/>';
  const body = times(paragraphs, (index) => {
    if (index % 25 === 0) return styled(words(4), "S1");
    if (index % 100 === 30) return table(...times(4, () => times(3, () => words(2))));
    if (index % 25 > 20) return item(words(10), 1);
    const runs = textRun(`${words(15)} `, font) + textRun(words(2), `${font}<w:b/>`) + textRun(` ${words(15)}.`, font);
    return paragraph(runs, '<w:spacing w:after="120"/>');
  });
  const style = (index) =>
    `<w:style w:type="paragraph" w:styleId="S${index}"><w:name w:val="heading ${index}"/><w:rPr>${font}</w:rPr></w:style>`;
  const latent = times(370, (index) => `<w:lsdException w:name="Style ${index}" w:semiHidden="1" w:uiPriority="99"/>`)
    .join("");
  const styles = `<w:latentStyles>${latent}</w:latentStyles>${times(25, style).join("")}`;
  return zip(docxParts(body.join(""), { styles, numbering: list(1, ["decimal", "%1."]) }));
}

const SIDES = {
  /** Each read has a new tool, so that nothing kept from the last one helps it. */
  async ours(short, long) {
    const { createReadTool } = await import(
      `#src/runtimes/${globalThis.Deno ? "deno" : globalThis.Bun ? "bun" : "node"}`
    );
    const firstPage = (file_path) => createReadTool().read({ file_path });
    async function walk(afterPage = () => {}) {
      const tool = createReadTool();
      for (let file_path = long; file_path; afterPage()) file_path = (await tool.read({ file_path })).cursor;
    }
    return {
      short: await warmMedian(() => firstPage(short)),
      first: await warmMedian(() => firstPage(long)),
      whole: await warmMedian(walk),
      stall: (await watching(walk)).stall,
    };
  },

  async anydoc(short, long) {
    const { initSync, toMarkdownBytes } = await import("@firecrawl/anydoc-wasm");
    initSync({
      module: fs.readFileSync(createRequire(import.meta.url).resolve("@firecrawl/anydoc-wasm/anydoc_wasm_bg.wasm")),
    });
    const time = (path) => warmMedian(() => toMarkdownBytes(fs.readFileSync(path), "docx"));
    const [brief, whole] = [await time(short), await time(long)];
    return { short: brief, first: whole, whole };
  },
};

const ROWS = [
  ["short", "40 paragraphs", 1],
  ["whole", "10,000 paragraphs, every page", 1],
  ["first", "10,000 paragraphs, first page", 10],
];

export async function run() {
  const { FOLDER } = await import("../inputs.js");
  fs.mkdirSync(FOLDER, { recursive: true });
  const paths = [40, 10_000].map((count) => {
    const path = join(FOLDER, `report_${count}.docx`);
    fs.writeFileSync(path, report(count));
    return path;
  });
  const rows = Object.keys(RUNTIMES).flatMap((runtime) => {
    const [ours, peer] = Object.keys(SIDES).map((side) => ask(runtime, "parts/word.js", side, ...paths));
    const timings = ROWS.map(([key, work, floor]) => {
      const ratio = peer[key] / ours[key];
      return [
        work,
        runtime,
        figure(ours[key]),
        figure(peer[key]),
        figure(ratio),
        `${floor} ×${ratio < floor ? " SHORT" : ""}`,
      ];
    });
    return [...timings, [
      "longest stall",
      runtime,
      figure(ours.stall),
      figure(peer.whole),
      "",
      `20 ms${ours.stall > 20 ? " OVER" : ""}`,
    ]];
  });
  printTable("Word documents, warm (ms)", ["work", "runtime", "ours", "anydoc", "ratio", "floor"], rows);
}

const [, script, side, ...paths] = process.argv;
if (script === import.meta.filename) console.log(JSON.stringify(await SIDES[side](...paths)));
